/**
 * Relates what an earlier release stored to what this one would store for the same games.
 *
 * A later release may add fields to a table: a rule or a parameter whose default changes nothing, or a detail of a
 * file's identity. Games and built-in strategies have versions of their own, which say when play itself has changed.
 * The tallies of 0.1.0 and 0.2.0 have no scores, and a rules file had one proof fewer.
 */

import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../base/errors.js';
import { GAMES } from '../games/index.js';
import type { Entrant } from '../play/entrant.js';
import { pointsPerGame } from '../play/score.js';
import type { Table } from '../play/table.js';
import type { Tally } from '../play/tally.js';
import { countOf } from '../play/tally.js';
import { type FileRef, isFileRef, isUnchanged } from '../plugins/file-refs.js';
import { summariseGame } from '../plugins/load-game.js';
import type { Manifest } from './manifest.js';

export type Fields = Record<string, unknown>;

/** The version of every game and built-in strategy in snaplab 0.1.0, which did not record them. */
const FIRST_VERSION = 1;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

function isEntrant(value: unknown): value is Entrant {
  return isFields(value) && isFields(value.params) && isFields(value.files) && Array.isArray(value.changed);
}

/** Whether two references are to the same file, though an earlier release hashed it in another way or with less. */
function isSameFile(old: FileRef, later: FileRef): boolean {
  if (old.sha256 === later.sha256) return true;
  const isCovered = (old.imports ?? []).every((file) => later.imports?.includes(file));
  return isCovered && isUnchanged(later) && isUnchanged({ ...old, path: later.path });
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
  const { rules } = later;
  if (isFileRef(stored) && isFileRef(later) && isSameFile(stored, later)) {
    const hasMoreProofs = Array.isArray(fields.endings) && (later.endings as unknown[])?.length > fields.endings.length;
    return { ...fields, sha256: later.sha256, ...(hasMoreProofs && { endings: later.endings }) } as Data;
  }
  if (isEntrant(stored) && isEntrant(later)) {
    if ('version' in later) fields.version ??= FIRST_VERSION;
    fields.params = withMissing(stored.params, later.params, (key) => !later.changed.includes(key));
    // 0.1.0 did not find a used file beside its module.
    const isLegacy = stored.module !== null && stored.module?.imports === undefined;
    fields.files = withMissing(fields.files as Fields, later.files, () => isLegacy);
  }
  if (isFields(stored.rules) && isFields(rules)) {
    const declared = GAMES.find(({ name }) => name === stored.game)?.ruleOptions ?? {};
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
export function createDowngrade(manifest: Manifest): (table: Table) => Table {
  const numbersTwins = !/^0\.[12]\./.test(manifest.snaplab_version);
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
  const gameFiles = findAll(manifest, isSetup).flatMap(({ game_file }) => game_file ?? []);
  const asStored = <Ref extends FileRef>(ref: Ref, stored: readonly (Ref | null | undefined)[]): Ref => {
    const alike = stored.filter((old): old is Ref => Boolean(old) && isSameFile(old as Ref, ref));
    const twins = [...new Map(alike.map((old) => [old.path, old])).values()];
    if (twins.length === 0) return ref;
    // 0.1.0 gave one key to equal texts at two paths, so it cannot be told whose tallies those are.
    if (twins.length > 1 && twins[0].imports === undefined) return ref;
    const old = twins.find(({ path }) => path === ref.path) ?? twins[ref.twin ?? 0];
    if (old === undefined) return ref;
    const { twin, path_matters: _, ...current } = ref;
    const { path, sha256, imports, path_matters } = old;
    const place = { path, sha256, imports, ...(path_matters && { path_matters }) };
    return { ...place, ...current, ...place, ...(numbersTwins && twin && { twin }) } as Ref;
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
      game_file: table.game_file && asStored(table.game_file, gameFiles),
      game_version: storedVersion(table.game_version, model.game_version),
      rules: inShapeOf(model.rules, table.rules),
      entrants: table.entrants.map(downgradeEntrant),
      observer: table.observer && asStored(table.observer, observers),
    };
  };
}

/**
 * Whether a player can be out of a game that nobody wins. A rules file may drop anybody at any time. Of the built-in
 * games only races drop players, and the last one in wins.
 */
export function mayLeaveUnwonGames(table: Table): boolean {
  const { isVariant, strategies } = summariseGame(table);
  return isVariant || (strategies?.family === 'snap' && table.players > 2);
}

/**
 * If everybody shares each unwon game, an entrant scores w + u / players in a unit where it wins w games and nobody
 * wins u. The square of that needs the sum of w times u, which the counts give only in some cases.
 */
function deriveScores(table: Table, { games, units, counts }: Tally): Tally['scores'] {
  const [unit, players] = [BigInt(games / units), BigInt(table.players)];
  const sums = (key: string): bigint[] => counts[key].map(BigInt);
  const [won, wonSquares] = sums('outcome:win');
  const unwon = BigInt(games) - won;
  if (unwon > 0n && (mayLeaveUnwonGames(table) || unit > 2n)) return undefined;
  const unwonSquares = BigInt(games) * unit - 2n * unit * won + wonSquares;
  const share = BigInt(pointsPerGame(table.players)) / players;
  return table.entrants.map((_, i) => {
    const [wins, winSquares] = sums(`entrant:${i + 1}`);
    // In a unit of two games, u is 2 less the wins of both entrants.
    const winsByUnwon = unit === 2n ? 2n * wins - (wonSquares + winSquares - sums(`entrant:${2 - i}`)[1]) / 2n : 0n;
    const squares = players ** 2n * winSquares + 2n * players * winsByUnwon + unwonSquares;
    return [String(share * (players * wins + unwon)), String(share ** 2n * squares)];
  });
}

/** Null if a proof that the tally lacks might have held in one of its games. */
function addNewProofs(table: Table, tally: Tally, canPlay: boolean): Tally | null {
  const keys = summariseGame(table).endings.map(({ reason }) => `ending:${reason}`);
  if (keys.every((key) => key in tally.counts)) return tally;
  if (canPlay && countOf(tally, 'unfinished') > 0) return null;
  return { ...tally, counts: { ...Object.fromEntries(keys.map((key) => [key, [0, 0]])), ...tally.counts } };
}

/**
 * A stored tally as this release would have made it, or null if its games must be played again for that. Where they
 * cannot be, as in a merge, it goes without scores, and its games end as they were proved to then.
 */
export function upgradeTally(table: Table, stored: Tally, canPlay: boolean): Tally | null {
  const tally = addNewProofs(table, stored, canPlay);
  if (tally === null) return null;
  if (tally.scores !== undefined) return tally;
  const scores = deriveScores(table, tally);
  if (scores !== undefined) return { ...tally, scores };
  if (canPlay) return null;
  if (tally.turns.n === countOf(tally, 'outcome:win') + countOf(tally, 'outcome:draw')) return tally;
  throw new InputError(
    'an earlier snaplab miscounted the games of a shard, as its rules have so many endings; repeat each shard with --resume',
  );
}
