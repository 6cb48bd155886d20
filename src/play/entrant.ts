/** A player at a table, as plain data. */
import type { Values } from '../base/options.js';
import type { Game } from '../engine/game.js';
import type { Traits } from '../players/strategy.js';
import type { FileRef } from '../plugins/file-refs.js';
import { formatSpec, type Spec } from '../plugins/spec.js';

/** One player at a table, with everything resolved. It is plain data, stored as it is in run.json. */
export interface Entrant {
  readonly label: string;
  readonly strategy: string;
  /** The version of a built-in's behaviour. */
  readonly version?: number;
  /** The user's file, or null for a built-in. */
  readonly module: FileRef | null;
  /** Every parameter. One that names a file holds only the file's name; `files` has its path. */
  readonly params: Values;
  /** The parameters that differ from their defaults. */
  readonly changed: readonly string[];
  readonly files: Readonly<Record<string, FileRef>>;
  readonly traits: Traits;
}

/** The entrant of a game without choices. */
export function placeholderEntrant(seat: number): Entrant {
  const traits = { pure: true, neverCalls: false, cheats: false };
  return { label: `player ${seat}`, strategy: 'none', module: null, params: {}, changed: [], files: {}, traits };
}

/** Whether an entrant runs another program. */
export function runsProgram({ strategy, module }: Entrant): boolean {
  return module === null && strategy === 'exec';
}

/** Whether an entrant's play is decided by code that did not come with snaplab. */
export function isUserCode(entrant: Entrant): boolean {
  return entrant.module !== null || runsProgram(entrant);
}

/** The key in an entrant's `files` of one that `uses` named. No parameter's name has a space. */
export const USED = 'uses ';

/** What a player is told about its table. */
export interface TableFacts {
  readonly game: Game;
  readonly players: number;
  readonly rules: Values;
}

/** The spec that resolves to this entrant again. */
export function toSpec(entrant: Entrant): Spec {
  const { label, strategy, module, params, changed, files } = entrant;
  const isOwnLabel = label !== formatSpec({ name: strategy, params: changed.map((key) => [key, params[key]]) });
  return {
    ...(isOwnLabel && { label }),
    name: module?.path ?? strategy,
    params: changed.map((key) => [key, files[key]?.path ?? params[key]]),
  };
}
