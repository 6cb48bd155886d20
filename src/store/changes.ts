/** Says in words how two manifests differ. */

import { basename } from 'node:path';
import { grouped, listOf, printable, quote } from '../base/text.js';
import { identify, isFileRef } from '../plugins/file-refs.js';
import type { Manifest } from './manifest.js';
import { upgrade } from './upgrade.js';

/** These decide no result. */
const DERIVED = ['command', 'files', 'snaplab_version'];
/** An entrant's fields that move with its strategy and parameters, and so are named only when nothing else is. */
const DERIVED_FROM_SPEC = /^(entrant \d+ (label|changed|traits)|game_file changed)\b/;
const MAX_NAMED = 3;
const DEEPEST = 32;

type Fields = Record<string, unknown>;

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

function show(value: unknown): string {
  if (value === undefined || value === null) return 'none';
  if (Array.isArray(value) && value.length > 0 && value.length <= 16 && value.every(Number.isInteger))
    return value.join();
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (isFields(value)) return typeof value.path === 'string' ? quote(basename(value.path)) : 'given';
  return typeof value === 'string' ? quote(value) : typeof value === 'number' ? grouped(value) : String(value);
}

/** ["entrants", 0, "params", "mu"] as "entrant 1 param mu". */
function nameOf(path: readonly (string | number)[]): string {
  const word = (step: string | number, i: number): string =>
    typeof step === 'number' ? String(step + 1) : i < path.length - 1 ? step.replace(/(?<=t|le|m|ll|er)s$/, '') : step;
  return printable(path.map(word).join(' ').slice(0, 100));
}

function* differences(was: unknown, now: unknown, path: readonly (string | number)[]): Generator<string> {
  const isAlike = isFields(was) && isFields(now) && Array.isArray(was) === Array.isArray(now);
  if (!isAlike || path.length > DEEPEST || (Array.isArray(was) && was.length !== now.length)) {
    if (was !== now) yield `${nameOf(path)} was ${show(was)} and is now ${show(now)}`;
    return;
  }
  if (isFileRef(was) && isFileRef(now) && was.sha256 !== now.sha256) {
    yield `the file ${quote(now.path)}${now.imports?.length ? ', or one that it imports,' : ''} has different contents`;
    return;
  }
  if (isFileRef(was) && isFileRef(now) && (was.path_matters || now.path_matters) && was.path !== now.path) {
    yield `${quote(was.path)} is now ${quote(now.path)}, and may read other files there (if it names them in "uses", it can move)`;
    return;
  }
  const [before, after] = [was, now].map((fields) => Object.keys(isFileRef(fields) ? identify(fields) : fields));
  for (const key of new Set([...after, ...before])) {
    yield* differences(was[key], now[key], [...path, Array.isArray(was) ? Number(key) : key]);
  }
  const isReordered = before.length === after.length && before.some((key, i) => key !== after[i] && key in now);
  // Parameters are written out in their declared order.
  if (isReordered && path.at(-1) === 'params') yield `the order of ${nameOf(path)} has changed`;
}

/** What differs, as a clause for an error, or null if nothing does. Top-level fields in `ignored` do not count. */
export function changesBetween(was: Manifest, now: Manifest, ignored: readonly string[] = []): string | null {
  // Another command or game changes most other fields too.
  const lead = ['kind', 'game'].find((key) => was[key] !== now[key]);
  const matters = (key: string): boolean => (lead ? key === lead : !DERIVED.includes(key) && !ignored.includes(key));
  const kept = (manifest: Manifest): Fields => Object.fromEntries(Object.entries(manifest).filter(([k]) => matters(k)));
  // Among shards, either may be from the earlier release.
  const upgraded = upgrade(was, now);
  const all = [...new Set(differences(kept(upgraded), kept(upgrade(now, upgraded)), []))];
  const causes = all.filter((change) => !DERIVED_FROM_SPEC.test(change));
  const named = causes.length > 0 ? causes : all;
  if (named.length === 0) return null;
  const rest = named.length > MAX_NAMED ? [`${grouped(named.length - MAX_NAMED)} more`] : [];
  return listOf([...named.slice(0, MAX_NAMED), ...rest]);
}
