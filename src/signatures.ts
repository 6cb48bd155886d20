/** What each library call takes. An option that is in a call's interface but not in its schema fails the type check. */

import { fileURLToPath } from 'node:url';
import { isRecord, parseArguments, type Schema, type Signature, type ValueType } from './base/arguments.js';
import type { FitChoices } from './fit/fit-file.js';
import type { ReportOptions } from './report/html/report.js';
import type { BaselineOptions } from './study/baseline/baseline.js';
import type { CheckOptions } from './study/baseline/check.js';
import type { ContractOptions } from './study/check-strategy.js';
import type { CompareOptions } from './study/compare/compare.js';
import type { DiffOptions } from './study/diff/diff.js';
import type { EnvironmentOptions } from './study/environment.js';
import type { ExperimentOptions } from './study/experiment/experiment.js';
import type { MergeOptions } from './study/merge.js';
import type { ReplayOptions } from './study/replay/replay.js';
import type { RunOptions } from './study/run.js';
import type { SearchOptions } from './study/search/search.js';
import type { SolveOptions } from './study/solve.js';
import type { StudyOptions } from './study/study.js';
import type { TableInput } from './study/table/resolve-table.js';
import type { TournamentOptions } from './study/tournament/tournament.js';
import type { TuneOptions } from './study/tune/tune.js';
import type { VerifyOptions } from './study/verify.js';
import type { GuardOptions, RunnerOptions } from './workers/limits.js';

function matching(expected: string, test: (value: unknown) => boolean): ValueType {
  return { expected, parse: (value) => (test(value) ? value : undefined) };
}

function oneOf(expected: string, ...types: ValueType[]): ValueType {
  return { expected, parse: (value) => types.map(({ parse }) => parse(value)).find((parsed) => parsed !== undefined) };
}

/** One item alone counts as a list of one. */
function list(item: ValueType, expected: string): ValueType {
  const parse = (value: unknown): unknown => {
    const items = Array.from(Array.isArray(value) ? value : [value], (each) => item.parse(each));
    return items.includes(undefined) ? undefined : items;
  };
  return { expected, parse };
}

const isScalar = (value: unknown): boolean => ['string', 'number', 'bigint'].includes(typeof value);
const BOOLEANS: Record<string, boolean> = { true: true, false: false, 1: true, 0: false, '': false };

const string = matching('text', (value) => typeof value === 'string');
const text: ValueType = { expected: 'text', parse: (value) => (isScalar(value) ? String(value) : undefined) };
const number = oneOf(
  'a number',
  matching('a number', (value) => typeof value === 'number'),
  text,
);
const flag: ValueType = {
  expected: 'true or false',
  parse: (value) => {
    if (typeof value === 'boolean') return value;
    return isScalar(value) && Object.hasOwn(BOOLEANS, String(value)) ? BOOLEANS[String(value)] : undefined;
  },
};
const path: ValueType = {
  expected: 'a path',
  parse: (value) => (value instanceof URL && value.protocol === 'file:' ? fileURLToPath(value) : string.parse(value)),
};
const callback = matching('a function', (value) => typeof value === 'function');
const record = matching('a plain object (for a Map, Object.fromEntries(map))', isRecord);
const signal = matching("an AbortSignal, such as a controller's .signal", (value) => 'aborted' in Object(value));
const seed = matching('text or a number', (value) => isScalar(value) || value === !!value || value instanceof Date);
const rules = oneOf(
  'a plain object such as { tieMs: 10 } (for a Map, Object.fromEntries(map))',
  record,
  list(string, 'KEY=VALUE texts'),
);
const spec = matching(
  'a spec such as "fixed:ms=300" (for a strategy of your own, the path of its module, such as "./bot.ts")',
  (value) =>
    typeof value === 'string' ||
    (isRecord(value) &&
      typeof value.name === 'string' &&
      Array.isArray(value.params) &&
      value.params.every((pair) => Array.isArray(pair) && typeof pair[0] === 'string')),
);
const specs = list(spec, `a list in which each is ${spec.expected}`);
const table = matching(
  'the table that "await resolveTable(options)" gives, or the .table of a result',
  (value) => isRecord(value) && 'max_turns' in value && Array.isArray(value.entrants) && value.entrants.every(isRecord),
);
const experiment = oneOf('the path of an experiment file, or an object with what it would hold', path, record);
const baseline = oneOf(
  'the path of a baseline, or what "await recordBaseline()" gives',
  path,
  matching('a baseline', (value) => isRecord(value) && isRecord(value.experiment) && Array.isArray(value.cells)),
);

const game = oneOf('the name of a game, or the path of a rules file', path, text);

const GUARD: Schema<GuardOptions> = { strategyTimeout: number, memoryLimit: number, signal };
const TABLE: Schema<TableInput> = {
  ...GUARD,
  game,
  entrants: specs,
  players: { ...number, expected: 'the number of seats (strategies go in "entrants")' },
  rules,
  seed,
  seats: text,
  maxTurns: number,
  deal: { ...string, expected: 'text such as "A 2 3/3 2 A"' },
  handicap: oneOf('a list such as [40, 12]', text, list(number, 'a list of numbers')),
  observer: { ...path, expected: 'the path of its module' },
  folder: path,
  onWarning: callback,
};
const LAB: Schema<RunnerOptions & GuardOptions> = {
  ...GUARD,
  workers: number,
  queue: { expected: 'a redis:// URL', parse: (value) => (value instanceof URL ? value.href : string.parse(value)) },
  onProgress: callback,
  onWarning: callback,
};
const STUDY: PublicSchema<StudyOptions> = { ...LAB, out: path, force: flag, resume: flag, shard: text };

