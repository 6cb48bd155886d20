/** From the settings of one cell to its table. */

import { InputError } from '../../base/errors.js';
import { findName, foldName, offerNames, similarName } from '../../base/names.js';
import type { Value } from '../../base/options.js';
import { quote } from '../../base/text.js';
import type { Game } from '../../engine/game.js';
import type { Entrant } from '../../play/entrant.js';
import { findRule, type RuleEntry, withChanges } from '../../play/resolve-game.js';
import { DEFAULTS, type Table } from '../../play/table.js';
import { gameFlag, getGame } from '../../plugins/load-game.js';
import type { Spec } from '../../plugins/spec.js';
import type { LoadOptions } from '../../workers/limits.js';
import { openGame } from '../../workers/open-game.js';
import { describeStrategy } from '../../workers/preflight.js';
import { resolveEntrant } from '../table/resolve-entrant.js';
import { resolveTable, wholeUnits } from '../table/resolve-table.js';
import { checkPrecision, DEFAULT_MAX_GAMES } from './precision.js';
import { OPTION_KEYS } from './schema.js';
import type { Setting } from './settings.js';
import type { Precision } from './stored.js';

/** The base table's settings, then those of the axes, which override them. */
export type Layers = readonly (readonly Setting[])[];

export interface ResolvedCell {
  readonly table: Table;
  readonly games: number;
  readonly precision: Precision | undefined;
  /** The settings that mean nothing at this table, each with the reason. */
  readonly skipped: ReadonlyMap<Setting, string>;
}

type Of<Kind> = Setting & { kind: Kind };

function ofKind<Kind extends Setting['kind']>(settings: readonly Setting[], kind: Kind): Of<Kind>[] {
  return settings.filter((setting): setting is Of<Kind> => setting.kind === kind);
}

function covers(who: Setting['who'], entrant: number): boolean {
  return who === 'all' || who === entrant || (who === 'field' && entrant > 1);
}

/** Within a layer, what names fewer entrants overrides what names more. */
function byReach<Item extends Setting>(settings: readonly Item[]): Item[] {
  const rank = ({ who }: Item): number => (who === 'all' ? 0 : who === 'field' ? 1 : 2);
  return settings.toSorted((a, b) => rank(a) - rank(b));
}

function lacks(owner: string, kind: string, name: string, known: readonly string[]): string {
  const offer = known.length === 0 ? '' : ` (${offerNames(similarName(name, known), known)})`;
  return `${owner} has no ${kind} ${quote(name)}${offer}`;
}

function remember<Result>(cache: Map<string, Result>, key: unknown, make: () => Result): Result {
  const text = JSON.stringify(key);
  if (!cache.has(text)) cache.set(text, make());
  return cache.get(text) as Result;
}

/** Resolves cells, and remembers what they share, so that 10,000 of them are checked in moments. */
export class CellResolver {
  private readonly games = new Map<string, Promise<Game>>();
  private readonly tables = new Map<string, Promise<Table>>();
  private readonly entrants = new Map<string, Promise<Entrant>>();
  private readonly parameters = new Map<string, Promise<string[]>>();

  constructor(private readonly options: LoadOptions) {}

