/**
 * `npm run results [NAME...]`: remakes results/studies, from which the docs take their numbers.
 * Only the small files are kept. To get a study's page and the rest, run its command with `--out`.
 */
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'csv-parse/sync';
import { pickName } from '../src/base/names.js';
import { shellCommand } from '../src/base/text.js';
import { toCsv } from '../src/store/csv.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const STUDIES = join(ROOT, 'results/studies');

const AGAINST_GREEDY = '--game exploding-snap --field greedy --player hand-reader';
const PARTS: Record<string, string> = {
  ...Object.fromEntries(
    ['planHand', 'guardFaces', 'forceDraws', 'leadRounds', 'readDraws', 'readPlays'].map((part) => [
      part,
      `${part}=false`,
    ]),
  ),
  reading: 'readDraws=false,readPlays=false',
};

/** Every built-in for Exploding Snap that needs no file or program. Those that search get less than their default. */
const RANKED = [
  'random',
  'greedy',
  'monte-carlo:samples=10',
  'hand-reader',
  'learned',
  'ismcts:iterations=100',
  'clairvoyant:iterations=100',
];
/** By the number of players. */
const RANKING_GAMES = { 2: '80k', 4: '60k', 8: '40k' };

/** `ismcts` searches any rules file in one way, and the built-in game in another, so the variant is held against a copy. */
const COPY = 'results/my-exploding-snap.ts';
const READING = '--players 4 --field greedy --player ismcts --player ismcts:readDraws=false --games 40k';

/** The built-ins that `snaplab benchmark` shows beside a strategy. */
const STANDINGS = {
  random: 'random',
  greedy: 'greedy',
  'hand-reader': 'hand-reader',
  learned: 'learned',
  anticipator: 'anticipator',
  'half-recall': 'anticipator:recall=0.5',
};

/** Each study's folder, and the words after `snaplab` that make it. */
const COMMANDS: Record<string, string> = {
  ...Object.fromEntries(
    readdirSync(join(ROOT, 'experiments')).map((file) => [basename(file, '.yaml'), `experiment experiments/${file}`]),
  ),
  // Paired, so far sharper than the difference between two cells of hand-reading.yaml.
  ...Object.fromEntries(
    Object.entries(PARTS).map(([part, params]) => [
      `hand-reading-worth/${part}`,
      `compare ${AGAINST_GREEDY} --player hand-reader:${params} --games 1M`,
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(RANKING_GAMES).map(([players, games]) => [
      `ranking/${players}-players`,
      `tournament --game exploding-snap --players ${players} --player ${RANKED.join(' --player ')} --games ${games}`,
    ]),
  ),
  ...Object.fromEntries(
    Object.entries({ 2: '200k', 4: '1M', 8: '200k' }).map(([players, games]) => [
      `learned/${players}-players`,
      `compare --game exploding-snap --players ${players} --field greedy --player learned --player hand-reader --games ${games}`,
    ]),
  ),
  ...Object.fromEntries(Object.entries(STANDINGS).map(([name, spec]) => [`benchmark/${name}`, `benchmark ${spec}`])),
  'reverse-skill/before': `compare --game ${COPY} ${READING}`,
  'reverse-skill/after': `compare --game examples/games/exploding-reverse.ts ${READING}`,
  // examples/python/train_snap.py wrote the policy, with its defaults.
  'snap-policy':
    'compare --player policy:file=results/studies/snap-policy.json --player anticipator --games 20k --max-turns 2000',
  // The README's first command.
  first: 'run --game snap --games 1M --certificates 0',
  'forever-10m': 'run --games 10M --certificates 5',
  'half-time': 'run --observer examples/observers/half-time.ts --games 200k --certificates 0',
  'tune-diffusion': 'tune --player diffusion:threshold=0.8 --vary threshold --games 2M',
  'tune-hand-reader': `tune ${AGAINST_GREEDY} --games 10M --check-games 2M --seed 7`,
};

const KEPT = /^(results|summary|endings|measures|compare|tune|ranking|benchmark|tables)\.csv$|^endless\.jsonl$|^plots$/;

function snaplab(words: readonly string[]): void {
  execFileSync(process.execPath, ['dist/cli.js', ...words], { cwd: ROOT, stdio: ['ignore', 'inherit', 'inherit'] });
}

/** hand-reader's lead over each greedy player, in Elo points under Luce's model, which compares tables of any size. */
function writeElo(folder: string): void {
  const cells: Record<string, string>[] = parse(readFileSync(join(folder, 'results.csv')), { columns: true });
  const rows = cells
    .filter((cell) => cell.entrant_1 === 'hand-reader')
    .map((cell) => {
      const players = Number(cell.players);
      const elo = (end: string): number => {
        const rate = Number(cell[`entrant_1_win_rate${end}`]);
        return 400 * Math.log10(((players - 1) * rate) / (1 - rate));
      };
      return { players, elo: elo(''), elo_low: elo('_low'), elo_high: elo('_high') };
    });
  writeFileSync(join(folder, 'elo.csv'), toCsv(rows));
}

/** What each best response wins beyond a fair share. */
function writeGains(folder: string): void {
  const cells: Record<string, string>[] = parse(readFileSync(join(folder, 'results.csv')), { columns: true });
  const rows = cells.map((cell) => {
    const gain = (end: string): number => Number(cell[`entrant_1_win_rate${end}`]) - 1 / Number(cell.players);
    return { target: cell.target, gain: gain(''), gain_low: gain('_low'), gain_high: gain('_high') };
  });
  writeFileSync(join(folder, 'gain.csv'), toCsv(rows));
}

/** Joins the built-ins' results into the file that `snaplab benchmark` reads. */
function writeStandings(): void {
  const files = Object.keys(STANDINGS).map((name) => join(STUDIES, 'benchmark', name, 'benchmark.csv'));
  const rows: object[] = files.flatMap((file) => parse(readFileSync(file), { columns: true }));
  writeFileSync(join(STUDIES, 'benchmark/standings.csv'), toCsv(rows));
}

function remake(name: string): void {
  const scratch = mkdtempSync(join(tmpdir(), 'snaplab-results-'));
  const folder = join(STUDIES, name);
  try {
    const words = COMMANDS[name].split(' ');
    snaplab([...words, '--out', scratch]);
    if (words[0] === 'experiment') snaplab(['report', scratch]);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    for (const file of readdirSync(scratch).filter((one) => KEPT.test(one) && statSync(join(scratch, one)).size > 0)) {
      cpSync(join(scratch, file), join(folder, file), { recursive: true });
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
  if (name === 'table-size') writeElo(folder);
  if (name === 'best-response') writeGains(folder);
}

function writeIndex(): void {
  const rows = Object.keys(COMMANDS)
    .sort()
    .map((name) => `| [${name}](${name}) | \`${shellCommand(['snaplab', ...COMMANDS[name].split(' ')])}\` |`);
  const head = ['# Studies', '', '`npm run results` writes this folder.', '', '| folder | command |', '| --- | --- |'];
  writeFileSync(join(STUDIES, 'README.md'), `${[...head, ...rows].join('\n')}\n`);
}

const names = Object.keys(COMMANDS);
const asked = process.argv.slice(2).map((name) => pickName(name, names, 'study'));
cpSync(join(ROOT, 'src/games/exploding-snap/exploding-snap.ts'), join(ROOT, COPY));
for (const name of asked.length > 0 ? asked : names) remake(name);
rmSync(join(ROOT, COPY));
writeStandings();
writeIndex();
