/** What each call of the library takes, and so the flags of its command. To add an option, add its entry here. */

import {
  anyNumber,
  boolean,
  callback,
  checkOptions,
  choice,
  count,
  either,
  type GivenOptions,
  isRecord,
  list,
  matching,
  number,
  numbers,
  numeric,
  type OptionTable,
  path,
  type ReadOptions,
  readTable,
  readValue,
  string,
  text,
  toFlags,
  type ValueType,
} from '../base/arguments.js';
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { findName, similarName } from '../base/names.js';
import { parseNumber } from '../base/numbers.js';
import type { Value } from '../base/options.js';
import { listOf, quote } from '../base/text.js';
import type { Table } from '../play/table.js';
import { GAMES_OPTION, game, rules, seed, spec, specs, TABLE_OPTIONS } from '../play/table-options.js';
import { DEFAULT_TIMEOUT, type Progress } from '../workers/limits.js';
import { SUITES } from './benchmark/suites.js';

interface Signature {
  /** The arguments that come before the options, in order. */
  readonly args?: Readonly<Record<string, ValueType>>;
  readonly options: OptionTable;
  /** An example of the options, for a call that cannot do without them. */
  readonly example?: string;
}

export const DEFAULT_ERROR_RATE = 0.05;

function fraction(least: number, below: number): ValueType<number | string, number> {
  return numeric((value, name) => {
    const read = String(value).trim().endsWith('%') ? NaN : parseNumber(value, name);
    if (read >= least && read < below) return read;
    throw new InputError(
      `${name} must be a fraction from ${least} to below ${below}, not ${quote(value)}; write 1% as 0.01`,
    );
  });
}

const scale = numeric((value, name) => {
  const factor = parseNumber(value, name, 0);
  if (factor === 0) throw new InputError(`${name} must be above 0; 0.01 plays a hundredth of the games`);
  return factor;
});

const record = matching<Readonly<Record<string, Value>>>(
  'a plain object (for a Map, Object.fromEntries(map))',
  isRecord,
);
const table = matching(
  'the table that "await resolveTable(options)" gives, or the .table of a result',
  (value) => isRecord(value) && 'max_turns' in value && Array.isArray(value.entrants) && value.entrants.every(isRecord),
);
const experiment = either('the path of an experiment file, or an object with what it would hold', path, record);
const baseline = either(
  'the path of a baseline, or what "await recordBaseline()" gives',
  path,
  matching('a baseline', (value) => isRecord(value) && isRecord(value.experiment) && Array.isArray(value.cells)),
);
const url: ValueType<string> = {
  expected: 'a redis:// URL',
  read: (value, name) => (value instanceof URL ? value.href : string.read(value, name)),
};

/** The limits on users' code. */
const GUARD = {
  strategyTimeout: {
    type: anyNumber,
    value: '<seconds>',
    repeat: 'never',
    help: `stop when a strategy takes longer over one answer (default: ${DEFAULT_TIMEOUT})`,
  },
  /** Megabytes by which the process may grow while users' code runs. */
  memoryLimit: { type: anyNumber },
  /** Aborting it saves the progress, and rejects with an `InterruptedError`. */
  signal: {
    type: matching<AbortSignal>(
      "an AbortSignal, such as a controller's .signal",
      (value) => 'aborted' in Object(value),
    ),
  },
} satisfies OptionTable;

/** For a command that plays no strategy. */
const RULES_TIMEOUT = {
  ...GUARD.strategyTimeout,
  help: `stop when a rules file takes longer over one step of the work (default: ${DEFAULT_TIMEOUT})`,
};

const LOAD = {
  ...GUARD,
  /** Where relative paths start. The default is the working folder. */
  folder: { type: path },
};

const LISTENERS = {
  /** Called after each batch of games. */
  onProgress: { type: callback<(progress: Progress) => void>() },
  /** Gets what the command would print as a warning. */
  onWarning: { type: callback<(message: string) => void>() },
};

const THREADS = {
  workers: { type: anyNumber, repeat: 'never', help: 'threads to use (default: the cores available)' },
  ...GUARD,
  ...LISTENERS,
} satisfies OptionTable;

/** How games are played. None of it changes a result. */
const RUNNER = {
  ...THREADS,
  queue: {
    type: url,
    value: '<url>',
    repeat: 'never',
    help: 'play on the machines where "snaplab worker" serves this redis:// URL',
  },
} satisfies OptionTable;

const OUT = { type: path, value: '<dir>', repeat: 'never' } as const;
const FORCE = { type: boolean, repeat: 'never', help: 'replace a different run in that folder' } as const;