  /** `rules` overrides the layers, wherever the game has such a rule. */
  async resolve(layers: Layers, rules: readonly RuleEntry[]): Promise<ResolvedCell> {
    const settings = layers.flat();
    const skipped = new Map<Setting, string>();
    const { games: asked, ...plain }: Record<string, string | undefined> = Object.fromEntries(
      ofKind(settings, 'plain').map(({ key, value }) => [OPTION_KEYS.get(key), String(value)]),
    );
    const game = await remember(this.games, plain.game ?? null, () => openGame(plain.game, this.options));
    const given = new Map<string, Value>();
    for (const setting of ofKind(settings, 'rule')) {
      const key = findRule(game, setting.name);
      if (key !== undefined) given.set(key, setting.value);
      else skipped.set(setting, lacks(game.name, 'rule', setting.name, Object.keys(game.ruleOptions)));
    }
    const overrides = rules.filter(([key]) => findRule(game, key) !== undefined);

    const seated = [...ofKind(settings, 'entrant'), ...ofKind(settings, 'param')];
    const named = game.strategies && ofKind(settings, 'entrant').findLast(({ who }) => who === 'all')?.value.length;
    // The default strategy stands in for those named, so that the table's size follows the same rule as in a run.
    const standIns = new Array<string>(named ?? 0).fill(game.strategies?.default ?? '');
    const input = { ...plain, rules: withChanges([...given], overrides), entrants: standIns };
    let table = await remember(this.tables, input, () => resolveTable({ ...input, ...this.options }));
    for (const setting of seated) {
      if (game.strategies === null) skipped.set(setting, `${game.name} has no choices, so it takes no entrants`);
      else if (typeof setting.who === 'number' && setting.who > table.players) {
        skipped.set(setting, `a table of ${table.players} has no entrant ${setting.who}`);
      }
    }
    if (game.strategies !== null) table = await this.seat(table, layers, game.strategies.default, skipped);

    const precision = ofKind(settings, 'precision').at(-1)?.value;
    const games = wholeUnits(table, Number(asked ?? (precision ? DEFAULT_MAX_GAMES : DEFAULTS.games)));
    return { table, games, precision: precision && checkPrecision(precision, table), skipped };
  }

  private async seat(table: Table, layers: Layers, usual: string, skipped: Map<Setting, string>): Promise<Table> {
    const { players, rules } = table;
    const facts = { game: getGame(table), players, rules };
    const applied = new Set<Setting>();
    const entrants: Entrant[] = [];
    for (let entrant = 1; entrant <= players; entrant++) {
      const spec = await this.toSpec(entrant, layers, usual, applied, skipped);
      const make = (): Promise<Entrant> => resolveEntrant(spec, facts, this.options);
      entrants.push(await remember(this.entrants, [spec, gameFlag(table), players, rules], make));
    }
    for (const setting of applied) skipped.delete(setting);
    return { ...table, entrants };
  }

  private async toSpec(
    entrant: number,
    layers: Layers,
    usual: string,
    applied: Set<Setting>,
    skipped: Map<Setting, string>,
  ): Promise<Spec> {
    let spec: Spec = { name: usual, params: [] };
    let specLayer = 0;
    for (const [i, layer] of layers.entries()) {
      for (const { who, value } of byReach(ofKind(layer, 'entrant'))) {
        if (covers(who, entrant)) [spec, specLayer] = [value[Math.min(entrant, value.length) - 1], i];
      }
    }
    const declared = await remember(this.parameters, spec.name, async () =>
      Object.keys((await describeStrategy(spec.name, this.options)).params),
    );
    const own = new Set(spec.params.map(([key]) => foldName(key)));
    let params = spec.params;
    for (const [i, layer] of layers.entries()) {
      for (const setting of byReach(ofKind(layer, 'param')).filter(({ who }) => covers(who, entrant))) {
        const key = findName(setting.name, declared);
        if (key === undefined) {
          skipped.set(setting, lacks(quote(spec.name), 'parameter', setting.name, declared));
          continue;
        }
        applied.add(setting);
        // What a spec says itself stands against the base table's parameters, but not against an axis.
        const yields = own.has(foldName(key)) && i === 0 && (specLayer > 0 || setting.who === 'all');
        if (!yields) params = [...params.filter(([other]) => foldName(other) !== foldName(key)), [key, setting.value]];
      }
    }
    return { ...spec, params };
  }

  /** The setting that a cell's error comes from: the last one without which the error is gone, or else is another. */
  async blame(layers: Layers, rules: readonly RuleEntry[], error: InputError): Promise<Setting | undefined> {
    // Entrants, the table's size and the game decide what the other settings may be, so they are suspected last.
    const rank = ({ kind, key }: Setting): number =>
      ['entrant', 'players', 'game'].indexOf(kind === 'plain' ? key : kind);
    let suspect: Setting | undefined;
    for (const setting of layers
      .flat()
      .reverse()
      .sort((a, b) => rank(a) - rank(b))) {
      const others = layers.map((layer) => layer.filter((other) => other !== setting));
      try {
        await this.resolve(others, rules);
        return setting;
      } catch (other) {
        if (other instanceof InputError && other.message !== error.message) suspect ??= setting;
      }
    }
    return suspect;
  }
}
