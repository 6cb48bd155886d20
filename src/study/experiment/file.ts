/** Reads an experiment file as far as it can be read without making its tables. */
import { dirname, resolve } from 'node:path';
import { stringify } from 'yaml';
import { InputError } from '../../base/errors.js';
import { readText } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { findName, offerNames, similarName } from '../../base/names.js';
import { parseCount } from '../../base/numbers.js';
import type { Format } from '../../base/stored.js';
import { quote } from '../../base/text.js';
import { type Exclusion, type FileAxis, readAxes, readExclusions } from './axes.js';
import { type Part, readDocument } from './document.js';
import { findTarget, PLAIN_KEYS, readSettings, type Setting } from './settings.js';

export const EXPERIMENT_FORMAT: Format = { format: 'snaplab-experiment', format_version: 1 };
const TOP_KEYS = ['$schema', 'format', 'format_version', 'title', 'description', 'table', 'axes', 'exclude'] as const;

/** The path of an experiment file, or what such a file would hold. */
export type ExperimentInput = string | Readonly<Record<string, unknown>>;

export interface Source {
  readonly text: string;
  /** Names it in errors. */
  readonly name: string;
  /** Where its relative paths start. */
  readonly folder: string;
}

export interface ExperimentFile {
  readonly title: string;
  readonly description: string;
  readonly base: readonly Setting[];
  readonly axes: readonly FileAxis[];
  readonly exclusions: readonly Exclusion[];
  readonly root: Part;
}

function toYaml(input: object): string {
  try {
    return stringify(input);
  } catch {
    throw new InputError('the experiment must be plain data, as in a file; name a strategy or an observer by its path');
  }
}

export function readSource(input: ExperimentInput): Source {
  if (typeof input !== 'string') return { text: toYaml(input), name: 'the experiment, as YAML,', folder: resolve() };
  const text = readText(input, 'experiment file', LIMITS.experimentBytes);
  return { text, name: quote(input), folder: dirname(resolve(input)) };
}

function checkFormat(format: Part | undefined, version: Part | undefined): void {
  if (format !== undefined && format.text() !== EXPERIMENT_FORMAT.format) {
    format.fail(`this is a ${quote(format.text())} file, not an experiment; check the path`);
  }
  const newest = EXPERIMENT_FORMAT.format_version;
  if (version !== undefined && version.check(() => parseCount(version.text(), 'the version', 1, 1e5)) > newest) {
    version.fail(
      `the file has format version ${version.text()}, and this snaplab reads up to ${newest}; upgrade snaplab`,
    );
  }
}

export function readExperimentFile({ text, name }: Source): ExperimentFile {
  const root = readDocument(text, name);
  if (root.kind !== 'map') root.fail('an experiment needs a "table:" or "axes:"; docs/experiments.md has an example');
  const top: Partial<Record<(typeof TOP_KEYS)[number], Part>> = {};
  const others: [string, Part][] = [];
  for (const [typed, part] of root.entries()) {
    const key = findName(typed, TOP_KEYS);
    if (key === undefined) others.push([typed, part]);
    else if (top[key] !== undefined) part.fail(`this key is also on line ${top[key].line}; keep one`);
    else top[key] = part;
  }
  checkFormat(top.format, top.format_version);
  // The table's keys may also stand at the top, where `games` and `seed` read naturally.
  for (const [typed, part] of others) {
    if (findTarget(typed) !== undefined) continue;
    const known = [...TOP_KEYS.slice(1), ...PLAIN_KEYS, 'precision', 'rules', 'entrants'];
    part.fail(`unknown key ${quote(typed)}; ${offerNames(similarName(typed, known), known)}`);
  }
  const textOf = (part?: Part): string => (part === undefined || part.kind === 'empty' ? '' : part.text().trim());
  const base = readSettings([...(top.table?.entries() ?? []), ...others]);
  const axes = readAxes(top.axes);
  const exclusions = readExclusions(top.exclude, axes);
  return { title: textOf(top.title), description: textOf(top.description), base, axes, exclusions, root };
}
