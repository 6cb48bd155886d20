/** Says in words how two manifests differ. */

import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { grouped, listOf, printable, quote } from '../base/text.js';
import { fingerprintsAgree } from '../play/fingerprint.js';
import { isFileRef } from '../plugins/file-refs.js';
import type { Fingerprint, Manifest } from './manifest.js';
import { type Fields, isFields, upgrade } from './migrations.js';

/** These follow from the rest. */
const DERIVED = ['command', 'files', 'file_hashes', 'fingerprints', 'snaplab_version'];
/** An entrant's fields that move with its strategy and parameters, and so are named only when nothing else is. */
const DERIVED_FROM_SPEC = /^(entrant \d+ (label|changed|traits)|game_file changed)\b/;
/** The fields of a file's reference that may differ between machines. */
const PLACE_FIELDS = ['path', 'imports', 'path_matters'];
const MAX_NAMED = 3;
const DEEPEST = 32;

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

function firstFew(items: readonly string[]): string[] {
  return [
    ...items.slice(0, MAX_NAMED),
    ...(items.length > MAX_NAMED ? [`${grouped(items.length - MAX_NAMED)} more`] : []),
  ];
}

function* differences(was: unknown, now: unknown, path: readonly (string | number)[]): Generator<string> {
  const isAlike = isFields(was) && isFields(now) && Array.isArray(was) === Array.isArray(now);
  if (!isAlike || path.length > DEEPEST || (Array.isArray(was) && was.length !== now.length)) {
    if (was !== now) yield `${nameOf(path)} was ${show(was)} and is now ${show(now)}`;
    return;
  }
  if (isFileRef(was) && isFileRef(now) && was.sha256 !== now.sha256) {
    const others = now.imports?.length ? `, or one that it loads (${listOf(firstFew(now.imports), 'or')}),` : '';
    yield `the file ${quote(now.path)}${printable(others)} has different contents`;
    return;
  }
  // 0.2.0 hashed no data files, so its work goes on with a module that has moved, but not with a second copy.
  if (isFileRef(was) && isFileRef(now) && was.path_matters && was.path !== now.path && existsSync(was.path)) {
    yield `${quote(was.path)} is now ${quote(now.path)}, and may read other files there`;
    return;
  }
  const [before, after] = [was, now].map((fields) =>
    Object.keys(fields).filter((key) => !isFileRef(fields) || !PLACE_FIELDS.includes(key)),
  );
  for (const key of new Set([...after, ...before])) {
    yield* differences(was[key], now[key], [...path, Array.isArray(was) ? Number(key) : key]);
  }
  const isReordered = before.length === after.length && before.some((key, i) => key !== after[i] && key in now);
  // Parameters are written out in their declared order.
  if (isReordered && path.at(-1) === 'params') yield `the order of ${nameOf(path)} has changed`;
}

/** Whose games go differently, as a clause for an error, or null. Work that was stored without fingerprints passes. */
export function findChangedPlay(was: readonly Fingerprint[] = [], now: readonly Fingerprint[] = []): string | null {
  const changed = now.find(({ hash }, at) => !fingerprintsAgree(hash, was[at]?.hash ?? ''));
  if (changed === undefined) return null;
  return `the first games go differently, so something that ${listOf(changed.of.map(quote), 'or')} reads or imports has changed`;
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
  return named.length > 0 ? listOf(firstFew(named)) : findChangedPlay(was.fingerprints, now.fingerprints);
}
