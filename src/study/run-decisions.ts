/** Checks the options of `run --decisions`. */
import { InputError } from '../base/errors.js';
import { listOf, quote } from '../base/text.js';
import type { Table } from '../play/table.js';
import { getGame } from '../plugins/load-game.js';

export interface DecisionOptions {
  /** Also write decisions.jsonl. */
  readonly decisions?: boolean;
  /** The version of its observations. The default is the latest that the game has. */
  readonly observation?: number | string;
}

/** The version of the observations to write, or undefined for no decisions.jsonl. */
export function resolveDecisions(
  table: Table,
  options: DecisionOptions & { readonly out?: string },
): number | undefined {
  const { decisions, observation, out } = options;
  if (decisions !== true) {
    if (observation === undefined) return undefined;
    throw new InputError('--observation is for decisions.jsonl; add --decisions');
  }
  const { learning } = getGame(table);
  if (learning === null) {
    throw new InputError(
      `in ${table.game} nobody chooses a move; drop --decisions, or use a game with choices, such as exploding-snap`,
    );
  }
  if (out === undefined)
    throw new InputError('--decisions writes decisions.jsonl, so it needs a folder; add --out DIR');
  const versions = learning.observations;
  const version = observation === undefined ? versions.at(-1) : versions.find((one) => one === Number(observation));
  if (version !== undefined) return version;
  throw new InputError(
    `${table.game} has no --observation ${quote(observation)}; it has ${listOf(versions.map(String))}`,
  );
}
