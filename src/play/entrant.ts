/** A player at a table, as plain data. */

import type { Values } from '../base/options.js';
import type { Stored } from '../base/stored.js';
import type { Game } from '../engine/game.js';
import type { FileRef } from '../plugins/file-refs.js';
import { formatSpec, type Spec } from '../plugins/spec.js';
import type { entrantSchema } from './table-schema.js';

/** One player at a table, with everything resolved. It is plain data, stored as it is in run.json. */
export interface Entrant extends Stored<typeof entrantSchema> {}

/** The entrant of a game without choices. */
export function placeholderEntrant(seat: number): Entrant {
  const traits = { pure: true, neverCalls: false, cheats: false };
  return { label: `player ${seat}`, strategy: 'none', module: null, params: {}, changed: [], files: {}, traits };
}

/** The one or two strategies of an entrant. */
export function strategiesOf(entrant: Entrant): Entrant[] {
  return entrant.partner ? [entrant, entrant.partner] : [entrant];
}

/** The one of those that races. */
export function reflexesOf(entrant: Entrant): Entrant {
  return entrant.partner?.is_reflexes ? entrant.partner : entrant;
}

/** The users' files that some entrants play by. */
export function modulesOf(entrants: readonly Entrant[]): FileRef[] {
  return entrants.flatMap(strategiesOf).flatMap(({ module }) => module ?? []);
}

/** Whether an entrant runs another program. */
export function runsProgram(entrant: Entrant): boolean {
  return strategiesOf(entrant).some(({ strategy, module }) => module === null && strategy === 'exec');
}

/** Whether an entrant's play is decided by code that did not come with snaplab. */
export function isUserCode(entrant: Entrant): boolean {
  return modulesOf([entrant]).length > 0 || runsProgram(entrant);
}

/** The key in an entrant's `files` of one that `uses` named. No parameter's name has a space. */
export const USED = 'uses ';

/** What a player is told about its table. */
export interface TableFacts {
  readonly game: Game;
  readonly players: number;
  readonly rules: Values;
}

/** The label of an entrant that is given none. */
export function describeEntrant(entrant: Pick<Entrant, 'strategy' | 'params' | 'changed' | 'partner'>): string {
  const { strategy, params, changed, partner } = entrant;
  const own = formatSpec({ name: strategy, params: changed.map((key) => [key, params[key]]) });
  return partner?.is_named ? `${own}+${partner.label}` : own;
}

/** The spec that resolves to this entrant again. */
export function toSpec(entrant: Entrant): Spec {
  const { label, strategy, module, params, changed, files, partner } = entrant;
  const isOwnLabel = label !== describeEntrant(entrant);
  return {
    ...(isOwnLabel && { label }),
    name: module?.path ?? strategy,
    params: changed.map((key) => [key, files[key]?.path ?? params[key]]),
    ...(partner?.is_named && { partner: toSpec(partner) }),
  };
}
