import { describe, expect, test } from 'vitest';
import { createVariant, findGame } from '../../src/games/index.js';
import { Random } from '../../src/random/random.js';
import { copyOf, drawAndDiscard, higherOrLower, IMPURE, openTable } from './variants.js';

const chooser = (choose, more = {}) => ({ player: { choose, ...more }, traits: IMPURE, needsChoiceView: true });
const pickAny = (view, random) => view.move(random.below(view.moveCount));
const GAMES = [
  createVariant('draw-and-discard', drawAndDiscard),
  copyOf('exploding-reverse'),
  findGame('exploding-snap'),
];

function listPiles(view) {
  const isPile = ([, kind]) => kind !== 'number' && kind !== 'player';
  const seats = Array.from({ length: view.players }, (_, i) => i + 1);
  return [
    ...Object.entries(view.each)
      .filter(isPile)
      .flatMap(([name]) => seats.map((seat) => [name, seat])),
    ...Object.entries(view.shared)
      .filter(isPile)
      .map(([name]) => [name, 0]),
  ];
}

const describeView = (view) =>
  JSON.stringify([view.moves(), listPiles(view).map((pile) => [view.size(...pile), view.cards(...pile)])]);

/** All that seat 1 can find out at its first choice, samples included. */
async function learnAll(game, deal) {
  let learnt = null;
  const spy = chooser((view, random) => {
    if (learnt !== null) return view.move(0);
    learnt = [describeView(view), Object.keys(view)];
    const policy = { choose: (imagined) => learnt.push(describeView(imagined)) && imagined.move(0) };
    for (let i = 0; i < 20; i++)
      learnt.push(view.sample(random).playOut(view.move(0), random, { policy, maxTurns: 9 }));
    return view.move(0);
  });
  const table = await openTable(game, { seats: [spy, ['random']], deal }, { maxTurns: 1 });
  table.play(0);
  return learnt;
}

test.each([
  [createVariant('guess', higherOrLower), '4/6/5 9 A 2', '6/9/5 A 4 2'],
  [GAMES[0], 'AC 2D/3H 4S/AD 2C 3S', 'AC 2D/2C 4S/AD 3S 3H'],
  [GAMES[1], '1W 2W 3G/D 5S/4W 6W 7S', '1W 2W 3G/7S 6W/4W D 5S'],
])('two deals of $name that look alike to a seat give it the same samples', async (game, one, other) => {
  const learnt = await learnAll(game, one);
  expect(learnt.length).toBeGreaterThan(20);
  expect(await learnAll(game, other)).toEqual(learnt);
});

test('samples give the true odds, though the rules had already read the hidden card', async () => {
  let wins = 0;
  const guesser = chooser((view, random) => {
    const higher = view.actions.indexOf('higher');
    for (let i = 0; i < 2000; i++) wins += Number(view.sample(random).playOut(higher, random) === 1);
    return higher;
  });
  (await openTable(createVariant('guess', higherOrLower), { seats: [guesser, guesser], deal: '4/6/5 9 A 2' })).play(0);
  // Of the unseen A, 2, 4, 6 and 9, two are higher than the 5.
  expect(Math.abs(wins / 2000 - 0.4)).toBeLessThan(0.04);
});

describe.each(GAMES)('$name', (game) => {
  const playAll = (table) => Array.from({ length: 12 }, (_, index) => table.play(index));
  const rules = game.strategies.family === 'choices' ? {} : { handSize: 24 };

  test('sampling at every choice leaves the real game as it was', async () => {
    const scratch = Random.of(1);
    let samples = 0;
    const sampler = chooser((view, random) => {
      for (const move of view.moves().slice(0, 2)) view.sample(scratch).playOut(move, scratch, { maxTurns: 5 });
      samples++;
      return pickAny(view, random);
    });
    const [plain, sampled] = [['random'], sampler].map((seat) =>
      openTable(game, { seats: Array(3).fill(seat), rules }),
    );
    expect(playAll(await sampled)).toEqual(playAll(await plain));
    expect(samples).toBeGreaterThan(30);
  });

  test('a game that is stopped at each choice goes as one that is not, events included', async () => {
    const heard = [];
    const caller = { player: { observe: (event) => heard.push(event) }, traits: IMPURE };
    const seats = Array(3).fill(chooser(pickAny, caller.player));
    const table = await openTable(game, { seats, rules });
    const { engine, seating } = await openTable(game, { seats: seats.with(1, caller), rules });
    let stops = 0;
    for (let index = 0; index < 12; index++) {
      const { reason, turns, winner } = table.play(index);
      const events = heard.splice(0);
      for (engine.start(index); engine.seatToMove === 2; stops++)
        engine.play(pickAny(engine.view(2), seating.seats[1].random));
      expect([game.endings[engine.ending].reason, engine.turns, engine.state.winner, heard.splice(0)]).toEqual([
        reason,
        turns,
        winner,
        events,
      ]);
    }
    expect(stops).toBeGreaterThan(10);
  });
});

test('a player that plays out its samples beats random ones', async () => {
  const searcher = chooser((view, random) => {
    const wins = view.moves().map(() => 0);
    for (let i = 0; i < 10; i++) {
      const sample = view.sample(random);
      for (const [at, move] of view.moves().entries()) wins[at] += Number(sample.playOut(move, random) === view.seat);
    }
    return view.move(wins.indexOf(Math.max(...wins)));
  });
  const table = await openTable(GAMES[0], { seats: [searcher, ['random']] });
  expect(
    Array.from({ length: 40 }, (_, index) => table.play(index)).filter(({ winner }) => winner === 1).length,
  ).toBeGreaterThan(28);
});
