/** From an experiment file to its definition. Every cell is checked here, before any game is played. */

import { InputError, word } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { offerNames, similarName } from '../../base/names.js';
import { parseCount } from '../../base/numbers.js';
import { printable } from '../../base/text.js';
import { checkPolicyLayouts } from '../../learn/policy-layouts.js';
import type { Entrant } from '../../play/entrant.js';
import { findRule } from '../../play/resolve-game.js';
import type { Table } from '../../play/table.js';
import { getGame } from '../../plugins/load-game.js';
import { type OptionsOf, readOptions } from '../signatures.js';
import { wholeUnits } from '../table/resolve-table.js';
import type { Level } from './axes.js';
import { CellResolver, type Layers, type ResolvedCell } from './cell.js';
import { type CellDefinition, describeValues, type ExperimentDefinition } from './definition.js';
import { type ExperimentFile, readExperimentFile, type Source } from './file.js';
import { findTarget, refuseTwins } from './settings.js';

/** Changes to what the file says: a `scale` for its games, and `rules` for every cell whose game has them. */
type Overrides = OptionsOf<'experiment'> & OptionsOf<'checkBaseline'>;

/** Keeps one copy of each distinct item. */
class Pool<Item> {
  readonly items: Item[] = [];
  private readonly places = new Map<string, number>();

  indexOf(item: Item): number {
    const key = JSON.stringify(item);
    const place = this.places.get(key) ?? this.items.push(item) - 1;
    this.places.set(key, place);
    return place;
  }
}

/** Every combination of levels that is not excluded. The last axis changes fastest. */
function buildGrid({ axes, exclusions, root }: ExperimentFile): Level[][] {
  const grid = axes
    .reduce<Level[][]>((rows, { levels }) => rows.flatMap((row) => levels.map((level) => [...row, level])), [[]])
    .filter((row) => !exclusions.some((exclusion) => exclusion.every(([axis, levels]) => levels.has(row[axis]))));
  return grid.length > 0 ? grid : root.fail('"exclude" leaves no cells; remove some of its entries');
}

/** The key of a table that stands for a flag. */
function keyFor(flag: string): string {
  return findTarget(flag.slice('--'.length))?.key ?? flag;
}

/** A setting may miss some cells, but one that applies to none is a mistake. */
function refuseIdleSettings(cells: readonly (ResolvedCell & { readonly layers: Layers })[]): void {
  const applied = new Set(cells.flatMap(({ layers, skipped }) => layers.flat().filter((one) => !skipped.has(one))));
  for (const { skipped } of cells) {
    for (const [setting, reason] of skipped) {
      if (!applied.has(setting)) setting.part.fail(`${reason}, so this applies to no cell; correct or remove it`);
    }
  }
}

function scaleGames(games: number, scale: number): number {
  return parseCount(Math.max(1, Math.round(games * scale)), "a cell's games times --scale", 1, LIMITS.games);
}

export async function resolveExperiment(source: Source, overrides: Overrides = {}): Promise<ExperimentDefinition> {
  const { scale } = readOptions('experiment', overrides);
  const { rules = [], strategyTimeout, memoryLimit, signal } = readOptions('checkBaseline', overrides);
  const file = readExperimentFile(source);
  const resolver = new CellResolver({ folder: source.folder, strategyTimeout, memoryLimit, signal });
  const resolved = [];
  for (const levels of buildGrid(file)) {
    const layers = [file.base, levels.flatMap(({ settings }) => settings)];
    const values = levels.map(({ value }) => value);
    // Two axes that set one thing would leave a column that says what was not played.
    refuseTwins(layers[1], (line) => `another axis sets this too, on line ${line}; keep one, or exclude the cell`);
    try {
      resolved.push({ ...(await resolver.resolve(layers, rules)), layers, values });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // If the cell is sound without the overriding rules, the file is not at fault.
      if (rules.length > 0 && (await resolver.resolve(layers, []).catch(() => null))) throw error;
      const cell = describeValues(Object.fromEntries(file.axes.map(({ name }, i) => [name, values[i]])));
      const part = (await resolver.blame(layers, rules, error))?.part ?? file.root;
      part.fail(`${word(error.wording, keyFor)}${cell && ` [in the cell ${cell}]`}`);
    }
  }
  refuseIdleSettings(resolved);
  await checkPolicyLayouts(resolved.map(({ table }) => table));
  for (const [key] of rules) {
    if (resolved.some(({ table }) => findRule(getGame(table), key))) continue;
    const known = [...new Set(resolved.flatMap(({ table }) => Object.keys(table.rules)))];
    throw new InputError(
      `no game in this experiment has the rule ${printable(key)}; ${offerNames(similarName(key, known), known)}`,
    );
  }

  const setups = new Pool<Omit<Table, 'entrants'>>();
  const entrants = new Pool<Entrant>();
  const cells = resolved.map(({ table, games, precision, skipped, values }): CellDefinition => {
    const { entrants: seated, ...setup } = table;
    return {
      values,
      setup: setups.indexOf(setup),
      entrants: seated.map((entrant) => entrants.indexOf(entrant)),
      games: scale === 1 ? games : wholeUnits(table, scaleGames(games, scale)),
      ...(precision && { precision: { ...precision, within: precision.within / Math.sqrt(scale) } }),
      ...(skipped.size > 0 && { not_applied: [...new Set(Array.from(skipped.keys(), ({ key }) => key))] }),
    };
  });
  const axes = file.axes.map(({ name, key, levels }) => ({ name, key, values: levels.map(({ value }) => value) }));
  const { title, description } = file;
  return { title, description, scale, axes, setups: setups.items, entrants: entrants.items, cells };
}
