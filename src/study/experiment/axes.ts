/** Reads the axes of an experiment file, and the cells to leave out. */

import { LIMITS } from '../../base/limits.js';
import { findName, foldName, pickName } from '../../base/names.js';
import { parseCount, parseNumber } from '../../base/numbers.js';
import { parseOption, type Value } from '../../base/options.js';
import { grouped, quote } from '../../base/text.js';
import { findGame, GAMES } from '../../games/index.js';
import { parseHandicap } from '../../play/resolve-game.js';
import { formatSpec } from '../../plugins/spec.js';
import { isGamePath } from '../../workers/open-game.js';
import { isResultColumn, snakeCase } from './columns.js';
import type { Part } from './document.js';
import {
  findTarget,
  isGroup,
  parseFields,
  readSetting,
  readSettings,
  refuseKey,
  type Setting,
  type Target,
} from './settings.js';

/** One step along an axis: what its column shows, and what it sets. */
export interface Level {
  readonly value: Value;
  readonly settings: readonly Setting[];
}

export interface FileAxis {
  /** As typed, such as "rules.tieMs". */
  readonly key: string;
  /** Its column, such as "tie_ms". */
  readonly name: string;
  /** What it sets, or null for named cases. */
  readonly target: Target | null;
  readonly levels: readonly Level[];
  readonly part: Part;
}

const RANGE_KEYS = ['from', 'to', 'step'] as const;

function columnOf(target: Target): string {
  if (target.kind === 'precision') return 'precision';
  if (target.kind === 'plain') return target.key === 'games' ? 'games_asked' : target.key;
  const who = 'who' in target ? target.who : 'all';
  const owner = who === 'all' ? '' : who === 'field' ? who : `entrant_${who}`;
  if (target.kind === 'entrant') return owner || 'entrants';
  const name = snakeCase(`${owner} ${target.key}`);
  return isResultColumn(name) ? `${target.kind}_${name}` : name;
}

/** A value in its usual spelling, so that `1k` and `1000`, or `Speed_Snap` and `speed-snap`, show alike. */
function spell(target: Target, value: Value): Value {
  if (target.kind === 'rule') {
    const option = GAMES.find(({ ruleOptions }) => target.key in ruleOptions)?.ruleOptions[target.key];
    try {
      return option === undefined ? value : parseOption(option, value, `rule ${target.key}`);
    } catch {
      // A rules file may allow it. If not, its cell says why.
      return value;
    }
  }
  if (target.kind === 'param') return /^[-+.\d]/.test(String(value)) && Number.isFinite(+value) ? +value : value;
  if (target.kind !== 'plain') return value;
  if (target.key === 'game') return isGamePath(String(value)) ? value : findGame(String(value)).name;
  if (target.key === 'handicap') return parseHandicap(String(value)).join();
  const isCount = ['players', 'games', 'max_turns'].includes(target.key);
  return isCount ? parseCount(String(value), target.key, 1, LIMITS.games) : value;
}

function shownValue(setting: Setting): Value {
  if (setting.kind === 'precision') return setting.value.within;
  if (setting.kind === 'entrant') return setting.value.map((spec) => spec.label ?? formatSpec(spec)).join(' vs ');
  return setting.part.check(() => spell(setting, setting.value));
}

function readRange(part: Part): number[] {
  const fields = parseFields(part, RANGE_KEYS);
  const [from, to, step] = RANGE_KEYS.map((key) => {
    const field = fields[key];
    if (field !== undefined) return field.check(() => parseNumber(field.text(), key));
    return key === 'step' ? 1 : part.fail('a range needs "from" and "to", such as { from: 2, to: 8, step: 2 }');
  });
  // The allowance keeps the last value of 0 to 0.3 in steps of 0.1.
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  if (fields.step === undefined && Math.abs(to - from - Math.round(to - from)) > 1e-9) {
    const example = Number(((to - from) / 5).toPrecision(6));
    part.fail(`steps of 1 do not lead from ${from} to ${to}; add a "step", such as step: ${example}`);
  }
  if (count === 1 && from !== to) part.fail(`a step of ${step} goes past ${to} at once; give a smaller "step"`);
  if (!(count >= 1) || step === 0) part.fail(`steps of ${step} never lead from ${from} to ${to}; change the step`);
  if (count > LIMITS.cells) part.fail(`the range has over ${grouped(LIMITS.cells)} values; take larger steps`);
  const digits = Math.min(100, Math.max(0, 9 - Math.floor(Math.log10(Math.abs(step)))));
  return Array.from({ length: count }, (_, i) => Number((from + i * step).toFixed(digits)) + 0);
}

