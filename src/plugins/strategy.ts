/** Finds a strategy, built in or a user's, and checks its shape. */

import { readdirSync } from 'node:fs';
import { extname } from 'node:path';
import { InputError } from '../base/errors.js';
import { pickName } from '../base/names.js';
import { checkDeclaration, type Options } from '../base/options.js';
import { quote } from '../base/text.js';
import type { Strategy } from '../players/strategy.js';
import type { FileRef } from './file-refs.js';
import { importDefault } from './modules.js';

const BUILT_IN_FOLDER = new URL('../../strategies/', import.meta.url);
const EXTENSION = extname(import.meta.url);
const builtIns = new Map<string, Strategy>();
let names: readonly string[] | undefined;

/** Each file in strategies/ is a built-in of that name. */
export function builtInNames(): readonly string[] {
  names ??= readdirSync(BUILT_IN_FOLDER)
    .filter((file) => extname(file) === EXTENSION)
    .map((file) => file.slice(0, -EXTENSION.length))
    .sort();
  return names;
}

export async function loadBuiltIn(name: string): Promise<Strategy> {
  if (!builtInNames().includes(name))
    throw new InputError(`there is no built-in strategy ${quote(name)}; see "snaplab list"`);
  if (!builtIns.has(name)) builtIns.set(name, (await import(new URL(name + EXTENSION, BUILT_IN_FOLDER).href)).default);
  return builtIns.get(name) as Strategy;
}

/** Refuses an object that is not a strategy. `owner` names it in errors. */
export function checkShape(strategy: Record<string, unknown>, owner: string): Strategy {
  const needs = (met: boolean, what: string): void => {
    if (!met) throw new InputError(`${owner} needs ${what}; "snaplab new NAME" writes one that works`);
  };
  needs(typeof strategy.name === 'string' && strategy.name !== '', 'a "name"');
  needs(
    [strategy.family].flat().every((family) => typeof family === 'string'),
    `a "family", 'snap' or 'exploding-snap'`,
  );
  needs(typeof strategy.create === 'function', 'a "create" function that returns a player');
  for (const trait of ['pure', 'neverCalls', 'guessesRight', 'cheats']) {
    const allowed = ['undefined', 'boolean', trait === 'cheats' ? '' : 'function'];
    needs(allowed.includes(typeof strategy[trait]), `true or false for "${trait}"`);
  }
  for (const hook of ['load', 'uses']) {
    needs(['undefined', 'function'].includes(typeof strategy[hook]), `a function, or nothing, for "${hook}"`);
  }
  checkDeclaration(strategy.params ?? {}, owner);
  return strategy as unknown as Strategy;
}

export async function loadUserStrategy(module: FileRef, copy = 0): Promise<Strategy> {
  return checkShape(await importDefault(module, 'strategy', copy), `the strategy ${quote(module.path)}`);
}

export function loadStrategy(name: string, module: FileRef | null, copy = 0): Promise<Strategy> {
  return module === null ? loadBuiltIn(name) : loadUserStrategy(module, copy);
}

export function familiesOf(strategy: Strategy): readonly string[] {
  return [strategy.family].flat();
}

/** What a strategy declares, as plain data that can leave the thread which imported it. */
export interface StrategySummary {
  readonly name: string;
  readonly description: string;
  readonly cheats: boolean;
  readonly families: readonly string[];
  readonly params: Options;
}

export function summarise(strategy: Strategy): StrategySummary {
  const params = JSON.parse(JSON.stringify(strategy.params ?? {}));
  const { name, description = '', cheats = false } = strategy;
  return { name, description: String(description), cheats, families: familiesOf(strategy), params };
}

/** The built-in that a user's text names. */
export function pickBuiltIn(name: string): string {
  if (/[\\/.]/.test(name)) throw new InputError(`the strategy file ${quote(name)} must end in .ts, .js or .mjs`);
  return pickName(name, builtInNames(), 'strategy');
}
