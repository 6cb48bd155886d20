/** Reads an experiment file as far as it can be read without making its tables. */
import { dirname, resolve } from 'node:path';
import { stringify } from 'yaml';
import { InputError } from '../../base/errors.js';
import { readText } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { findName, offerNames, similarName } from '../../base/names.js';
import { quote } from '../../base/text.js';
import { type Exclusion, type FileAxis, readAxes, readExclusions } from './axes.js';
import { nameEntries, type Part, readDocument } from './document.js';
import { HEAD } from './schema.js';
import { findTarget, readSettings, type Setting, TABLE_KEYS } from './settings.js';

const TOP_KEYS = ['$schema', ...Object.keys(HEAD), 'table', 'axes', 'exclude'];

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

export function readExperimentFile({ text, name }: Source): ExperimentFile {
  const root = readDocument(text, name);
  if (root.kind !== 'map') root.fail('an experiment needs a "table:" or "axes:"; docs/experiments.md has an example');
  const entries = root.entries();
  const others = entries.filter(([key]) => findName(key, TOP_KEYS) === undefined);
  const top = nameEntries(
    entries.filter(([key]) => findName(key, TOP_KEYS) !== undefined),
    TOP_KEYS,
  );
  top.get('format')?.read(HEAD.format);
  top.get('format_version')?.read(HEAD.format_version);
  // The table's keys may also stand at the top, where `games` and `seed` read naturally.
  for (const [typed, part] of others.filter(([key]) => findTarget(key) === undefined)) {
    const known = [...TOP_KEYS.slice(1), ...TABLE_KEYS.filter((key) => key !== 'field' && key !== 'params')];
    part.fail(`unknown key ${quote(typed)}; ${offerNames(similarName(typed, known), known)}`);
  }
  const [title, description] = (['title', 'description'] as const).map((key) =>
    top.get(key)?.kind === 'empty' ? '' : (top.get(key)?.read(HEAD[key]) ?? ''),
  );
  const base = readSettings([...(top.get('table')?.entries() ?? []), ...others]);
  const axes = readAxes(top.get('axes'));
  return { title, description, base, axes, exclusions: readExclusions(top.get('exclude'), axes), root };
}
