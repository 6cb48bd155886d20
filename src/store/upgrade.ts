/**
 * Relates what an earlier release stored to what this one would store for the same games.
 *
 * A later release may add fields to a table: a rule or a parameter whose default changes nothing, or a detail of a
 * file's identity. Games and built-in strategies have versions of their own, which say when play itself has changed.
 */
import { isDeepStrictEqual } from 'node:util';
import { GAMES } from '../games/index.js';
import type { Entrant } from '../play/entrant.js';
import type { Table } from '../play/table.js';
import { type FileRef, isFileRef, isUnchanged } from '../plugins/file-refs.js';

type Fields = Record<string, unknown>;

/** The version of every game and built-in strategy in snaplab 0.1.0, which did not record them. */
const FIRST_VERSION = 1;

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

function isEntrant(value: unknown): value is Entrant {
  return isFields(value) && isFields(value.params) && isFields(value.files) && Array.isArray(value.changed);
}

/** Whether a reference from 0.1.0, which hashed files in another way, is to the same file as a later one. */
function isSameFile(old: FileRef, later: FileRef): boolean {
  if (old.imports !== undefined || old.path_matters || (later.path_matters && old.path !== later.path)) return false;
  return old.sha256 === later.sha256 || (isUnchanged(later) && isUnchanged({ path: later.path, sha256: old.sha256 }));
}

function withMissing(stored: object, defaults: object, isNeutral: (key: string) => boolean): Fields {
  const shared = Object.keys(defaults).filter((key) => key in stored);
  const keys = Object.keys(defaults).filter((key) => key in stored || isNeutral(key));
  const all: Fields = { ...defaults, ...stored };
  // With nothing to add, the stored order stands.
  return keys.length === shared.length
    ? { ...stored }
    : { ...Object.fromEntries(keys.map((key) => [key, all[key]])), ...stored };
}

/** Stored data, with each field that only `later` has filled in with what the earlier release played. */
export function upgrade<Data>(stored: Data, later: unknown, depth = 0): Data {
  if (!isFields(stored) || !isFields(later) || depth > 8) return stored;
  if (Array.isArray(stored)) return stored.map((item, i) => upgrade(item, later[i], depth + 1)) as Data;
  const fields: Fields = Object.fromEntries(
    Object.entries(stored).map(([key, value]) => [key, upgrade(value, later[key], depth + 1)]),
  );
  if (isFileRef(stored) && isFileRef(later) && isSameFile(stored, later)) {
    const { sha256, path_matters } = later;
    return { ...fields, sha256, ...(path_matters && { path_matters }) } as Data;
  }
  if (isEntrant(stored) && isEntrant(later)) {
    if ('version' in later) fields.version ??= FIRST_VERSION;
    fields.params = withMissing(stored.params, later.params, (key) => !later.changed.includes(key));
    // 0.1.0 did not find a used file beside its module.
    const isLegacy = stored.module !== null && stored.module?.imports === undefined;
    fields.files = withMissing(fields.files as Fields, later.files, () => isLegacy);
  }
  const { rules } = later;
  if (isFields(stored.rules) && isFields(rules)) {
    const declared = GAMES.find(({ name }) => name === stored.game)?.rules ?? {};
    if ('game_version' in later) fields.game_version ??= FIRST_VERSION;
    fields.rules = withMissing(stored.rules, rules, (key) => declared[key]?.default === rules[key]);
  }
  return fields as Data;
}

function findAll<Found>(data: unknown, matches: (value: unknown) => value is Found, depth = 0): Found[] {
  if (!isFields(data) || depth > 8) return [];
  return matches(data) ? [data] : Object.values(data).flatMap((value) => findAll(value, matches, depth + 1));
}

/** A release that recorded no versions played the first one. Any other version keeps a key of its own. */
function storedVersion(version: number | undefined, recorded: number | undefined): number | undefined {
  return recorded === undefined && version === FIRST_VERSION ? undefined : version;
}

/** `values` with the keys of `model`, in its order. */
function inShapeOf<Shape extends object>(model: Shape, values: Shape): Shape {
  return Object.fromEntries(Object.keys(model).map((key) => [key, values[key as keyof Shape]])) as Shape;
}

/**
 * Returns the function that writes a table as the release behind `manifest` did, which gives the key of its stored
 * tallies. The table may be one that a study derives, such as a line-up of a tournament.
 */
export function createDowngrade(manifest: object): (table: Table) => Table {
  const [setups, entrants] = [new Map<string, Table>(), new Map<string, Entrant[]>()];
  const isSetup = (value: unknown): value is Table => isFields(value) && isFields(value.rules) && 'max_turns' in value;
  for (const setup of findAll(manifest, isSetup)) setups.set(setup.game, setup);
  for (const entrant of findAll(manifest, isEntrant)) {
    const { strategy, module, files } = entrant;
    const namesakes = entrants.get(strategy) ?? [];
    const isAlike = (other: Entrant): boolean => isDeepStrictEqual([other.module, other.files], [module, files]);
    if (!namesakes.some(isAlike)) entrants.set(strategy, [...namesakes, entrant]);
  }
  const observers = findAll(manifest, isSetup).flatMap(({ observer }) => observer ?? []);
  const asStored = <Ref extends FileRef>(ref: Ref, stored: readonly (Ref | null | undefined)[]): Ref => {
    const same = stored.find((old) => old?.path === ref.path && isSameFile(old, ref));
    const found = same ?? stored.find((old) => old && isSameFile(old, ref));
    // 0.1.0 gave one key to equal texts at two paths, so it cannot be told whose tallies those are.
    const hasTwin = stored.some((old) => old?.sha256 === found?.sha256 && old?.path !== found?.path);
    return found && !hasTwin ? found : ref;
  };

  const downgradeEntrant = (entrant: Entrant): Entrant => {
    const namesakes = entrants.get(entrant.strategy) ?? [];
    const module =
      entrant.module &&
      asStored(
        entrant.module,
        namesakes.map(({ module }) => module),
      );
    const model = namesakes.find((old) => old.module?.sha256 === module?.sha256);
    if (model === undefined || entrant.changed.some((key) => !(key in model.params))) return entrant;
    const isLegacy = module !== null && module.imports === undefined;
    const files = Object.entries(entrant.files)
      .filter(([key]) => !isLegacy || namesakes.some((old) => key in old.files))
      .map(([key, file]) => [
        key,
        asStored(
          file,
          namesakes.map((old) => old.files[key]),
        ),
      ]);
    const params = inShapeOf(model.params, entrant.params);
    const version = storedVersion(entrant.version, model.version);
    return { ...entrant, version, module, params, files: Object.fromEntries(files) };
  };

  return (table) => {
    const model = setups.get(table.game);
    if (model === undefined) return table;
    return {
      ...table,
      game_version: storedVersion(table.game_version, model.game_version),
      rules: inShapeOf(model.rules, table.rules),
      entrants: table.entrants.map(downgradeEntrant),
      observer: table.observer && asStored(table.observer, observers),
    };
  };
}
