/** Tables for the studies in which `--player` names candidates and not seats. */

import { InputError } from '../../base/errors.js';
import { plural } from '../../base/text.js';
import { type Entrant, toSpec } from '../../play/entrant.js';
import { type Table, tableFlags } from '../../play/table.js';
import { getGame } from '../../plugins/load-game.js';
import { formatSpec, type Spec } from '../../plugins/spec.js';
import type { LoadOptions } from '../../workers/limits.js';
import { openAndResolveGame } from '../../workers/open-game.js';
import { resolveEntrant } from './resolve-entrant.js';
import { resolveTable, type TableInput } from './resolve-table.js';

export interface CandidateInput extends Omit<TableInput, 'observer'> {
  /** Who fills the other seats; the last one fills those that are left. The default is the game's default strategy. */
  readonly field?: string | readonly (string | Spec)[];
}

/** The table with the field in place. Entrant 1 is a stand-in, for `withCandidate` to replace. */
export async function resolveField(input: CandidateInput, study: string): Promise<Table> {
  const { game, players } = await openAndResolveGame({ ...input, entrants: [] });
  if (game.strategies === null) {
    throw new InputError(`${game.name} has no choices, so there is nothing to ${study}; pick another --game`);
  }
  const field = typeof input.field === 'string' ? [input.field] : (input.field ?? []);
  if (field.length >= players) {
    throw new InputError(
      `a table of ${players} leaves ${plural(players - 1, 'seat')} for the field, not ${field.length}; remove a --field, or raise --players`,
    );
  }
  return resolveTable({ ...input, players, entrants: [game.strategies.default, ...field], observer: undefined });
}

export function resolveCandidate(table: Table, spec: string | Spec, options: LoadOptions): Promise<Entrant> {
  return resolveEntrant(spec, { game: getGame(table), players: table.players, rules: table.rules }, options);
}

export function withCandidate(table: Table, candidate: Entrant): Table {
  return { ...table, entrants: [candidate, ...table.entrants.slice(1)] };
}

/** The flags that describe the candidates, the field and the rest of the table. */
export function candidateFlags(table: Table, candidates: readonly Entrant[], field: readonly Entrant[]): string[] {
  const specs = (entrants: readonly Entrant[]): string[] => entrants.map((entrant) => formatSpec(toSpec(entrant)));
  const fieldSpecs = specs(field);
  while (fieldSpecs.length > 1 && fieldSpecs.at(-1) === fieldSpecs.at(-2)) fieldSpecs.pop();
  return [
    ...tableFlags({ ...table, entrants: [] }),
    ...specs(candidates).flatMap((spec) => ['--player', spec]),
    ...fieldSpecs.flatMap((spec) => ['--field', spec]),
  ];
}
