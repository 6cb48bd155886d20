import { checkRules, defineCards, RulesError } from 'snaplab/rules';
import { describe, expect, test } from 'vitest';
import { createVariant } from '../../src/games/index.js';
import { readCurrentCall } from '../../src/players/seating.js';
import { BUILT_IN_RULES, drawAndDiscard, EXAMPLE_RULES, IMPURE, openTable } from './variants.js';

const easy = BUILT_IN_RULES['easy-snap'];
const exploding = BUILT_IN_RULES['exploding-snap'];
const prepend = (change, rules = easy) => ({
  ...rules,
  turn(table) {
    change(table);
    rules.turn(table);
  },
});

test.each(Object.entries({ ...BUILT_IN_RULES, ...EXAMPLE_RULES, drawAndDiscard }))(
  'checkRules passes %s',
  (_, rules) => {
    const { endings, unfinished, turns } = checkRules(rules, { games: 4, maxTurns: 300 });
    expect(Object.values(endings).reduce((sum, count) => sum + count, unfinished)).toBe(4);
    expect(turns).toBeGreaterThan(4);
  },
);

const STOPPED_AT_ONCE = [
  [/moved a card .* to no pile, which would lose it/, ({ mover }) => mover.down.moveTop(null)],
  [/which does not hold it; that would double a card/, ({ mover, pool }) => pool.move(mover.down.top, mover.down)],
  [/into itself, which would double/, ({ pool }) => pool.gather(pool)],
  [/took a card from the pile "pool", which is empty/, ({ mover, pool }) => pool.moveTop(mover.down)],
  [/threw: Cannot read properties of null/, ({ pool }) => pool.top.rank],
  [/keep state outside the kit, in "streak"/, (table) => Object.assign(table.mover, { streak: 1 })],
  [/offer a choice, which needs family/, (table) => table.choose(table.mover, [])],
  [/end by "bored", but "endings" has only last-player and nobody-left/, (table) => table.end('bored')],
  [/needs a player as its winner/, (table) => table.end('last-player')],
  [
    /never finish turn 1/,
    (table) => {
      for (;;) table.race(table.mover.down.top);
    },
  ],
];

describe('bad rules', () => {
  test.each(STOPPED_AT_ONCE)('%s stops a run and checkRules, with the game and the line', async (message, change) => {
    const table = await openTable(createVariant('bad', prepend(change)), { seats: [['fixed'], ['fixed']] });
    expect(() => table.play(7)).toThrow(message);
    expect(() => table.play(7)).toThrow(
      expect.objectContaining({
        name: 'RulesError',
        index: 7,
        details: [expect.stringMatching(/check\.test\.ts:\d+$/)],
      }),
    );
    expect(() => checkRules(prepend(change))).toThrow(message);
  });

  let streak = 0;
  const hidden = new WeakMap();
  const passLeftIf = (holds) => (table) => {
    if (holds(table)) table.mover = table.mover.left;
  };
  test.each([
    [/draw their own random numbers, from Math.random/, prepend(passLeftIf(() => Math.random() < 0.001))],
    [/keep state outside the kit/, prepend(passLeftIf(() => ++streak % 20 === 0))],
    [
      /keep state outside the kit/,
      prepend(passLeftIf((table) => hidden.set(table, (hidden.get(table) ?? 0) + 1).get(table) === 9)),
    ],
    [/lose a card in turn 1/, prepend(({ mover }) => mover.down.length--)],
    [/change the list table.players/, prepend(({ players }) => players.reverse())],
    [
      /put "-?0.5" in the counter "debt"/,
      prepend((table) => Object.assign(table, { debt: 0.5 }), EXAMPLE_RULES['egyptian-ratscrew']),
    ],
    [/leave nobody to move/, { ...easy, turn: (table) => table.drop(table.mover) }],
    [/say in "wins" that .* does not win/, { ...exploding, wins: () => false }],
    [/draw chance, race or choose in "start"/, { ...easy, start: ({ mover }) => mover.down.shuffle() }],
  ])('checkRules finds %s', (message, rules) => {
    expect(() => checkRules(rules)).toThrow(RulesError);
    expect(() => checkRules(rules)).toThrow(message);
  });

  test('checkRules stops a turn that never returns, and puts Math.random back', () => {
    const { random } = Math;
    const stuck = prepend(({ pool }) => {
      while (pool.size === 3);
    });
    expect(() => checkRules(stuck, { timeout: 0.3 })).toThrow(/in game 0, the rules did not return from turn \d+/);
    expect(Math.random).toBe(random);
  });

  test('while the rules run, no seat is marked as asked, and every turn shows', async () => {
    const marks = [];
    const watched = prepend(() =>
      marks.push([table.seating.currentCall[0], readCurrentCall(table.seating.currentCall).seat]),
    );
    const table = await openTable(createVariant('watched', watched), { seats: [['ex-gaussian'], ['ex-gaussian']] });
    const { turns } = table.play(0);
    expect([new Set(marks.map(([mark]) => mark)).size, marks.filter(([, seat]) => seat !== 0)]).toEqual([turns, []]);
  });

  test("a player's or a watcher's error is not laid at the rules' door", async () => {
    const own = new Error('mine');
    const fail = () => {
      throw own;
    };
    const game = createVariant('fine', easy);
    const failing = await openTable(game, { seats: [['fixed'], { player: { react: fail }, traits: IMPURE }] });
    expect(() => failing.play(0)).toThrow(own);
    expect(readCurrentCall(failing.seating.currentCall).seat).toBe(2);
    failing.engine.listener = { event: fail };
    expect(() => failing.play(0)).toThrow(own);
  });
});

test.each([
  [undefined, /must end with "export default defineRules/],
  [{ name: 'a strategy', create() {} }, /"pack" must be a function/],
  [{ ...easy, async turn() {} }, /neither async/],
  [{ ...easy, wrongcall() {} }, /did you mean "wrongCall"/],
  [{ ...easy, players: { min: 2, max: 40, default: 2 } }, /from 2 to 16/],
  [{ ...easy, each: { down: 'hidden' } }, /each.down must be "face-down"/],
  [{ ...easy, shared: { mover: 'player' } }, /shared.mover needs another name/],
  [{ ...easy, deal: { to: 'hand' } }, /naming a pile in "each"/],
  [{ ...easy, endings: { cycle: 'draw' } }, /"cycle" needs another name/],
  [{ ...easy, options: {}, auto: {} }, /turnMs and tieMs/],
  [{ ...easy, auto: {} }, /auto.decks must be a function/],
  [{ ...easy, counts: 'minutes' }, /"counts" is "minutes", which results already use/],
  [{ ...easy, auto: { ...easy.auto, ranks: () => 5 } }, /auto.ranks needs an option ranks of the type 'auto-integer'/],
  [{ ...easy, simultaneous: 'no' }, /must be true or false/],
  [
    { ...easy, options: { ...easy.options, ties: { ...easy.options.ties, values: ['pool', 'lot'] } } },
    /draws lots when the option ties is 'random'/,
  ],
  [{ ...exploding, cards: defineCards([{ name: 'X' }]) }, /knows only its own 73 kinds/],
])('a malformed file is refused: %#', (rules, message) => {
  expect(() => createVariant('mine', rules)).toThrow(message);
});

test("a variant cannot take a built-in game's name", () => {
  expect(() => createVariant('Easy_Snap', easy)).toThrow(/such as my-easy-snap/);
});
