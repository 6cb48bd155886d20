import { expect, test } from 'vitest';
import { createVariant, findGame } from '../../src/games/index.js';
import monteCarlo from '../../strategies/monte-carlo.js';
import { copyOf, drawAndDiscard, higherOrLower, IMPURE, openTable } from '../rules/variants.js';

function seatMonteCarlo(samples, onMove = () => {}) {
  const player = monteCarlo.create({ params: { samples, horizon: 200 } });
  const choose = (view, random) => {
    const move = player.choose(view, random);
    onMove(view.actions[move]);
    return move;
  };
  return { player: { choose }, traits: IMPURE, needsChoiceView: true };
}

/** Seat 1's first move under each of 40 sets of random streams. */
async function listFirstMoves(game, deal) {
  const moves = [];
  const seats = [seatMonteCarlo(3, (move) => moves.push(move)), ['random']];
  const table = await openTable(game, { seats, deal }, { maxTurns: 1 });
  for (let index = 0; index < 40; index++) table.play(index);
  return moves;
}

test.each([
  [createVariant('guess', higherOrLower), '4/6/5 9 A 2', '6/9/5 A 4 2'],
  [copyOf('exploding-reverse'), '1W 2W 3G/D 5S/4W 6W 7S', '1W 2W 3G/7S 6W/4W D 5S'],
  [findGame('exploding-snap'), '1W 2W 3G/D 5S/4W 6W 7S', '1W 2W 3G/7S 6W/4W D 5S'],
])('in $name, it plays two deals alike that differ only in cards that it cannot see', async (game, one, other) => {
  const moves = await listFirstMoves(game, one);
  expect(new Set(moves).size).toBeGreaterThan(1);
  expect(await listFirstMoves(game, other)).toEqual(moves);
});

test.each([
  [createVariant('guess', higherOrLower), 400],
  [createVariant('draw-and-discard', drawAndDiscard), 200],
  [findGame('exploding-snap'), 2000],
])('it beats random at $name', { tags: ['slow'] }, async (game, games) => {
  const table = await openTable(game, { seats: [seatMonteCarlo(10), ['random']] }, { rotations: 2 });
  let wins = 0;
  for (let index = 0; index < games; index++) wins += Number(table.play(index).winner === 1 + (index % 2));
  // Three standard errors above an even share.
  expect(wins).toBeGreaterThan(games / 2 + 1.5 * Math.sqrt(games));
});
