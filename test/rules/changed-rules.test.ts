/** What a user who changes a rule relies on: strong players, and word of what has gone wrong. */
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import crazyEights from '../../examples/games/crazy-eights.js';
import jumpIn from '../../examples/games/exploding-jump-in.js';
import { ConstrainedDeal } from '../../src/engine/imagine/constrained-deal.js';
import { createVariant } from '../../src/games/index.js';
import { replay, resolveTable, run, solve } from '../../src/index.ts';
import { explainCap } from '../../src/play/explain-cap.js';
import { Match } from '../../src/play/match.js';
import { Random } from '../../src/random/random.js';
import { ROOT, scratch } from '../support/cli.ts';
import { copyOf, drawAndDiscard, IMPURE, openTable } from './variants.js';

const HEAD = `import { defineGame, defineRules, STANDARD_CARDS as cards } from 'snaplab/rules';
const parts = { players: { min: 2, max: 2, default: 2 }, cards, pack: () => cards.kinds, each: { hand: 'hand' }, endings: { over: 'win' } };
const deal = { to: 'hand', cards: 1, rest: 'stock' };`;

const folder = scratch({
  'taken.mjs': `${HEAD}
export default defineRules(defineGame({ ...parts, deal, family: 'choices', shared: { stock: 'face-down', pile: 'face-up' }, moves: ['odd', 'even'] }), {
  start: ({ stock, pile }) => stock.moveTop(pile),
  turn(table) {
    const { mover, pile, stock } = table;
    const { hand } = mover.left;
    if (pile.top) return void [hand.moveRandom(stock), pile.moveTop(hand)];
    const isRight = (table.choose(mover, [], ['odd', 'even']) === 'odd') === (hand.cards()[0].rank % 2 === 1);
    table.end('over', isRight ? mover : mover.left);
  },
});`,
  'sealed.mjs': `${HEAD}
export default defineRules(defineGame({ ...parts, deal: { ...deal, cards: 2 }, family: 'choices', shared: { stock: 'face-down' }, moves: ['first', 'second'] }), {
  turn(table) {
    const [hider, guesser] = table.seats;
    const card = table.chooseSealed(hider, hider.hand.cards());
    hider.hand.show(hider.hand.cards(), guesser);
    const isRight = (table.choose(guesser, [], ['first', 'second']) === 'first') === (card === hider.hand.cards()[0]);
    table.end('over', isRight ? guesser : hider);
  },
});`,
  'halves.mjs': `${HEAD}
export default defineRules(defineGame({ ...parts, deal, shared: { stock: 'face-down', n: 'number' } }), {
  turn(table) {
    table.n += 0.5;
    if (table.n === 1) table.end('over', table.mover);
  },
});`,
  'blind.mjs': `export default { name: 'blind', family: 'snap', pure: true, create: () => ({ guess: () => true }) };`,
  'counting.mjs': `${HEAD}
export default defineRules(defineGame({ ...parts, deal, shared: { stock: 'face-down', laps: 'number' } }), { turn: (table) => void table.laps++ });`,
});

test('ismcts knows a card that it saw go into a hand', async () => {
  const { seats } = await run({
    game: './taken.mjs',
    folder,
    entrants: ['ismcts:iterations=20'],
    seats: 'fixed',
    games: 100,
    workers: 1,
  });
  expect(seats[0].wins).toBe(100);
});

test('a sealed card stays hidden from a search, even if the hand that holds it is then shown', async () => {
  const { seats } = await run({
    game: './sealed.mjs',
    folder,
    entrants: ['random', 'ismcts:iterations=20'],
    seats: 'fixed',
    games: 400,
    workers: 1,
  });
  expect(Math.abs(seats[1].win_rate - 0.5)).toBeLessThan(0.08);
});

test('a fraction in a counter is refused, even if it would be whole again', async () => {
  await expect(run({ game: './halves.mjs', folder, games: 2, workers: 1 })).rejects.toThrow(/"0.5" in the counter "n"/);
});

test('a strategy that only guesses has the default choices and reflexes in a game with both', async () => {
  const game = join(ROOT, 'examples/games/exploding-jump-in.ts');
  const { table, summary } = await run({ game, folder, entrants: ['./blind.mjs', 'random'], games: 100, workers: 1 });
  expect([summary.wins, table.entrants[0].traits.pure]).toEqual([100, false]);
});

