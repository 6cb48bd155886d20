/** @module-tag slow */
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { SeatAssumptions } from '../../src/engine/certificate.js';
import type { Engine } from '../../src/engine/engine.js';
import type { Ending } from '../../src/engine/game.js';
import { GAMES } from '../../src/games/index.js';
import type { Contestant } from '../../src/players/seating.js';
import { cardsIn, cellTable, instantiateStrategy, Lockstep, seat, type TestTable } from './harness.js';
import { type Recipe, recipesFor, STRATEGIES } from './tables.js';

/** Set LOCKSTEP_TABLES, and LOCKSTEP_SEED, to search harder than the suite does. */
const TABLES = Number(process.env.LOCKSTEP_TABLES ?? 150);
const SEED = Number(process.env.LOCKSTEP_SEED ?? 1);
const GAMES_PER_TABLE = 3;
const MAX_TURNS = 400;
const TURNS_PLAYED_ON = 60;

const slowAfterTurning = ['fixed', { ownCard: 200 }] as const;
const racer = ['ex-gaussian', {}] as const;
const drawn: Recipe = { deal: 'A/A', rules: { tieMs: 1000 }, seats: [racer, racer] };

const tooSlow = ['fixed', { ms: 1400, ownCard: 200 }] as const;
const passedToAndFro = (deal: string): Recipe => ({
  deal,
  rules: { pickup: 'shuffled' },
  seats: [slowAfterTurning, slowAfterTurning],
});

/** Endings too rare to leave to the luck of the search. */
const RARE: Record<string, Recipe[]> = {
  snap: [
    drawn,
    passedToAndFro('A A/A A'),
    { deal: 'A/A/2 3', rules: { overturn: 'shuffled', overturnWhen: 'at-once' }, seats: [racer, racer, racer] },
  ],
  'speed-snap': [drawn, { deal: 'A 2/2 A', rules: { overturn: 'shuffled' }, seats: [tooSlow, tooSlow] }],
  'beggar-my-neighbour': [{ deal: 'J--/-J-', rules: {}, seats: [] }],
  'easy-snap': [
    { deal: 'A A 2 2/A A 2 2', rules: {}, seats: [slowAfterTurning, slowAfterTurning] },
    passedToAndFro('A A 2 2/A A 2 2'),
  ],
};

/** A turn of Easy Snap takes just one card from the two or more in hand, so somebody is always left. */
const IMPOSSIBLE: Record<string, string[]> = { 'easy-snap': ['nobody-left'] };

function assumptionsOf({ seats }: Recipe, contestants: readonly Contestant[]): SeatAssumptions[] {
  return contestants.map(({ traits }, i) => ({
    seat: i + 1,
    strategy: seats[i][0],
    pure: traits.pure,
    never_calls: traits.neverCalls,
    never_calls_wrongly: !seats[i][1].falseCall,
  }));
}

const resultOf = (ending: Ending, { turns, state: { winner, counted: count } }: Engine) =>
  ending.outcome === 'endless' ? ending : { ...ending, turns, winner, count };

/** The engine's ending must be the checker's, and a proof must be given exactly when the checker has one. */
function checkEnding(ending: Ending, engine: Engine, watcher: Lockstep, table: TestTable, seats: SeatAssumptions[]) {
  const { finish, position, positions } = watcher;
  if (finish !== null) {
    const { count } = watcher;
    expect(resultOf(ending, engine)).toEqual({
      ...finish,
      winner: finish.winner ?? 0,
      turns: positions.length - 1,
      count,
    });
    return;
  }
  const proof = table.theory.proofs.find(({ whyNotProved }) => whyNotProved(position, seats) === null);
  if (ending.reason === 'cycle') {
    expect(proof?.outranksCycle ?? false).toBe(false);
    return;
  }
  if (ending.reason === 'closed-class') {
    expect(proof).toBeUndefined();
    return;
  }
  expect(ending).toEqual(
    proof ? { outcome: 'endless', reason: proof.reason } : { outcome: 'capped', reason: 'max-turns' },
  );
  if (!proof) expect(positions.length - 1).toBe(MAX_TURNS);
  if (!proof && seats.every(({ pure }) => pure) && table.rules.ties !== 'random') {
    const lastShuffle = watcher.steps.findLast((step) => 'shuffle' in step)?.turn ?? 0;
    const repeat = positions.slice(lastShuffle, -1).find((earlier) => isDeepStrictEqual(earlier, position));
    expect(repeat, 'a cycle was capped').toBeUndefined();
  }
}

describe.each(GAMES)('$name', (game) => {
  test('the engine agrees with the checker after every turn, watched or not', async () => {
    const reasons = new Set<string>();
    const property = fc.asyncProperty(recipesFor(game), fc.nat(1e6), async (recipe, seed) => {
      const table = await cellTable(game.name, recipe.deal ?? (recipe.seats.length || 2), recipe.rules);
      const contestants = recipe.seats.map(([name, params]) => instantiateStrategy(table, STRATEGIES[name], params));
      const { engine, play } = seat(table, contestants, MAX_TURNS, String(seed));
      for (let index = 0; index < GAMES_PER_TABLE; index++) {
        const unwatched = resultOf(play(index, null), engine);
        const watcher = new Lockstep(table, engine);
        const ending = play(index, watcher);
        reasons.add(ending.reason);
        checkEnding(ending, engine, watcher, table, assumptionsOf(recipe, contestants));
        expect(unwatched).toEqual(resultOf(ending, engine));

        const pack = cardsIn(watcher.positions[0]);
        expect(watcher.positions.find((position) => !isDeepStrictEqual(pack, cardsIn(position)))).toBeUndefined();
        for (let turn = 0; ending.outcome === 'endless' && turn < TURNS_PLAYED_ON; turn++) {
          if (!engine.playTurn() || watcher.finish) throw new Error(`a game proved endless by ${ending.reason} ended`);
        }
      }
    });
    const examples = (RARE[game.name] ?? []).map((recipe): [Recipe, number] => [recipe, 0]);
    await fc.assert(property, { seed: SEED, numRuns: TABLES, examples });
    expect(game.endings.map(({ reason }) => reason).filter((reason) => !reasons.has(reason))).toEqual(
      IMPOSSIBLE[game.name] ?? [],
    );
  });
});
