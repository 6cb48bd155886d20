/** The one setting that `tune --target` turns. */

import { InputError } from '../../base/errors.js';
import { findName } from '../../base/names.js';
import { getTableFacts } from '../../play/match.js';
import { ruleEntries, withChanges } from '../../play/resolve-game.js';
import type { Table } from '../../play/table.js';
import type { Spec } from '../../plugins/spec.js';
import { describeStrategy } from '../../workers/preflight.js';
import type { TableInput } from '../table/resolve-table.js';
import { resolveTable } from '../table/resolve-table.js';
import type { Range } from './ranges.js';
import { parseRange } from './ranges.js';

export interface Knob {
  /** Its key is as `--vary` names it. */
  readonly range: Range;
  /** The table with this value. It rejects where the game or the strategy refuses that. */
  tableAt(value: number): Promise<Table>;
}

type SeatedInput = TableInput & { readonly entrants: readonly Spec[] };

/** Entrant 1 gets `cards`, and the others share the rest as evenly as they can. */
function dealShares(cards: number, pack: number, players: number): number[] {
  return [cards, ...Array.from({ length: players - 1 }, (_, i) => Math.ceil((pack - cards - i) / (players - 1)))];
}

function withParam(spec: Spec, key: string, value: number): Spec {
  return { ...spec, params: [...spec.params.filter(([name]) => findName(name, [key]) === undefined), [key, value]] };
}

/** `input` gives the table `start`, and has a spec for entrant 1 and for each of the field. */
export async function resolveKnob(vary: string, input: SeatedInput, start: Table): Promise<Knob> {
  const { game, players, rules } = getTableFacts(start);
  const [, prefix = 'player', text] = /^(?:(rules?|field|player)\.)?(.*)$/is.exec(vary.trim()) as RegExpExecArray;
  const kind = prefix.toLowerCase();
  if (kind.startsWith('rule')) {
    const range = parseRange(text, game.ruleOptions, game.name, 'rule');
    return {
      range: { ...range, key: `rules.${range.key}` },
      tableAt: (value) =>
        resolveTable({ ...input, rules: withChanges(ruleEntries(input.rules), [[range.key, value]]) }),
    };
  }
  if (kind === 'player' && /^handicap(?:=|$)/i.test(text)) {
    if (input.handicap !== undefined) throw new InputError('--vary handicap finds the shares; leave out --handicap');
    const pack = game.createState(players, rules).pack.length;
    const handicap = { type: 'integer', default: 1, min: 1, max: pack - players + 1, help: '' } as const;
    return {
      range: parseRange(text, { handicap }, game.name),
      tableAt: (cards) => resolveTable({ ...input, handicap: dealShares(cards, pack, players) }),
    };
  }
  const isVaried = (at: number): boolean => (kind === 'field' ? at > 0 : at === 0);
  const ranges: Range[] = [];
  for (const spec of input.entrants.filter((_, at) => isVaried(at))) {
    const { params, name } = await describeStrategy(spec.name, input);
    ranges.push(parseRange(text, params, name));
  }
  const [range] = ranges;
  if (range === undefined) throw new InputError(`${game.name} has no strategies; vary the handicap, or rules.NAME`);
  const entrantsAt = (value: number): Spec[] =>
    input.entrants.map((spec, at) => (isVaried(at) ? withParam(spec, range.key, value) : spec));
  return {
    range: kind === 'field' ? { ...range, key: `field.${range.key}` } : range,
    tableAt: (value) => resolveTable({ ...input, entrants: entrantsAt(value) }),
  };
}
