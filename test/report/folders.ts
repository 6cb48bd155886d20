import { join } from 'node:path';
import { scratch, succeed } from '../support/cli.ts';

export const SCRIPT = '<script>alert(1)</script>';
export const LONG = `Zoë & 名前 ${'W'.repeat(70)}`;

const OBSERVER = `export default {
  name: '<i>watch</i>',
  measures: { '=first': 'seat 1 won', below_zero: 'minus the turns' },
  create: () => ({ finish: (game) => ({ '=first': game.winnerSeat === 1, below_zero: -game.turns }) }),
};`;

const EXPERIMENT = {
  title: '</title><script>alert(1)</script>',
  table: { game: 'exploding-snap', games: 40, observer: 'watch.mjs', field: 'greedy', max_turns: 12 },
  axes: {
    players: [2, 3, 4],
    who: { cases: { [SCRIPT]: { entrant1: 'random' }, '=1+1': { entrant1: 'clairvoyant:iterations=5' } } },
  },
};

const CHEAT = 'peeker=clairvoyant:iterations=5';
const players = (...specs) => specs.flatMap((spec) => ['--player', spec]);
const AWKWARD = ['--game', 'exploding-snap', '--games', 200, '--max-turns', 12];

/** For each kind of folder, a command whose results have a cheat, capped games and awkward labels. */
export const COMMANDS = {
  run: [
    'run',
    ...AWKWARD,
    ...players(`${SCRIPT}=random`, '+1+1=greedy', CHEAT, `${LONG}=random`),
    '--observer',
    'watch.mjs',
  ],
  compare: ['compare', ...AWKWARD, ...players(`${SCRIPT}=random`, CHEAT), '--field', '+1+1=greedy'],
  tournament: ['tournament', ...AWKWARD, ...players(`${SCRIPT}=random`, '+1+1=greedy', CHEAT, `${LONG}=random`)],
  diff: ['diff', ...AWKWARD, ...players(`${SCRIPT}=random`, '+1+1=greedy', CHEAT), '--change', 'handSize=4'],
  experiment: ['experiment', 'grid.json'],
};

/** Runs a command into a new folder, and returns that folder. */
export function play(words, files = {}) {
  const cwd = scratch({ 'watch.mjs': OBSERVER, 'grid.json': JSON.stringify(EXPERIMENT), ...files });
  succeed([...words, '--workers', 1, '--out', 'out'], { cwd });
  return join(cwd, 'out');
}