function isRange(part: Part): boolean {
  return part.kind === 'map' && part.entries().some(([key]) => findName(key, RANGE_KEYS) !== undefined);
}

function readLevels(target: Target, part: Part): Level[] {
  const settings: Setting[] =
    'key' in target && part.kind === 'map'
      ? readRange(part).map((value) => ({ ...target, part, value }))
      : part.items().map((item) => readSetting(target, item));
  return settings.map((setting) => ({ value: shownValue(setting), settings: [setting] }));
}

function readCases(key: string, part: Part, cases: Part): FileAxis {
  parseFields(part, ['cases']);
  const name = snakeCase(key);
  if (name === '' || isResultColumn(name)) part.fail(`results.csv cannot have a column ${quote(key)}; rename the axis`);
  const levels = cases.entries().map(([value, settings]) => ({ value, settings: readSettings(settings.entries()) }));
  return { key, name, target: null, levels, part };
}

function readAxis(key: string, part: Part): FileAxis[] {
  const cases = part.kind === 'map' ? part.entries().find(([inner]) => foldName(inner) === 'cases') : undefined;
  if (cases !== undefined) return [readCases(key, part, cases[1])];
  const advice = ' A parameter is "params.NAME" or "entrant1.NAME", and an axis of your own needs "cases:".';
  const target = findTarget(key) ?? refuseKey(key, part, advice);
  if (isGroup(target, part)) {
    if (isRange(part)) part.fail(`name what the range is for, as in ${quote(`${key}.NAME`)}`);
    return part
      .entries()
      .flatMap(([inner, values]) => (inner.trim() ? readAxis(`${key}.${inner}`, values) : refuseKey(inner, values)));
  }
  return [{ key, name: columnOf(target), target, levels: readLevels(target, part), part }];
}

export function readAxes(part: Part | undefined): FileAxis[] {
  const axes: FileAxis[] = [];
  let cells = 1;
  for (const [key, values] of part?.entries() ?? []) {
    for (const axis of readAxis(key, values)) {
      const twin = axes.find(({ name }) => name === axis.name);
      if (twin)
        axis.part.fail(`line ${twin.part.line} also makes the column ${quote(axis.name)}; keep one, or use cases`);
      if (axis.levels.length === 0) axis.part.fail('the axis has no values; give it some, or remove it');
      const seen = new Set<string>();
      for (const { value } of axis.levels) {
        if (seen.has(String(value))) axis.part.fail(`${quote(value)} is listed twice; keep one`);
        seen.add(String(value));
      }
      cells *= axis.levels.length;
      if (cells > LIMITS.cells) {
        axis.part.fail(
          `the axes so far make ${grouped(cells)} cells, and the limit is ${grouped(LIMITS.cells)}; split the experiment`,
        );
      }
      axes.push(axis);
    }
  }
  return axes;
}

/** A cell is left out when, on each axis named here by its place, it has one of these levels. */
export type Exclusion = readonly (readonly [axis: number, levels: ReadonlySet<Level>])[];

function findLevel({ target, levels, name }: FileAxis, part: Part): Level {
  const typed = String(part.check(() => (target === null ? part.value() : spell(target, part.value()))));
  const values = levels.map(({ value }) => String(value));
  const found = values.includes(typed) || Number.isNaN(+typed) ? findName(typed, values) : undefined;
  if (found === undefined)
    part.fail(`the axis ${name} has no value ${quote(typed)}; it has ${quote(values.join(', '))}`);
  return levels[values.indexOf(found)];
}

export function readExclusions(part: Part | undefined, axes: readonly FileAxis[]): Exclusion[] {
  if (part === undefined || part.kind === 'empty') return [];
  const names = [...axes.map(({ key }) => key), ...axes.map(({ name }) => name)];
  return part.items().map((item) => {
    if (item.entries().length === 0) item.fail('name an axis and its values, such as { game: easy-snap }');
    return item.entries().map(([key, values]) => {
      const known = [...new Set(names)];
      const at = names.indexOf(values.check(() => pickName(key, known, 'axis'))) % axes.length;
      return [at, new Set(values.items().map((value) => findLevel(axes[at], value)))] as const;
    });
  });
}
