/** Each call of the kit does what it seems to do, or is refused with its cure. */
import { inspect } from 'node:util';
import { checkRules, defineCards, RANKS_ONLY, rankedPack, sameRank } from 'snaplab/rules';
import { describe, expect, test } from 'vitest';
import { createVariant } from '../../src/games/index.js';
import { BUILT_IN_RULES, IMPURE, openTable } from './variants.js';

const { snap, 'easy-snap': easy, 'speed-snap': speed, 'exploding-snap': exploding } = BUILT_IN_RULES;
const names = (pile) => pile.cards().map(({ name }) => name);

/** Plays `act` as the one turn of a game, in which the mover has A 2 3 A face down, and the other a hand of 4 and 5. */
async function playOnce(act, changes = {}) {
  const rules = {
    ...easy,
    each: { down: 'face-down', hand: 'hand' },
    start: ({ mover }) => mover.left.hand.gather(mover.left.down),
    turn(table) {
      act(table);
      table.end('nobody-left');
    },
    ...changes,
  };
  (await openTable(createVariant('kit', rules), { seats: [['fixed'], ['fixed']], deal: 'A 2 3 A/4 5' })).play(0);
}

test.each([
  [/shuffled the pile "hand" of seat 2, but a hand has no order.*blind/, ({ mover }) => mover.left.hand.shuffle()],
  [/shuffled cards into .* no order/, ({ mover }) => mover.hand.gather(mover.down, true)],
  [/by the top of .* no order/, ({ mover }) => mover.left.hand.moveTop(mover.hand)],
  [/by the top of .* no order/, ({ mover }) => mover.left.hand.top],
  [/by the top of .* no order/, ({ mover }) => mover.left.hand.fromTop(1)],
  [/by the top of .* no order/, ({ mover }) => mover.hand.draw(mover.left.hand)],
  [/at the bottom of .* no order/, ({ mover }) => mover.down.moveTop(mover.hand, 'bottom')],
  [/fromTop\("-1"\); give a whole number from 0/, ({ mover }) => mover.down.fromTop(-1)],
  [/fromTop\("0.5"\)/, ({ pool }) => pool.fromTop(0.5)],
  [/two piles; put them in a list/, ({ mover, pool }) => pool.gather(mover.down, mover.left.hand)],
  [/"in-order" for whether to shuffle/, ({ mover, pool, options }) => pool.gather(mover.down, options.pickup)],
  [/gave draw\(\) a pile as a number of cards/, ({ mover, pool }) => mover.hand.draw(mover.down, pool)],
  [/gave draw\(\) "1.5"/, ({ mover }) => mover.hand.draw(mover.down, 1.5)],
  [/new stock of the pile "down" of seat 2/, ({ mover }) => mover.hand.draw(mover.down, 1, mover.left.down)],
  [/gave shuffle\(\) more/, ({ mover, pool }) => mover.down.shuffle(pool)],
  [/read "pickUp" from the options.*did you mean "pickup"\? \(known: ranks, copies/, ({ options }) => options.pickUp],
  [/read "poll" from the table.*did you mean "pool"/, ({ poll }) => poll],
  [/read "up" from a player, which is not there; choose from seat, down, hand/, ({ mover }) => mover.up],
  [/read "clear" from a pile/, ({ pool }) => pool.clear()],
  [/read "colour" from a card/, ({ mover }) => mover.down.top.colour],
  [/suit of a card of RANKS_ONLY/, ({ mover }) => mover.down.top.suit],
  [/used a card as a number or as text; go by one of its parts/, ({ mover: { down } }) => down.top > down.fromTop(1)],
  [/used a card as a number/, ({ mover }) => mover.down.cards().sort()],
  [/used a pile as a number/, ({ pool }) => pool > 0],
  [/other than two cards/, ({ mover: { down } }) => sameRank(down.top.rank, down.fromTop(1).rank)],
  [/other than two cards/, ({ mover: { down }, pool }) => sameRank(down.top, down.top, pool.top)],
  [/read "tie" from the result of a race.*"tied"/, (table) => table.race(table.mover.down.top).tie],
  [/gave cards\(\) more/, ({ pool }) => pool.cards(3)],
  [/set "isIn" themselves; use table.drop/, ({ mover }) => Object.assign(mover, { isIn: false })],
  [/set "left" themselves/, ({ mover }) => Object.assign(mover, { left: mover.right })],
  [/set "players" themselves/, (table) => Object.assign(table, { players: [] })],
  [/race among something other than a list of players/, (table) => table.race(table.mover.down.top, [1, 2])],
  [/spare something that is no player/, (table) => table.dropEmptyHanded(table.players)],
  [/table.drop\(\) more than it takes/, (table) => table.drop(...table.players)],
  [/put several winners in a list/, (table) => table.end('last-player', ...table.players)],
  [/it adds one/, (table) => table.count(3)],
  [/table.allowWrongCalls\(\) more than it takes/, (table) => table.allowWrongCalls([table.mover])],
])('%s', async (message, act) => {
  await expect(playOnce(act)).rejects.toThrow(message);
});

test.each([
  [/have no "wrongCall"; pass it to defineRules/, { ...easy, wrongCall: undefined }],
  [/read "rank" from the options/, { ...easy, pack: ({ rank }) => rankedPack(rank ?? 13, 4) }],
  [/needs whole numbers/, { ...easy, pack: () => rankedPack(6.5, 4) }],
  [/from auto.decks for 2 players; return a whole number/, { ...easy, auto: { decks() {} } }],
  [/read "isEmpty" from a list/, { ...easy, turn: ({ pool }) => pool.filter(Boolean).isEmpty }],
  [/nobody is the mover/, { ...snap, simultaneous: true }],
  [/no list of cards/, { ...exploding, turn: (table) => table.choose(table.mover, table.mover.hand) }],
  [
    /change the table in "wins"/,
    { ...exploding, wins: (table) => Object.assign(table, { leader: table.mover }) && false },
  ],
])('checkRules finds: %s', (message, rules) => {
  expect(() => checkRules(rules)).toThrow(message);
});

test('a card keeps all that it is given, or is refused', () => {
  expect(() => defineCards([{ name: 'X', colour: 'red' }])).toThrow(/has "colour", but a card keeps only/);
  expect(() => defineCards([{ name: 'X', rank: '3' }])).toThrow(/give it a number/);
  expect(defineCards(RANKS_ONLY.kinds.slice(1, 3)).kinds[1]).toEqual({ code: 1, name: '2', rank: 2, suit: '' });
});

test('what a rules file handles can be printed', async () => {
  await playOnce((table) => {
    expect(inspect([table, table.mover, table.pool, table.mover.down.top])).toContain('pickup');
    expect(JSON.parse(JSON.stringify(table.options)).ranks).toBe(13);
  });
});

test('of cards that are alike, move takes the one nearest the top', async () => {
  await playOnce(({ mover: { down }, pool }) => {
    down.move(down.top, pool);
    expect(names(down)).toEqual(['2', '3', 'A']);
    pool.gather(down);
    pool.move(pool.top, down);
    expect(names(pool)).toEqual(['A', '2', '3']);
  });
});

test('a hand has a top while its cards are alike, and may be drawn whole', async () => {
  await playOnce(({ mover, pool }) => {
    pool.draw(mover.left.hand, Infinity);
    mover.down.moveTop(mover.hand);
    expect([pool.size, mover.hand.top.name]).toEqual([2, 'A']);
  });
});

test('a card taken blind, as the error advises, wins the end of Old Maid two times in three', async () => {
  const rules = {
    players: { min: 2, max: 2, default: 2 },
    cards: RANKS_ONLY,
    pack: () => rankedPack(2, 2).slice(0, 3),
    each: { hand: 'hand' },
    shared: { fan: 'face-down' },
    deal: { to: 'hand' },
    endings: { pair: 'win' },
    turn(table) {
      const { mover, fan } = table;
      fan.gather(mover.left.hand, true);
      const card = fan.moveTop(mover.hand);
      mover.left.hand.gather(fan);
      if (card.rank === 1) table.end('pair', mover);
      table.mover = mover.left;
    },
  };
  const silent = { player: {}, traits: IMPURE };
  const table = await openTable(createVariant('maid', rules), { seats: [silent, silent], deal: 'A/A 2' });
  const wins = Array.from({ length: 6000 }, (_, i) => table.play(i)).filter(({ winner }) => winner === 1);
  expect(Math.abs(wins.length / 6000 - 2 / 3)).toBeLessThan(0.02);
});

test('a wrong call may end the game, even if two players make one at once', async () => {
  const wrongCall = (table, caller) => table.end('last-player', caller.left);
  const rash = ['ex-gaussian', { falseCall: 1 }];
  const table = await openTable(createVariant('foul', { ...easy, wrongCall }), { seats: [rash, rash], deal: 'A/2 3' });
  expect(table.play(0)).toMatchObject({ turns: 1, winner: 2 });
});

describe('with penalty=0', () => {
  const careless = ['ex-gaussian', { falseCall: 0.01 }];
  const countEndless = async (rules) => {
    const table = await openTable(createVariant('mine', rules), { seats: [careless, careless], rules: { penalty: 0 } });
    return Array.from({ length: 200 }, (_, i) => table.play(i)).filter(({ outcome }) => outcome === 'endless').length;
  };

  test('a wrong call that costs something else still breaks every loop', async () => {
    const wrongCall = (table, caller) => {
      snap.wrongCall(table, caller);
      caller.left.down.gather(caller.up);
    };
    expect(await countEndless({ ...snap, wrongCall })).toBe(0);
  });

  test.each([snap, speed])('one that costs nothing breaks none', async (rules) => {
    expect(await countEndless(rules)).toBeGreaterThan(10);
  });
});

describe('a card that also wins if the next player holds none of its suit', () => {
  const strands = ({ mover }, card) => !mover.left.hand.cards().some(({ suit }) => suit === card.suit);
  const turn = (table) => {
    const { mover, pile } = table;
    const card = table.choose(mover, mover.hand.cards());
    if (card !== null) mover.hand.move(card, pile);
    if (card === null || strands(table, card)) table.end('round', mover);
    table.mover = mover.left;
  };
  const open = (wins) =>
    openTable(createVariant('strand', { ...exploding, turn, wins }), { seats: [['greedy'], ['greedy']] });

  test('cannot be told of by "wins"', async () => {
    const table = await open(strands);
    expect(() => table.play(0)).toThrow(/read the pile "hand" of seat 2 in "wins".*make that test in "turn" alone/);
  });

  test('wins all the same when "turn" alone knows of it', async () => {
    const table = await open(() => false);
    expect(Array.from({ length: 50 }, (_, i) => table.play(i)).some(({ turns }) => turns === 1)).toBe(true);
  });
});
