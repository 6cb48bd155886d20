/** The games in progress of an environment, as text. A game is held as its seed, its index and the learner's actions. */
import { createHash } from 'node:crypto';
import { InputError } from '../base/errors.js';
import { VERSION } from '../base/package.js';
import { type Table, tableKey } from '../play/table.js';

export interface Snapshot {
  readonly seed: string;
  readonly nextGame: number;
  /** Empty before the first reset. */
  readonly games: readonly (readonly [seed: string, index: number, actions: readonly number[], isIdle: number])[];
}

const SEAL_LENGTH = 64;

/** The hash in front shows that the rest is whole, and is for this table and these settings. */
function seal(json: string, table: Table, settings: object): string {
  const owner = JSON.stringify([VERSION, tableKey(table), settings]);
  return createHash('sha256').update(owner).update(json).digest('hex') + json;
}

export function writeSnapshot(snapshot: Snapshot, table: Table, settings: object): string {
  return seal(JSON.stringify(snapshot), table, settings);
}

export function readSnapshot(text: unknown, table: Table, settings: object): Snapshot {
  const json = typeof text === 'string' ? text.slice(SEAL_LENGTH) : '';
  if (seal(json, table, settings) === text) return JSON.parse(json);
  throw new InputError(
    'the snapshot is not of this environment; use the flags, the files and the version of snaplab that it was saved with',
  );
}