function writing(files: string) {
  return { out: { ...OUT, help: `write ${files} and run.json here` }, force: FORCE };
}

function studyWriting(files: string) {
  return { ...RUNNER, ...LOAD, ...writing(files) };
}

const RESUME = {
  type: boolean,
  repeat: 'never',
  help: 'go on from what that folder holds; with more --games, extend a finished run or tournament',
} as const;

const SHARD = {
  type: { ...string, expected: 'text such as "2/8"' },
  value: '<k/n>',
  repeat: 'never',
  help: 'play share K of N into that folder, for "snaplab merge" to join',
} as const;

/** A command that saves no progress has no `--resume`. Its call takes the option, and starts again. */
const RESTART = { type: boolean };

const { observer, seats, ...SEATED } = TABLE_OPTIONS;
const { entrants, ...UNSEATED } = SEATED;
const CANDIDATE_PLAYERS = { ...SEATED.players, help: 'table size (default: 2, or 4 in exploding-snap)' };

/** The table of a command in which `--player` names candidates, and not seats. */
const FIELD = {
  ...UNSEATED,
  players: CANDIDATE_PLAYERS,
  seats,
  field: {
    type: specs,
    help: "who fills the other seats; repeat it for a mixed field (default: the game's default strategy)",
  },
};

const SCALE = {
  type: scale,
  value: '<factor>',
  repeat: 'unless-default',
  default: 1,
  help: "multiply every cell's games; 0.01 gives a quick pass",
} as const;

const EXPERIMENT = {
  args: { experiment },
  options: { scale: SCALE, ...RUNNER, ...writing('results.csv, the other CSV files'), resume: RESUME, shard: SHARD },
};

const CHECK = {
  args: { baseline },
  options: {
    statistical: { type: boolean, help: 'pass a change that only alters the random draws' },
    alpha: {
      type: number(1e-9, 0.5),
      value: '<rate>',
      default: 0.001,
      help: 'its false-alarm rate over all measures together',
    },
    rules: { ...SEATED.rules, help: 'try a rule, in every cell whose game has it; repeat it' },
    seed: { type: seed, help: 'try other random draws' },
    ...RUNNER,
  },
};

const VERIFY = {
  game: { type: game, value: '<file>', help: 'the rules file that the games were played under' },
  ...LOAD,
  strategyTimeout: RULES_TIMEOUT,
};

const TWO_ENTRANTS = "{ entrants: ['fixed', 'adult'] }";

