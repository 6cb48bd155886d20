/** Tables for the studies in which `--player` names candidates and not seats. */

import { InputError } from '../../base/errors.js';
import { plural } from '../../base/text.js';
import type { Entrant } from '../../play/entrant.js';
import { optionsOf, specsOf, type Table } from '../../play/table.js';
import { getGame } from '../../plugins/load-game.js';
import type { Spec } from '../../plugins/spec.js';
import type { LoadOptions } from '../../workers/limits.js';
import { openAndResolveGame } from '../../workers/open-game.js';
import type { Checked } from '../signatures.js';
import { resolveEntrant } from './resolve-entrant.js';
import { resolveTable } from './resolve-table.js';

/** The table with the field in place. Entrant 1 is a stand-in, for `withCandidate` to replace. */
export async function resolveField(
  input: Pick<Checked<'compare'>, 'field'> & Checked<'resolveTable'> & { readonly allSeats?: boolean },
  study: string,
  standIn?: string | Spec,
): Promise<Table> {
  const { game, players } = await openAndResolveGame({ ...input, entrants: [] });
  if (game.strategies === null) {
    throw new InputError(`${game.name} has no choices, so there is nothing to ${study}; pick another --game`);
  }
  const field = input.field ?? [];
  if (field.length >= players) {
    throw new InputError(
      `a table of ${players} leaves ${plural(players - 1, 'seat')} for the field, not ${field.length}; remove a --field, or raise --players`,
    );
  }
  return resolveTable({
    ...input,
    players,
    entrants: [
      standIn ?? game.strategies.default,
      ...(field.length > 0 || input.allSeats ? field : [game.strategies.default]),
    ],
  });
}

export function resolveCandidate(table: Table, spec: string | Spec, options: LoadOptions): Promise<Entrant> {
  return resolveEntrant(spec, { game: getGame(table), players: table.players, rules: table.rules }, options);
}

export function withCandidate(table: Table, candidate: Entrant): Table {
  return { ...table, entrants: [candidate, ...table.entrants.slice(1)] };
}

/** The options that describe the candidates, the field and the rest of the table. */
export function candidateOptions(table: Table, candidates: readonly Entrant[]): object {
  const entrants = candidates.flatMap((candidate) => specsOf([candidate]));
  return { ...optionsOf(table), entrants, field: specsOf(table.entrants.slice(1)) };
}
