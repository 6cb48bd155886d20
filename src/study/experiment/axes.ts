/** Reads the axes of an experiment file, and the cells to leave out. */

import { LIMITS } from '../../base/limits.js';
import { findName, pickName } from '../../base/names.js';
import { parseOption, type Value } from '../../base/options.js';
import { grouped, quote } from '../../base/text.js';
import { GAMES } from '../../games/index.js';
import { formatSpec } from '../../plugins/spec.js';
import { isResultColumn, snakeCase } from './columns.js';
import { type Entry, nameEntries, type Part } from './document.js';
import { asNumber, range } from './schema.js';
import { findTarget, openGroup, readSetting, readSettings, refuseKey, type Setting, type Target } from './settings.js';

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

function columnOf({ kind, key, name, who }: Target): string {
  if (key === 'games') return 'games_asked';
  const column = snakeCase(who === 'all' ? name : key.replace(/^entrant/, 'entrant_'));
  return key.includes('.') && isResultColumn(column) ? `${kind}_${column}` : column;
}

/** A value in its usual spelling, so that `1k` and `1000`, or `Shuffled` and `shuffled`, show alike. */
function shownValue(setting: Setting): Value {
  if (setting.kind === 'precision') return setting.value.within;
  if (setting.kind === 'entrant') return setting.value.map((spec) => spec.label ?? formatSpec(spec)).join(' vs ');
  const { kind, name, value } = setting;
  if (kind !== 'rule') return kind === 'param' ? asNumber(value) : value;
  const option = GAMES.find(({ ruleOptions }) => name in ruleOptions)?.ruleOptions[name];
  try {
    return option === undefined ? value : parseOption(option, value, name);
  } catch {
    // A rules file may allow it. If not, its cell says why.
    return value;
  }
}

function readRange(part: Part): number[] {
  const fields = part.readFields(range);
  const { from = 0, to = 0, step = 1 } = fields;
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

function hasKey(part: Part, keys: readonly string[]): boolean {
  return part.kind === 'map' && part.entries().some(([key]) => findName(key, keys) !== undefined);
}

function readCases([key, part]: Entry): FileAxis {
  const cases = nameEntries(part.entries(), ['cases']).get('cases') as Part;
  const name = snakeCase(key);
  if (name === '' || isResultColumn(name)) part.fail(`results.csv cannot have a column ${quote(key)}; rename the axis`);
  const levels = cases.entries().map(([value, settings]) => ({ value, settings: readSettings(settings.entries()) }));
  return { key, name, target: null, levels, part };
}

function readAxis(entry: Entry): FileAxis[] {
  const [key, part] = entry;
  if (hasKey(part, ['cases'])) return [readCases(entry)];
  const advice = '. A parameter is "params.NAME" or "entrant1.NAME", and an axis of your own needs "cases:".';
  const target = findTarget(key) ?? refuseKey(entry, advice);
  const group = openGroup(target, entry);
  if (group && hasKey(part, Object.keys(range.shape))) {
    part.fail(`name what the range is for, as in ${quote(`${key}.NAME`)}`);
  }
  if (group) return group.flatMap(readAxis);
  const settings =
    part.kind === 'map' && target.kind !== 'precision'
      ? readRange(part).map((value) => readSetting(target, part, value))
      : part.items().map((item) => readSetting(target, item));
  const levels = settings.map((setting) => ({ value: shownValue(setting), settings: [setting] }));
  return [{ key, name: columnOf(target), target, levels, part }];
}

export function readAxes(part: Part | undefined): FileAxis[] {
  const axes: FileAxis[] = [];
  let cells = 1;
  for (const entry of part?.entries() ?? []) {
    for (const axis of readAxis(entry)) {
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
  const isSpelt = target !== null && target.kind !== 'entrant' && target.kind !== 'precision';
  const typed = String(isSpelt ? shownValue(readSetting(target, part, part.value())) : part.value());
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