export const SIGNATURES = {
  catalogue: {
    args: {
      game: {
        expected: 'the name of a game, or nothing',
        read: (name) => (name === undefined ? null : string.read(name, '')),
      },
    },
    options: {},
  },
  resolveTable: { options: { ...TABLE_OPTIONS, ...LOAD, onWarning: LISTENERS.onWarning } },
  run: {
    options: {
      ...TABLE_OPTIONS,
      games: GAMES_OPTION,
      perGame: { type: boolean, writes: 'games.csv', help: 'also write games.csv, with a row for each game' },
      decisions: {
        type: boolean,
        writes: 'decisions.jsonl',
        help: 'also write decisions.jsonl, with a line for each choice',
      },
      observation: { type: anyNumber, help: 'the version of its observations (default: 2 in exploding-snap, else 1)' },
      certificates: {
        type: count(0, LIMITS.games),
        default: 100,
        repeat: 'unless-default',
        help: 'endless games to certify in endless.jsonl',
      },
      ...studyWriting('the CSV files, certificates'),
      resume: RESUME,
      shard: SHARD,
    },
  },
  replay: {
    args: {
      table: either(`${table.expected}, or the path of a folder`, table, path),
      index: anyNumber,
      onEntry: callback(),
    },
    options: {
      side: { type: choice(['a', 'b']), help: 'of a comparison: whose game to show' },
      lineUp: { type: anyNumber, help: 'of a tournament: a line_up of its lineups.csv' },
      hands: { type: boolean, help: 'show hands, drawn cards and legal moves' },
      ask: { type: spec, help: 'show what this strategy would do at each choice, with its scores' },
      turns: { type: text, value: '<a..b>', help: 'show only these turns, such as 10..20, 10.. or ..20' },
      ...LOAD,
    },
  },
  compare: {
    example: TWO_ENTRANTS,
    options: {
      entrants: { ...entrants, help: 'A, and then B, as [label=]NAME[:key=value,...]' },
      ...FIELD,
      games: { ...GAMES_OPTION, help: 'games for each of the two; with --sprt, the most to play' },
      sprt: {
        // A smaller difference could not be found within the limit on games.
        type: fraction(1e-6, 1),
        value: '<delta>',
        help: 'stop when the answer is known; the smallest difference that matters, such as 0.01',
      },
      alpha: {
        type: fraction(1e-9, 0.5),
        value: '<p>',
        default: DEFAULT_ERROR_RATE,
        help: 'the chance of calling one of two equals better',
      },
      beta: {
        type: fraction(1e-9, 0.5),
        value: '<p>',
        help: `with --sprt, the chance of missing a difference of delta (default: ${DEFAULT_ERROR_RATE})`,
      },
      perGame: { type: boolean, writes: 'games.csv', help: 'also write games.csv, with a row for each pair of games' },
      ...studyWriting('compare.csv'),
      resume: RESTART,
    },
  },
  tournament: {
    example: TWO_ENTRANTS,
    options: {
      ...SEATED,
      players: CANDIDATE_PLAYERS,
      entrants: { ...entrants, help: 'a candidate, as [label=]NAME[:key=value,...]; repeat it' },
      handicap: {
        ...SEATED.handicap,
        refused: 'a tournament ranks its players on equal terms, so --handicap cannot apply; use run or compare',
      },
      games: { ...GAMES_OPTION, help: 'games in all, shared evenly among the line-ups' },
      keepGoing: { type: boolean, help: 'drop a strategy that fails, and rank the rest' },
      ...studyWriting('ranking.csv, pairs.csv, lineups.csv, dropped.csv'),
      resume: RESUME,
    },
  },
  benchmark: {
    args: { strategy: spec },
    options: {
      suite: {
        type: choice(Object.keys(SUITES)),
        value: '<name>',
        help: `${listOf(Object.keys(SUITES), 'or')} (default: the first that the strategy plays)`,
      },
      ...studyWriting('benchmark.csv, tables.csv, standings.csv'),
      resume: { ...RESUME, help: 'go on from what that folder holds' },
    },
  },
  tune: {
    example: "{ entrants: ['ex-gaussian'], vary: ['mu=200..500'] }",
    options: {
      entrants: { ...entrants, help: 'the strategy to tune, at its starting point, as NAME[:key=value,...]' },
      ...FIELD,
      vary: {
        type: list(string, "a list such as ['mu=200..500']"),
        value: '<key=low..high>',
        help: 'search only this parameter; repeat it (default: all that declare a range). With --target, give one: a parameter, field.NAME, rules.NAME or handicap',
      },
      target: {
        type: string,
        value: '<goal>',
        help: 'find the value that gives "even", or MEASURE=VALUE such as minutes_median=8',
      },
      games: { ...GAMES_OPTION, default: 1_000_000, help: 'games for the whole search' },
      generations: { type: count(1, 1000), default: 30, help: 'rounds of the search' },
      checkGames: {
        type: GAMES_OPTION.type,
        help: 'fresh games on which the winner is measured (default: a quarter of --games)',
      },
      ...studyWriting('tune.csv (or target.csv)'),
      resume: RESUME,
    },
  },
  diff: {
    example: '{ change: { tieMs: 0 } }',
    options: {
      ...TABLE_OPTIONS,
      games: { ...GAMES_OPTION, help: 'games to play under each set of rules' },
      against: {
        type: game,
        help: 'another game, such as ./my-snap.ts; the change is from a built-in to a file, or else from --game to this',
      },
      change: { type: rules, help: 'the rule to change; repeat it' },
      ...studyWriting('diff.csv'),
      resume: RESTART,
    },
  },
  search: {
    options: {
      ...SEATED,
      entrants: {
        ...entrants,
        help: 'the player of the next seat; repeat it (default in the Snap family: "fixed" ones, seat 1 the fastest)',
      },
      deal: { ...SEATED.deal, help: 'start from this deal, and keep its cards and the sizes of its piles' },
      handicap: {
        ...SEATED.handicap,
        refused: 'search arranges the cards itself, so --handicap cannot apply; start it from an unequal --deal',
      },
      goal: {
        type: choice(['longest', 'endless']),
        default: 'longest',
        help: 'longest: the longest games that finish; endless: games proved never to end',
      },
      games: { ...GAMES_OPTION, default: 1_000_000, help: 'the budget: games to play in all' },
      top: { type: count(1, 1000), default: 5, help: 'deals to report; --goal endless stops when it has them' },
      ...THREADS,
      ...LOAD,
      ...writing('deals.csv'),
    },
  },
  solve: {
    options: {
      game: { ...SEATED.game, help: 'a game in which nobody chooses a move, or its rules file (default: snap)' },
      players: { ...SEATED.players, help: 'table size (default: the numbers in --race, or 2)' },
      rules: SEATED.rules,
      deal: { ...SEATED.deal, help: 'solve this deal, such as "A 2 3/3 2 A", in place of all deals of the pack' },
      handicap: { ...SEATED.handicap, help: 'deal the seats unequal shares of the pack, such as 8,4' },
      race: {
        type: numbers(number(0, 1e9), 'number', '[0.7, 0.3]'),
        value: '<chances>',
        help: "each seat's chance of winning a race, such as 0.7,0.3 (default: equal)",
      },
      tie: { type: number(0, 1), value: '<chance>', help: 'the chance that a race is tied (default: 0)' },
      maxStates: {
        type: count(1, LIMITS.states),
        default: 2_000_000,
        repeat: 'unless-default',
        help: 'refuse a larger chain; a million take about 150 MB',
      },
      ...LOAD,
      strategyTimeout: RULES_TIMEOUT,
      onWarning: LISTENERS.onWarning,
      ...writing('solve.csv'),
      resume: RESTART,
    },
  },
  experiment: EXPERIMENT,
  planExperiment: EXPERIMENT,
  recordBaseline: {
    args: { experiment },
    options: {
      out: { ...OUT, value: '<base.json>', help: 'the file to write' },
      force: { ...FORCE, help: 'replace a different baseline in that file' },
      scale: SCALE,
      ...RUNNER,
    },
  },
  checkBaseline: CHECK,
  assertBaseline: CHECK,
  merge: {
    args: { folders: list(path, 'a list of the folders of the shards') },
    example: "{ out: 'results/whole' }",
    options: {
      out: { ...OUT, required: true, help: "write the whole run's files here" },
      force: FORCE,
      signal: GUARD.signal,
      ...LISTENERS,
    },
  },
  report: {
    args: { folder: path },
    options: { force: { ...FORCE, help: 'replace a report.html or a plot that was edited' } },
  },
  verifyFile: { args: { path }, options: VERIFY },
  verifyCertificate: { args: { certificate: matching('a parsed line of endless.jsonl', isRecord) }, options: VERIFY },
  checkStrategy: {
    args: { strategy: either('a strategy, a spec or the path of a module', path, record) },
    options: {
      /** Only this game. The default is every game that the strategy plays. */
      game: { type: game },
      /** Values for its parameters, besides any in the spec. */
      params: { type: record },
      /** Deals at each table, each played from every seat. The default is 3. */
      deals: { type: count(1, LIMITS.cells), default: 3 },
      /** Leaves out a table for which it returns false, such as one with rules that the strategy refuses. */
      only: { type: callback<(table: Pick<Table, 'game' | 'players' | 'rules'>) => boolean>() },
      seed: { type: seed },
      ...LOAD,
    },
  },
  fitFile: {
    args: { path },
    options: {
      column: {
        type: list(text, "a name, or a list such as ['rt1', 'rt2']"),
        help: 'the column of times, by name or number; repeat it (default: the one that can be meant)',
      },
      unit: { type: string, value: '<ms|s>', help: 'its unit (default: what the file says, or what the values show)' },
      where: {
        type: list(string, "a list such as ['block!=practice']"),
        value: '<key=value>',
        help: 'use only these rows; KEY!=VALUE leaves rows out; repeat it',
      },
      blanks: {
        type: string,
        value: '<miss|skip>',
        help: 'what a trial without a time is (default: skip up to a tenth, and ask about more)',
      },
      lists: {
        type: string,
        value: '<first|all>',
        help: "which times of a cell's list count (default: the first, unless most hold several)",
      },
      person: { type: text, help: 'the column that says whose time it is (default: one named like "participant")' },
      pool: { type: boolean, help: 'take groups of rows, and people, together, however unlike they are' },
      advise: { type: choice(['flags', 'params']) },
      models: {
        type: list(string, "a list such as ['lognormal']"),
        flag: '--model',
        help: 'ex-gaussian, lognormal, shifted-wald, mixture, diffusion or empirical; repeat it (default: the first three, and mixture if it fits best)',
      },
    },
  },
  openEnvironment: {
    options: {
      ...FIELD,
      game: { ...FIELD.game, help: 'a game with choices or races, or its rules file (default: exploding-snap)' },
      players: { ...FIELD.players, help: "table size (default: the game's own; 4 in exploding-snap)" },
      seats: {
        ...seats,
        help: 'rotate: the learner plays each deal from every seat (default); fixed: it sits in seat 1',
      },
      reflexes: { type: spec, help: "in a game with races, the learner's reflexes (default: ex-gaussian)" },
      maxTurns: { ...FIELD.maxTurns, help: 'stop a game as capped after this many turns; 2,000 in the Snap family' },
      allSeats: { type: boolean, help: 'the learner plays every seat, and seats are fixed by default' },
      tables: { type: count(1, 16_384), default: 1, help: 'games in progress at once' },
      observation: {
        type: anyNumber,
        value: '<version>',
        help: '1: the position (default); 2: also what has been seen, in a game with choices',
      },
      autoreset: {
        type: choice(['same-step', 'next-step', 'disabled']),
        value: '<when>',
        default: 'same-step',
        help: 'when a table deals again: same-step, next-step or disabled',
      },
      illegal: {
        type: choice(['refuse', 'forfeit']),
        value: '<how>',
        default: 'refuse',
        help: 'refuse: an illegal action is an error; forfeit: it loses that game',
      },
      ...LOAD,
      onWarning: LISTENERS.onWarning,
    },
  },
} satisfies Record<string, Signature>;

