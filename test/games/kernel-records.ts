/** Plays the same games on a game's rules file and on its kernel, for tests that hold the two equal. */
import { expect } from 'vitest';
import { createRecords } from '../../src/engine/records.js';
import { Seating } from '../../src/players/seating.js';

export const IMPURE = { pure: false, neverCalls: false, cheats: false };
export const PURE = { ...IMPURE, pure: true };

/** An endless game has no length, so where its proof was found is left out. */
function describeGame(game, ending, winner, turns, counter, seatsOut) {
  const { outcome, reason } = game.endings[ending];
  return outcome === 'endless'
    ? `${reason} ${winner} ${seatsOut}`
    : `${reason} ${winner} ${seatsOut} ${turns} ${counter}`;
}

function listenTo(source, log, eventTypes) {
  const wants = (type) => eventTypes === null || eventTypes.has(type);
  return {
    eventTypes,
    dealt: (deal) => log.push(JSON.stringify([deal, source.cardsHeld()])),
    event: (event) => wants(event.type) && log.push(JSON.stringify(event)),
    step() {},
    turnEnded: (turn) => wants('turn-end') && log.push(`${turn}: ${source.cardsHeld()}`),
  };
}

/**
 * The results, and a log of all that the listener (if `listens`) and the contestants wrote. `table.contestants` is a
 * function of that log, so that each side has players of its own.
 */
function playOn(side, game, table) {
  const { players, rules = {}, maxTurns = 10_000, deal = null, seed = 1, rotations = 1, first = 0, games } = table;
  const log = [];
  const seating = new Seating(String(seed), table.contestants(log), rotations);
  const setup = { players, rules, maxTurns };
  if (side === 'kernel') {
    const kernel = game.createKernel(setup, seating, deal);
    const records = createRecords(games + 1);
    if (table.listens) kernel.listener = listenTo(kernel, log, table.eventTypes ?? null);
    kernel.playGames(first, games, records, 1);
    const { ending, seat, turns, counter, seatsOut } = records;
    const describe = (at) => describeGame(game, ending[at], seat[at], turns[at], counter[at], seatsOut[at]);
    return { results: Array.from({ length: games }, (_, i) => describe(i + 1)), log };
  }
  const engine = game.createEngine(setup, seating);
  engine.deal = deal;
  if (table.listens) engine.watcher = listenTo(engine, log, table.eventTypes ?? null);
  const results = Array.from({ length: games }, (_, i) => {
    seating.begin(first + i);
    const ending = engine.play();
    return describeGame(game, ending, engine.winner, engine.turns, engine.count, engine.seatsOut);
  });
  return { results, log };
}

/** Shows only the first line that differs, since a whole log takes long to print. */
export function expectSameLines(kernel, engine) {
  const at = engine.findIndex((line, i) => line !== kernel[i]);
  expect([kernel[at], kernel.length]).toEqual([engine[at], engine.length]);
}

/** Returns the reasons for which the games ended. */
export function expectSameOnBoth(game, table) {
  const [kernel, engine] = ['kernel', 'engine'].map((side) => playOn(side, game, table));
  expectSameLines(kernel.log, engine.log);
  expectSameLines(kernel.results, engine.results);
  return kernel.results.map((result) => result.split(' ')[0]);
}
