/**
 * What it means to do better. Every game gives out a score of 1: all of it to the winner, in equal shares to several winners, or else in equal shares to
 * those who were in at its last turn. A win rate would count such a game as a loss for all, and so favour a worse player
 * who only makes such games rarer.
 */

import type { Records } from '../engine/records.js';
import { summariseGame } from '../plugins/load-game.js';
import { findScorers } from '../rules/state/seat-set.js';
import { type Estimate, estimateBoundedMean, NO_ESTIMATE } from '../stats/intervals.js';
import { momentsOfFullUnits } from '../stats/sums.js';
import { strategiesOf } from './entrant.js';
import type { Table } from './table.js';
import type { Tally } from './tally.js';

const pointsBySize = [1];

/** Scores are summed as whole points. A game is worth the fewest that any number of its players can share equally. */
export function pointsPerGame(players: number): number {
  if (pointsBySize[players] === undefined) {
    const fewer = pointsPerGame(players - 1);
    let points = fewer;
    while (points % players !== 0) points += fewer;
    pointsBySize[players] = points;
  }
  return pointsBySize[players];
}

/**
 * The seats that share the score of the game at entry `at`, with bit 0 for seat 1. If the game was won, they are its
 * winners. Whatever counts scores or wins reads a game through this.
 */
export function scorersOf({ seat, losers }: Records, at: number, players: number): number {
  return findScorers(seat[at], losers[at], players);
}

/** An entrant's wins plus its shares of unwon games; NaN if the tally has no scores. Entrants count from 1. */
export function totalScore({ scores }: Tally, entrant: number): number {
  return scores === undefined ? NaN : Number(scores[entrant - 1][0]) / pointsPerGame(scores.length);
}

/** An entrant's mean score in a game. */
export function scoreIn({ games, units, scores }: Tally, entrant: number): Estimate {
  if (scores === undefined) return NO_ESTIMATE;
  const moments = momentsOfFullUnits(units, games / units, ...scores[entrant - 1]);
  return estimateBoundedMean(moments, [0, 1], pointsPerGame(scores.length));
}

/** Whether there is a question of who does better, because the entrants are not all alike. */
export function entrantsDiffer(table: Table): boolean {
  // In a game without choices the entrants are only names for the seats.
  const hasStrategies = summariseGame(table).strategies !== null;
  const kinds = table.entrants.map((entrant, i) => [
    hasStrategies && entrant.label,
    strategiesOf(entrant).map(({ module, params }) => [module?.sha256, params]),
    table.handicap?.[i],
  ]);
  return new Set(kinds.map((kind) => JSON.stringify(kind))).size > 1;
}
