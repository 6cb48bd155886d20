import { expect, test } from 'vitest';
import { cellTable, Lockstep, seat } from './harness.js';

/** The first four are the records of Paulhus, Kleber, Mann and Wu, and Nessler, as matthewmayer/beggarmypython counts them. */
test.each([
  ['------------KAQ----J------/-JQQK---K----JK--QA-A-JA--', 4791, 670],
  ['---JQ---K-A----A-J-K---QK-/-J-----------AJQA----K---Q', 5790, 805],
  ['K-KK----K-A-----JAA--Q--J-/---Q---Q-J-----J------AQ--', 7157, 1007],
  ['---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---', 8344, 1164],
  ['-/-', 2, 1],
  ['-A/----K', 7, 1],
  ['J--/-JA', 12, 4],
])('Beggar-my-neighbour %s takes %i cards and %i tricks, in engine and checker', async (deal, cards, tricks) => {
  const table = await cellTable('beggar-my-neighbour', deal);
  const { engine, play } = seat(table, [], 10_000);
  const checker = new Lockstep(table, engine);
  expect(play(0, checker).outcome).toBe('win');
  expect([engine.turns, engine.state.counted]).toEqual([cards, tricks]);
  expect([checker.positions.length - 1, checker.count, checker.finish?.winner]).toEqual([
    cards,
    tricks,
    engine.state.winner,
  ]);
});
