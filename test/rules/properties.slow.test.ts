/** @module-tag slow */
/** Properties that must hold for any rules, tried on rules that are put together at random. */
import fc from 'fast-check';
import { RANKS_ONLY, rankedPack } from 'snaplab/rules';
import { createChoiceEncoder, createSnapEncoder } from 'snaplab/strategy';
import { expect, test } from 'vitest';
import { checkCertificate } from '../../src/exact/verify/check.js';
import { createVariant } from '../../src/games/index.js';
import { writePosition } from '../../src/rules/state/position.js';
import { BUILT_IN_RULES, IMPURE, openTable } from './variants.js';

const pickPile = (table, name) =>
  name === 'next' ? table.mover.left.down : (name in table ? table : table.mover)[name];
const pile = fc.constantFrom('down', 'down', 'up', 'hand', 'next', 'pool', 'stock');
const LATER_ACTS = ['chance', 'blind', 'show', 'sealed', 'target', 'slowest', 'look', 'redeal', 'back'];
const instruction = fc.record({
  act: fc.constantFrom('top', 'top', 'bottom', 'gather', 'shuffle', 'draw', 'ask', 'ask', 'count', ...LATER_ACTS),
  from: pile,
  to: pile,
  when: fc.constantFrom('always', 'always', 'empty', 'ace', 'odd'),
});
const recipe = fc.record({
  family: fc.constantFrom('snap', 'choices', ['snap', 'choices']),
  program: fc.array(instruction, { minLength: 2, maxLength: 6 }),
  ranks: fc.integer({ min: 2, max: 3 }),
  players: fc.integer({ min: 2, max: 3 }),
  pure: fc.boolean(),
  guesses: fc.boolean(),
  seed: fc.nat(1e6),
});

function followLater(table, family, act, from) {
  const { mover, pool, seats } = table;
  const next = mover.left;
  if (act === 'chance' && table.chance(0.3)) mover.down.gather(pool);
  if (act === 'blind' && !next.hand.isEmpty && next !== mover) next.hand.moveRandom(mover.hand);
  if (act === 'show' && !from.isEmpty) from.show(from.cards(), seats[1]);
  if (act === 'redeal' && table.phase === 2) table.dealAgain();
  if (act === 'back' && !seats[0].isIn) table.bringBack(seats[0]);
  if (act === 'look' && family.includes('snap')) table.allowWrongCalls();
  if (act === 'slowest' && family.includes('snap') && pool.top) table.race(pool.top).order.at(-1)?.down.gather(pool);
  if (family === 'snap') return;
  if (act === 'target') table.choose(mover, table.players)?.hand.gather(pool);
  if (act !== 'sealed') return;
  const picks = table.players.map((player) => table.chooseSealed(player, player.hand.cards(), ['pass']));
  if (picks.every((pick) => pick === 'pass')) table.reveal();
}

function follow(table, family, { act, when, ...names }) {
  const [from, to] = [pickPile(table, names.from), pickPile(table, names.to)];
  const applies = { always: true, empty: to.isEmpty, ace: table.pool.top?.rank === 1, odd: table.phase === 1 }[when];
  if (act === 'count' && applies) table.phase = (table.phase + 1) % 3;
  if (applies && LATER_ACTS.includes(act)) return followLater(table, family, act, from);
  if (!applies || from === to || from.isEmpty) return;
  // A hand has no top, bottom or order.
  if (names.from === 'hand' && /top|bottom|draw/.test(act)) return from.move(from.cards().at(-1), to);
  if (names.to === 'hand' && /bottom|shuffle/.test(act)) return to.gather(from);
  if (act === 'top' || act === 'bottom') from.moveTop(to, act === 'top' ? undefined : act);
  if (act === 'gather' || act === 'shuffle') to.gather(from, act === 'shuffle');
  if (act === 'draw') to.draw(from, 2, from === table.pool || to === table.pool ? undefined : table.pool);
  if (act !== 'ask') return;
  if (family.includes('snap') && table.pool.top) table.race(table.pool.top).winner?.down.gather(table.pool);
  const move = family === 'snap' ? null : table.choose(table.mover, table.mover.hand.cards(), ['pass']);
  if (move && move !== 'pass') table.mover.hand.move(move, table.pool);
}

