/**
 * A fingerprint says how the first games of a table go. It changes with whatever users' code depends on, even what no
 * hash of a file covers. It is a short hash of each block of games, so a longer one begins with the shorter ones.
 */
import { createHash } from 'node:crypto';
import type { Records } from '../engine/records.js';
import { summariseGame } from '../plugins/load-game.js';
import { type Batch, type BatchFailure, type BatchResult, isFailure } from './batch.js';
import { type Table, unitSize } from './table.js';

const BLOCK_ENDS = [4, 16, 64, 256, 1024];
const HASH_LENGTH = 12;
/** Enough to tell most changes, where games are played only to check others. */
export const FEW_GAMES = 16;

/** Only finished games count, since a later release may prove a game endless sooner. */
function hashBlock(table: Table, { records, tally }: BatchResult): string {
  const { endings } = summariseGame(table);
  const { ending, turns, seat, losers } = records as Records;
  const games = Array.from(ending, (at, i) =>
    ['win', 'draw'].includes(endings[at]?.outcome) ? [turns[i], seat[i] || -losers[i]] : null,
  );
  const measures = tally.measures.map(({ moments }) => [moments.n, moments.x]);
  return createHash('sha256')
    .update(JSON.stringify([games, measures]))
    .digest('hex')
    .slice(0, HASH_LENGTH);
}

/** Of the blocks within `games`, and always of the first. It ends before a block in which users' code fails. */
export async function takeFingerprint(
  table: Table,
  games: number,
  play: (batch: Batch) => Promise<BatchResult | BatchFailure>,
): Promise<string> {
  const unit = unitSize(table);
  const ends = BLOCK_ENDS.filter((end, at) => at === 0 || end <= games).map((end) => Math.ceil(end / unit) * unit);
  let [fingerprint, from] = ['', 0];
  for (const to of new Set(ends)) {
    const result = await play({ table, from, to, wants: { records: true } });
    if (isFailure(result)) break;
    fingerprint += hashBlock(table, result);
    from = to;
  }
  return fingerprint;
}

/** Whether the games that both cover went alike. */
export function fingerprintsAgree(one: string, other: string): boolean {
  return one.startsWith(other) || other.startsWith(one);
}