test('an imagined hand holds no card that would have spared its owner a draw, unless draws are not read', async () => {
  const canFollow = { true: 0, false: 0 };
  const choose = (view) => {
    for (const readDraws of [true, false]) {
      for (let seed = 0; seed < 20; seed++) {
        const hand = view.sample(Random.of(seed), { recall: true, readDraws }).view(1).cards('hand', 1);
        // Of its two cards, it held one on the 2 of Wands.
        canFollow[readDraws] += Number(hand.every((card) => view.actions[card].endsWith('W')));
      }
    }
    return view.move(0);
  };
  const seats = [
    { player: { choose: (view) => view.move(0) }, traits: IMPURE },
    { player: { choose }, traits: IMPURE, needsChoiceView: true },
  ];
  const deal = '9G/3W 4W/2W 6W 7W 8W 10W 11W 13C';
  (await openTable(copyOf('exploding-snap'), { seats, deal }, { maxTurns: 2 })).play(0);
  expect(canFollow.true).toBe(0);
  expect(canFollow.false).toBeGreaterThan(3);
});

test.each([
  ['exploding-snap', copyOf('exploding-snap'), { handSize: 3 }],
  ['exploding-snap, drawing until it can play', copyOf('exploding-snap'), { afterDraw: 'until-playable' }],
  ['exploding-reverse', copyOf('exploding-reverse'), {}],
  ['exploding-jump-in', createVariant('jump-in', jumpIn), {}],
  ['crazy-eights', createVariant('eights', crazyEights), {}],
])(
  'in %s, what a seat deduces always leaves a deal of just the cards that it does not know',
  async (_, game, rules) => {
    const isSound = vi.spyOn(ConstrainedDeal.prototype, 'isSound');
    const choose = (view, random) => view.sample(random, { recall: true }) && view.move(random.below(view.moveCount));
    const seats = Array(5).fill({
      player: { choose, react: (_view, random) => 1000 * random.float() },
      traits: IMPURE,
      needsChoiceView: true,
    });
    const table = await openTable(game, { seats, rules }, { maxTurns: 120 });
    for (let index = 0; isSound.mock.calls.length < 250; index++) table.play(index);
    expect(isSound.mock.results.filter(({ value }) => !value).length).toBe(0);
    isSound.mockRestore();
  },
);

test('an imagined game can be stepped and copied, and a copy with the same luck ends alike', async () => {
  let ended = 0;
  const finish = (sample, seed) => {
    const random = Random.of(seed);
    for (let step = 0; step < 300 && sample.seatToMove !== 0; step++)
      sample.play(sample.view().move(random.below(sample.view().moveCount)), random);
    return [sample.seatToMove, sample.winners];
  };
  const choose = (view, random) => {
    const sample = view.sample(random, { recall: true });
    const copy = sample.copy();
    expect(sample.view().moves().sort()).toEqual(view.moves().sort());
    const end = finish(sample, 1);
    expect(copy.seatToMove).toBe(view.seat);
    expect(finish(copy, 1)).toEqual(end);
    ended += end[1].length;
    return view.move(0);
  };
  const seats = Array(3).fill({ player: { choose }, traits: IMPURE, needsChoiceView: true });
  (await openTable(createVariant('discard', drawAndDiscard), { seats }, { maxTurns: 6 })).play(0);
  expect(ended).toBeGreaterThan(5);
});

test('a counter that only grows is named as the cause of capped games', async () => {
  const match = await Match.open(await resolveTable({ game: './counting.mjs', folder, maxTurns: 5000 }));
  expect(explainCap(match, 0, 1)).toMatch(/the counter "laps" keeps growing.*--max-turns/);
});

test('a replay of the first turns plays no more, even of a game that would take for ever', async () => {
  const table = await resolveTable({ game: './counting.mjs', folder, maxTurns: 1e9 });
  const entries = [];
  await replay(table, 0, (entry) => entries.push(entry), { turns: '..2' });
  expect(entries.filter(({ type }) => type === 'turn').map(({ events }) => events.join())).toEqual([
    expect.stringMatching(/laps.*1/),
    expect.stringMatching(/laps.*2/),
  ]);
});

test('solve takes a small War, and agrees with a run', async () => {
  const table = { game: join(ROOT, 'examples/games/war.ts'), deal: 'K 2 5/3 Q 4' };
  const [exact, { summary, seats }] = [await solve(table), await run({ ...table, games: 4000, workers: 1 })];
  expect(Math.abs(exact.wins[0] - seats[0].win_rate)).toBeLessThan(0.03);
  expect(Math.abs(exact.turns_mean - summary.turns_mean)).toBeLessThan((4 * summary.turns_sd) / Math.sqrt(4000));
});