function createRules({ family, program, ranks }) {
  const { turnMs, tieMs, ties } = BUILT_IN_RULES.snap.options;
  return {
    family,
    players: { min: 2, max: 3, default: 2 },
    ...(family.includes('snap') && { options: { turnMs, tieMs, ties } }),
    ...(family !== 'snap' && { moves: ['pass'], choosesPlayers: true }),
    ...(family.includes('snap') &&
      program.some(({ act }) => act === 'look') && { wrongCall: ({ pool }, caller) => caller.down.gather(pool) }),
    cards: RANKS_ONLY,
    pack: () => rankedPack(ranks, 2),
    each: { down: 'face-down', up: 'face-up', hand: 'hand' },
    shared: { pool: 'face-up', stock: 'face-down', phase: 'number' },
    deal: { to: 'down' },
    endings: { last: 'win', none: 'draw' },
    turn(table) {
      for (const one of program) follow(table, family, one);
      if (table.phase !== 2) table.dropEmptyHanded();
      if (table.players.length < 2) table.end(table.players.length ? 'last' : 'none', ...table.players);
      table.mover = table.mover.left;
    },
  };
}

test('a game that is called endless never ends when played on, and its certificate is true', async () => {
  const reasons = {};
  const property = fc.asyncProperty(recipe, async (given) => {
    const game = createVariant('random-rules', createRules(given));
    const player = {
      react: (view, random) => (given.pure ? 300 + 100 * view.seat : 1000 * random.float()),
      choose: (view, random) => view.move(given.pure ? 0 : random.below(view.moveCount)),
      ...(given.guesses &&
        given.family.includes('snap') && {
          guess: (view, random) => (given.pure ? view.poolSize === 2 : random.chance(0.01)),
        }),
    };
    const seats = Array(given.players).fill({ player, traits: { ...IMPURE, pure: given.pure } });
    const table = await openTable(game, { seats }, { maxTurns: 150, seed: String(given.seed) });
    const { outcome, reason } = table.play(0);
    reasons[reason] = (reasons[reason] ?? 0) + 1;
    if (outcome !== 'endless') return;
    for (let turn = 0; turn < 500; turn++) if (!table.engine.playTurn()) throw new Error(`a ${reason} ended`);
    checkCertificate(table.certify(0, reason), game);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RANDOM_RULES ?? 600) });
  expect(Math.min(reasons.cycle, reasons['no-transfer'], reasons['closed-class'], reasons.last)).toBeGreaterThan(0);
});

test('no view, event or observation shows a card that has only ever been hidden from the seat', async () => {
  let compared = 0;
  // Swapping the kinds of two such cards changes nothing that the rules look at, so it must change nothing that is seen.
  const property = fc.asyncProperty(recipe, async (given) => {
    const game = createVariant('random-rules', createRules({ ...given, ranks: 13 }));
    const watch = async (deal) => {
      const seen = [];
      let isRevealed = false;
      const observe = (event, view) => {
        const position = writePosition(table.engine.state);
        isRevealed ||= [position.up, position.pool, position.hands[0]]
          .flat(2)
          .some((card) => card === 'Q' || card === 'K');
        // A hand is sorted, so which of its cards is on top would differ.
        isRevealed ||= position.hands[1].includes('Q') && position.hands[1].includes('K');
        const piles = ['down', 'up', 'hand'].flatMap((name) => [1, 2].map((seat) => view.cards?.(name, seat)));
        const tops = view.top ? [view.top(1), view.top(2), view.poolTop] : [view.cards('stock'), view.cards('pool')];
        const encoder = given.family === 'snap' ? createSnapEncoder(2, 10) : createChoiceEncoder(view, 2);
        if (!isRevealed) seen.push(JSON.stringify([event, piles, tops, [...encoder.encode(view)]]));
      };
      const player = { react: () => 400, choose: (view) => view.move(view.moveCount - 1) };
      const seats = [
        { player: { ...player, observe, ...(given.family === 'snap' && { guess: () => false }) }, traits: IMPURE },
        { player, traits: IMPURE },
      ];
      const table = await openTable(game, { seats, deal }, { maxTurns: 8 });
      table.play(0);
      return seen;
    };
    const seen = await watch('A 2 3 Q 4/2 A K 3 5');
    expect(await watch('A 2 3 K 4/2 A Q 3 5')).toEqual(seen);
    compared += seen.length;
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RANDOM_RULES ?? 400) });
  expect(compared).toBeGreaterThan(500);
});
