/** From an experiment file to its definition. Every cell is checked here, before any game is played. */

import { InputError, word } from '../../base/errors.js';
import { pickName } from '../../base/names.js';
import { resolveOptions, type Value } from '../../base/options.js';
import type { Game } from '../../engine/game.js';
import { GAMES } from '../../games/index.js';
import { checkPolicyLayouts } from '../../learn/policy-layouts.js';
import type { Entrant } from '../../play/entrant.js';
import { ruleEntries } from '../../play/resolve-game.js';
import type { GuardOptions, LoadOptions } from '../../workers/limits.js';
import { isGamePath, openGame } from '../../workers/open-game.js';
import { readOptions } from '../signatures.js';
import { type TableInput, wholeUnits } from '../table/resolve-table.js';
import type { Level } from './axes.js';
import { CellResolver, type Layers, type ResolvedCell } from './cell.js';
import { type CellDefinition, type CellSetup, describeValues, type ExperimentDefinition, Pool } from './definition.js';
import { type ExperimentFile, readExperimentFile, type Source } from './file.js';
import { findTarget, refuseTwins, type Setting } from './settings.js';

/** Changes to what the file says. */
export interface Overrides extends GuardOptions {
  /** Multiplies every cell's games, and widens a precision to match. */
  readonly scale?: number | string;
  /** Rules for every cell whose game has them. */
  readonly rules?: TableInput['rules'];
}

/** Every combination of levels that is not excluded. The last axis changes fastest. */
function buildGrid({ axes, exclusions, root }: ExperimentFile): Level[][] {
  const grid = axes
    .reduce<Level[][]>((rows, { levels }) => rows.flatMap((row) => levels.map((level) => [...row, level])), [[]])
    .filter((row) => !exclusions.some((exclusion) => exclusion.every(([axis, levels]) => levels.has(row[axis]))));
  return grid.length > 0 ? grid : root.fail('"exclude" leaves no cells; remove some of its entries');
}

/** Checks the rules that override the file's against the options of its games, and then of the other built-in ones. */
function readRules(rules: Overrides['rules'], games: readonly Game[]): Record<string, Value> {
  const declared = Object.assign({}, ...[...GAMES, ...games].map((game) => game.ruleOptions));
  const given = ruleEntries(rules).map(
    ([key, value]) => [pickName(key, Object.keys(declared), 'rule'), value] as const,
  );
  const values = resolveOptions(declared, given, 'rule');
  return Object.fromEntries(given.map(([key]) => [key, values[key]]));
}

function listSettings({ base, axes }: ExperimentFile): Setting[] {
  return [...base, ...axes.flatMap(({ levels }) => levels.flatMap(({ settings }) => settings))];
}

/** The games of the rules files that an experiment names. */
async function openVariants(file: ExperimentFile, options: LoadOptions): Promise<Game[]> {
  const games: Game[] = [];
  for (const setting of listSettings(file)) {
    if (setting.key !== 'game' || !isGamePath(String(setting.value))) continue;
    try {
      games.push(await openGame(String(setting.value), options));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setting.part.fail(error.message);
    }
  }
  return games;
}

function refuseUnknownRules(file: ExperimentFile, games: readonly Game[]): void {
  const names = [...new Set([...GAMES, ...games].flatMap((game) => Object.keys(game.ruleOptions)))];
  for (const setting of listSettings(file)) {
    if (setting.kind === 'rule') setting.part.check(() => pickName(setting.name, names, 'rule'));
  }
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

export async function resolveExperiment(source: Source, overrides: Overrides = {}): Promise<ExperimentDefinition> {
  const { scale } = readOptions('experiment', { scale: overrides.scale });
  const file = readExperimentFile(source);
  const { strategyTimeout, memoryLimit, signal } = overrides;
  const options = { folder: source.folder, strategyTimeout, memoryLimit, signal };
  const variants = await openVariants(file, options);
  refuseUnknownRules(file, variants);
  const rules = readRules(overrides.rules, variants);
  const resolver = new CellResolver(options);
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
      const cell = describeValues(Object.fromEntries(file.axes.map(({ name }, i) => [name, values[i]])));
      const part = (await resolver.blame(layers, rules, error))?.part ?? file.root;
      part.fail(`${word(error.wording, keyFor)}${cell && ` [in the cell ${cell}]`}`);
    }
  }
  refuseIdleSettings(resolved);
  await checkPolicyLayouts(resolved.map(({ table }) => table));
  for (const key of Object.keys(rules)) {
    if (resolved.some(({ table }) => key in table.rules)) continue;
    throw new InputError(`no game in this experiment has the rule ${key}; "snaplab list" shows each game's rules`);
  }

  const setups = new Pool<CellSetup>();
  const entrants = new Pool<Entrant>();
  const cells = resolved.map(({ table, games, precision, skipped, values }): CellDefinition => {
    const { entrants: seated, ...setup } = table;
    return {
      values,
      setup: setups.indexOf(setup),
      entrants: seated.map((entrant) => entrants.indexOf(entrant)),
      games:
        scale === 1
          ? games
          : wholeUnits(table, readOptions('run', { games: Math.max(1, Math.round(games * scale)) }).games),
      ...(precision && { precision: { ...precision, within: precision.within / Math.sqrt(scale) } }),
      ...(skipped.size > 0 && { not_applied: [...new Set(Array.from(skipped.keys(), ({ key }) => key))] }),
    };
  });
  const axes = file.axes.map(({ name, key, levels }) => ({ name, key, values: levels.map(({ value }) => value) }));
  const { title, description } = file;
  return { title, description, scale, axes, setups: setups.items, entrants: entrants.items, cells };
}