export type CallName = keyof typeof SIGNATURES;
type TableOf<Call extends CallName> = (typeof SIGNATURES)[Call]['options'];

/** The options of a call, as its caller passes them and as `readOptions` gives them. */
export type OptionsOf<Call extends CallName> = GivenOptions<TableOf<Call>>;
export type Checked<Call extends CallName> = ReadOptions<TableOf<Call>>;

export function readOptions<Call extends CallName>(call: Call, given: OptionsOf<Call>): Checked<Call> {
  return readTable<TableOf<Call>>(SIGNATURES[call].options, given, call);
}

/** The words after `snaplab` that do the same work again, wherever it is played and written. */
export function repeatCommand<Call extends CallName>(
  call: Call,
  values: { readonly [Key in keyof TableOf<Call>]?: unknown },
  ...args: string[]
): string[] {
  return [call, ...args, ...toFlags<TableOf<Call>>(SIGNATURES[call].options, values)];
}

/** Keys that people try, such as the names of flags, with what to use in their place. */
const MISTAKES = { player: 'entrants', strategy: 'entrants', strategies: 'entrants', output: 'out', outDir: 'out' };

function refuseKey(call: CallName, key: string): never {
  const keys = Object.keys(SIGNATURES[call].options);
  const mistakes = Object.entries(MISTAKES).filter(([, fix]) => keys.includes(fix));
  const fixes = new Map([...keys.map((name) => [name, name] as const), ...mistakes]);
  if (call === 'experiment') fixes.set('dryRun', 'planExperiment()');
  const names = [...fixes.keys()];
  // The option of another call is no misspelling of one of these.
  const isOthers = Object.values<Signature>(SIGNATURES).some(({ options }) => Object.hasOwn(options, key));
  const fix = isOthers ? undefined : fixes.get(findName(key, names) ?? similarName(key, names) ?? '');
  const advice = fix === undefined ? `its options are: ${keys.join(', ') || 'none'}` : `did you mean "${fix}"?`;
  throw new InputError(`${call}() has no option ${quote(key)}; ${advice}`);
}

/** The arguments of a call from a program, checked and in the form that it takes. */
export function checkCall(call: CallName, given: readonly unknown[]): unknown[] {
  const signature: Signature = SIGNATURES[call];
  // `paths.map(fitFile)` also passes an index and the list.
  const values = typeof given[1] === 'number' && Array.isArray(given[2]) ? given.slice(0, 1) : given;
  const args = Object.entries(signature.args ?? {}).map(
    ([name, type], i) => readValue(type, values[i], `the argument "${name}" of ${call}()`) ?? undefined,
  );
  const [last, extra] = values.slice(args.length);
  const { example } = signature;
  const object = matching<Record<string, unknown>>(example ? `an object such as ${example}` : 'an object', isRecord);
  const options = readValue(object, last ?? (example ? undefined : {}), `the options argument of ${call}()`);
  for (const [key, value] of Object.entries(options)) {
    if (value !== undefined && !Object.hasOwn(signature.options, key)) refuseKey(call, key);
  }
  if (extra !== undefined) {
    throw new InputError(`${call}() takes no argument after its options; put all options in one object`);
  }
  return [...args, checkOptions(signature.options, options, call)];
}
