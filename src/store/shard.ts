/** `--shard K/N`: one share of every table's games. */
import { InputError } from '../base/errors.js';
import { grouped, plural, quote } from '../base/text.js';
import { type Table, unitSize } from '../play/table.js';

export const MAX_SHARDS = 100_000;

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

/** The shard that a text such as "2/8" names, or null. */
export function readShard(text: string): Shard | null {
  const match = /^(\d{1,9}) ?\/ ?(\d{1,9})$/.exec(text.trim());
  const [index, count] = [Number(match?.[1]), Number(match?.[2])];
  return index >= 1 && index <= count && count <= MAX_SHARDS ? { index, count } : null;
}

export function parseShard(text: string): Shard {
  const shard = readShard(text);
  if (shard !== null) return shard;
  throw new InputError(
    `--shard must be K/N, such as 2/8, with K from 1 to N and N up to ${grouped(MAX_SHARDS)}, not ${quote(text)}`,
  );
}

export function formatShard({ index, count }: Shard): string {
  return `${index}/${count}`;
}

/** The shard's part of games `from` to `to`. The parts follow one another, and differ in size by a unit at most. */
export function shardRange(
  { index, count }: Shard,
  table: Table,
  from: number,
  to: number,
): [from: number, to: number] {
  if (from !== 0) {
    throw new InputError('--shard cannot split work that stops on its own results; give it a fixed number of games');
  }
  const unit = unitSize(table);
  const units = to / unit;
  if (units < count) {
    throw new InputError(
      `${plural(to, 'game')} on ${plural(units, 'deal')} cannot be split into ${plural(count, 'shard')}; use fewer shards or more games`,
    );
  }
  // In BigInt, because the product can pass 2^53.
  const start = (shard: number): number => Number((BigInt(units) * BigInt(shard)) / BigInt(count)) * unit;
  return [start(index - 1), start(index)];
}
