/** Rows that give snaplab's speed as a multiple of that of baseline.c. */
import { join } from 'node:path';
import { play, ROOT, type Row, SCRATCH, timed, type Words } from './measure.js';

interface Work {
  readonly games: number;
  readonly endless: number;
  readonly turns_mean: number;
  readonly seat_1_wins: number;
}

/** About how many games C plays in a second, by game and number of players. */
const RATES_IN_C: Record<string, Record<number, number>> = {
  snap: { 2: 280_000, 4: 32_000 },
  'speed-snap': { 2: 440_000, 4: 56_000 },
  'easy-snap': { 2: 1_600_000, 4: 280_000 },
  'exploding-snap': { 4: 3_400_000, 8: 1_000_000 },
};

/** Standard errors by which C and snaplab may differ. Over all comparisons, equal work fails once in 10,000 runs. */
const SIGMAS = 5;

function checkSameWork(name: string, c: Work, ours: Work & { readonly turns_sd: number }): void {
  const spreadOfMeans = Math.sqrt(1 / c.games + 1 / ours.games);
  const compare = (measure: string, read: (work: Work) => number, error: number): void => {
    if (Math.abs(read(c) - read(ours)) <= SIGMAS * error) return;
    throw new Error(`${name}: not the same work. ${measure} is ${read(c)} in C and ${read(ours)} in snaplab`);
  };
  for (const count of ['endless', 'seat_1_wins'] as const) {
    const rate = Math.max(ours[count] / ours.games, 1 / c.games);
    compare(count, (work) => work[count] / work.games, Math.sqrt(rate * (1 - rate)) * spreadOfMeans);
  }
  // The C program prints three decimals.
  const turnsError = (ours.turns_sd * spreadOfMeans) / Math.sqrt(1 - ours.endless / ours.games) + 0.0001;
  compare('turns_mean', (work) => work.turns_mean, turnsError);
}

let compiling: Promise<unknown> | undefined;

async function playInC(game: string, players: number, games: number): Promise<Work & { readonly rate: number }> {
  const program = join(SCRATCH, 'baseline');
  const source = join(ROOT, 'bench/baseline.c');
  compiling ??= timed(process.env.CC ?? 'cc', ['-O3', '-march=native', source, '-o', program, '-lm']);
  await compiling;
  const { stdout, seconds } = await timed(program, [game, players, games]);
  return { ...JSON.parse(stdout), rate: games / seconds };
}

/** snaplab plays as many games as take C `seconds`. `flags` name the game, or a copy of it, and any player. */
export function againstC(game: string, players: number, seconds: number, flags: Words = ['--game', game]): Row {
  const name = `${game}, ${players} players`;
  const games = RATES_IN_C[game][players];
  return {
    name,
    async measure(checkout, round) {
      // C has nothing to warm up, so a short run gives its rate. Fixed seats give every game its own deal, as in C.
      const c = await playInC(game, players, games / 4);
      const table = [...flags, '--players', players, '--seats', 'fixed'];
      const { rate, work } = await play(checkout, table, Math.round(games * seconds), round);
      checkSameWork(name, c, work);
      return { figures: rate / c.rate, work };
    },
  };
}