/** `shards` is set by `merge` alone. */
type PublicSchema<Options> = Schema<Omit<Options, 'shards'>>;

function omit<Shape extends object, Key extends keyof Shape>(shape: Shape, ...keys: Key[]): Omit<Shape, Key> {
  return Object.fromEntries(Object.entries(shape).filter(([key]) => !keys.includes(key as Key))) as Omit<Shape, Key>;
}

const MISTAKES = { player: 'entrants', strategy: 'entrants', strategies: 'entrants', output: 'out', outDir: 'out' };

function takes<Options>(options: PublicSchema<Options>, rest: Omit<Signature, 'options'> = {}): Signature {
  return { ...rest, options, mistakes: { ...MISTAKES, ...rest.mistakes } };
}

const VERIFY = { ...GUARD, game, folder: path };
const CANDIDATES = { ...omit(TABLE, 'observer'), field: specs };
const SEATED = omit(TABLE, 'seats', 'observer');
const TWO_ENTRANTS = "{ entrants: ['fixed', 'adult'] }";
const EXPERIMENT = { ...STUDY, scale: number };
const CHECK = takes<CheckOptions>({ ...LAB, statistical: flag, alpha: number, rules, seed }, { args: { baseline } });

const SIGNATURES = {
  catalogue: { args: { game: { ...string, expected: 'the name of a game, or nothing', optional: true } } },
  resolveTable: takes<TableInput>(TABLE),
  run: takes<RunOptions>({
    ...TABLE,
    ...STUDY,
    games: number,
    perGame: flag,
    decisions: flag,
    observation: number,
    certificates: number,
  }),
  replay: takes<ReplayOptions>(
    { ...GUARD, hands: flag, ask: spec, turns: number, side: text, lineUp: number, folder: path },
    {
      args: {
        table: oneOf(`${table.expected}, or the path of a folder`, table, path),
        index: number,
        onEntry: callback,
      },
    },
  ),
  checkStrategy: takes<ContractOptions>(
    { ...GUARD, game, params: record, deals: number, only: callback, seed, folder: path },
    { args: { strategy: oneOf('a strategy, a spec or the path of a module', path, record) } },
  ),
  verifyFile: takes<VerifyOptions>(VERIFY, { args: { path } }),
  verifyCertificate: takes<VerifyOptions>(VERIFY, {
    args: { certificate: matching('a parsed line of endless.jsonl', isRecord) },
  }),
  solve: takes<SolveOptions>({
    game,
    folder: path,
    strategyTimeout: number,
    players: number,
    rules,
    deal: TABLE.deal,
    handicap: TABLE.handicap,
    race: matching('a list such as [0.7, 0.3]', (value) => Array.isArray(value) && value.every(isScalar)),
    tie: number,
    maxStates: number,
    signal,
    out: path,
    force: flag,
    resume: flag,
  }),
  search: takes<SearchOptions>({
    ...SEATED,
    ...omit(STUDY, 'queue', 'resume', 'shard'),
    goal: text,
    games: number,
    top: number,
  }),
  compare: takes<CompareOptions>(
    { ...CANDIDATES, ...STUDY, games: number, sprt: number, alpha: number, beta: number, perGame: flag },
    { example: TWO_ENTRANTS },
  ),
  tournament: takes<TournamentOptions>(
    { ...SEATED, ...STUDY, games: number, keepGoing: flag },
    { example: TWO_ENTRANTS },
  ),
  tune: takes<TuneOptions>(
    {
      ...CANDIDATES,
      ...STUDY,
      vary: list(string, "a list such as ['mu=200..500']"),
      games: number,
      generations: number,
      checkGames: number,
    },
    { example: "{ entrants: ['ex-gaussian'], vary: ['mu=200..500'] }" },
  ),
  fitFile: takes<FitChoices>(
    {
      column: list(text, "a name, or a list such as ['rt1', 'rt2']"),
      unit: text,
      where: list(string, "a list such as ['block!=practice']"),
      blanks: text,
      lists: text,
      pool: flag,
      models: list(string, "a list such as ['lognormal']"),
      advise: text,
    },
    { args: { path } },
  ),
  experiment: takes<ExperimentOptions>(EXPERIMENT, { args: { experiment }, mistakes: { dryRun: 'planExperiment()' } }),
  planExperiment: takes<ExperimentOptions>(EXPERIMENT, { args: { experiment } }),
  report: takes<ReportOptions>({ force: flag }, { args: { folder: path } }),
  recordBaseline: takes<BaselineOptions>({ ...LAB, out: path, force: flag, scale: number }, { args: { experiment } }),
  checkBaseline: CHECK,
  assertBaseline: CHECK,
  diff: takes<DiffOptions>(
    { ...TABLE, ...STUDY, change: rules, against: game, games: number },
    { example: '{ change: { tieMs: 0 } }' },
  ),
  merge: takes<MergeOptions>(
    { out: path, force: flag, signal, onProgress: callback, onWarning: callback },
    { args: { folders: list(path, 'a list of the folders of the shards') }, example: "{ out: 'results/whole' }" },
  ),
  openEnvironment: takes<EnvironmentOptions>({
    ...omit(CANDIDATES, 'entrants'),
    tables: number,
    illegal: text,
    allSeats: flag,
    observation: number,
    autoreset: text,
  }),
} satisfies Record<string, Signature>;

export type CallName = keyof typeof SIGNATURES;

const ALL_OPTIONS = new Set(Object.values<Signature>(SIGNATURES).flatMap(({ options = {} }) => Object.keys(options)));

/** The arguments of a call, checked and in the form that it takes. */
export function parseCall(name: CallName, args: readonly unknown[]): unknown[] {
  return parseArguments(name, SIGNATURES[name], args, ALL_OPTIONS);
}
