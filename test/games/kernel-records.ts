/** Plays the same games on a game's rules file and on its kernel, for tests that hold the two equal. */
import { expect } from 'vitest';
import { createRecords } from '../../src/engine/records.js';
import { Seating } from '../../src/players/seating.js';

export const IMPURE = { pure: false, neverCalls: false, cheats: false };
export const PURE = { ...IMPURE, pure: true };
const FIELDS = ['ending', 'seat', 'losers', 'turns', 'counter'];

/** What was written while `source` played. A game that a proof plays again, or plays on in, is not the game itself. */
class Log {
  lines = [];
  source = null;

  push(...lines) {
    if (!this.source.isLookingAhead) this.lines.push(...lines);
  }
}

/** Notes the deal, and the events of the given types, or of all types if that is null. */
function listenTo(source, log, types) {
  const wants = (type) => types === null || types.includes(type);
  return {
    eventTypes: types && new Set(types),
    dealt: (deal) => log.push(JSON.stringify([deal, source.cardsHeld()])),
    event: (event) => wants(event.type) && log.push(JSON.stringify(event)),
    turnEnded: (turn) => wants('turn-end') && log.push(`${turn}: ${source.cardsHeld()}`),
  };
}

/** A line for each game, which starts with its reason. An endless game has no length, so that is left out. */
function playGames(game, source, first, games) {
  const records = createRecords(games + 1);
  source.playGames(first, games, records, 1);
  return Array.from({ length: games }, (_, i) => {
    const [ending, seat, losers, turns, counter] = FIELDS.map((field) => records[field][i + 1]);
    const { outcome, reason } = game.endings[ending];
    return [reason, seat, losers, ...(outcome === 'endless' ? [] : [turns, counter])].join(' ');
  });
}

/** `table.contestants` is a function of the log, so that each side has players of its own. */
export function open(side, game, table) {
  const { players, rules = {}, maxTurns = 10_000, deal = null, seed = 1, rotations = 1 } = table;
  const log = new Log();
  const seating = new Seating(String(seed), table.contestants(log), rotations);
  const setup = { players, rules, maxTurns };
  const source = side === 'kernel' ? game.createKernel(setup, seating, deal) : game.createEngine(setup, seating);
  source.deal = deal;
  source.listener = table.listens ? listenTo(source, log, table.eventTypes ?? null) : null;
  log.source = source;
  return { source, seating, lines: log.lines, play: (first, games = 1) => playGames(game, source, first, games) };
}

/** Shows only the first line that differs, since a whole log takes long to print. */
function expectSameLines(kernel, engine) {
  const at = engine.findIndex((line, i) => line !== kernel[i]);
  expect([kernel[at], kernel.length]).toEqual([engine[at], engine.length]);
}

/** Compares the results, and all that the listener (if `listens`) and the contestants wrote. Returns the reasons. */
export function expectSameOnBoth(game, table) {
  const [kernel, engine] = ['kernel', 'engine'].map((side) => open(side, game, table));
  const [results, expected] = [kernel, engine].map(({ play }) => play(table.first ?? 0, table.games));
  expectSameLines(kernel.lines, engine.lines);
  expectSameLines(results, expected);
  return results.map((result) => result.split(' ')[0]);
}
