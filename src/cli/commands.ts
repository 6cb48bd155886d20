/** The commands, in the order of `snaplab --help`. Each loads its code only when it runs, so that starting stays quick. */

import { anyNumber, boolean, choice, type OptionTable, path, string } from '../base/arguments.js';
import { EXIT, InputError, InterruptedError } from '../base/errors.js';
import { pickName } from '../base/names.js';
import { listOf, plural, shellCommand } from '../base/text.js';
import * as calls from '../calls.js';
import { GAMES } from '../games/index.js';
import { GAMES_OPTION, TABLE_OPTIONS } from '../play/table-options.js';
import { command, type Document } from '../report/document.js';
import { SIGNATURES } from '../study/signatures.js';
import { print, printJson, say } from './output.js';
import { type Given, interruptible, warn, work } from './work.js';

export interface Command {
  readonly description: string;
  /** Lines for a shell, which work in an empty folder. */
  readonly example: readonly string[];
  /** Its argument, such as "<file>", with the help. */
  readonly argument?: readonly [name: string, help: string];
  readonly options: OptionTable;
  /** Set for a command that has no `--json`, since it prints no result. */
  readonly isServer?: true;
  readonly perform: (given: Given<never>) => Promise<void>;
  /** For a command that makes one call of the library: what it prints of the result. */
  readonly describe?: (result: never) => Promise<Document>;
}

const library = { ...calls };
type Library = typeof library;
type ResultOf<Call extends keyof Library> = Awaited<ReturnType<Library[Call]>>;

interface Display<Result> {
  document(result: Result): Promise<Document>;
  /** What `--json` prints, if not the result itself. */
  json?(result: Result): unknown;
  /** Has the last word, such as the exit code. */
  finish?(result: Result): void;
}

/** A command that makes one call of the library, with that call's options as its flags. */
function calling<Call extends keyof Library>(
  call: Call,
  display: Display<ResultOf<Call>>,
  options: OptionTable = SIGNATURES[call].options,
): Pick<Command, 'options' | 'perform' | 'describe'> {
  const make = library[call] as (...args: unknown[]) => Promise<ResultOf<Call>>;
  return {
    options,
    describe: display.document,
    async perform({ args, options: given, json }: Given<{ out?: string }>) {
      const result = await work(options, given, (all) => make(...args, all));
      if (json) printJson(await (display.json?.(result) ?? result));
      else print(await display.document(result));
      if (given.out !== undefined) say(`Wrote ${given.out}`);
      display.finish?.(result);
    },
  };
}

const WRITE_GRID = "echo 'axes: { players: [2, 3, 4] }' > sizes.yaml";
const RECORD = 'snaplab baseline sizes.yaml --scale 0.01 --out sizes.json';

const run: Command = {
  description: 'play games at one table and summarise them',
  example: ['snaplab run --game easy-snap --player age-6 --player adult --games 10k'],
  ...calling('run', { document: async (result) => (await import('../report/documents/run.js')).runDocument(result) }),
};

const replay: Command = {
  description: 'show one game turn by turn',
  example: ['snaplab replay --game exploding-snap --hands --ask hand-reader'],
  argument: ['[dir]', 'a folder that run, compare or tournament wrote; or describe the table with flags'],
  options: {
    index: { type: anyNumber, value: '<k>', help: 'the game to show, counted from 0 (default: the first)' },
    ...SIGNATURES.replay.options,
    allTurns: { type: boolean, help: 'show more than the first 5,000 and last 20 turns' },
    ...TABLE_OPTIONS,
    games: { type: GAMES_OPTION.type, help: "has no effect, so that a run's flags can be pasted" },
  },
  perform: async (given) => (await import('./replay.js')).showReplay(given),
};

const list: Command = {
  description: 'show the games, rule options and strategies',
  example: ['snaplab list snap', 'snaplab list tieMs'],
  argument: ['[name]', 'a game, a rule option, a strategy, a parameter, or a rules file or strategy file'],
  options: {
    all: { type: boolean, help: 'explain every game and strategy' },
    game: { type: string, help: 'explain this game and all of its strategies' },
  },
  async perform({ args: [name], options: { game, all }, json }: Given<{ game?: string; all?: boolean }>) {
    const { catalogue, lookUp } = await import('../study/catalogue.js');
    const { gameDocument, listDocument, optionDocument, overviewDocument, strategyDocument } = await import(
      '../report/documents/list.js'
    );
    if (name === undefined) {
      const found = await catalogue(game);
      return json ? printJson(found) : print(all || game !== undefined ? listDocument(found) : overviewDocument(found));
    }
    if (all) throw new InputError('give a name or --all, not both');
    const found = await lookUp(name, game);
    const describe = { game: gameDocument, strategy: strategyDocument, option: optionDocument }[found.kind];
    return json ? printJson(found) : print(describe(found));
  },
};

const report: Command = {
  description: 'write an HTML page with plots for a folder of results',
  example: ['snaplab run --games 10k --out first', 'snaplab report first'],
  argument: ['<dir>', 'a folder that run, diff, compare, tournament, benchmark or experiment wrote'],
  ...calling('report', {
    async document({ warnings, report, plots, points }) {
      for (const warning of warnings) say(warning);
      return { body: [[report, plots, points]] };
    },
  }),
};

const diff: Command = {
  description: 'show what a rule change does',
  example: ['snaplab diff --change overturn=shuffled --games 10k'],
  ...calling('diff', {
    document: async (result) => (await import('../report/documents/diff.js')).diffDocument(result),
  }),
};

const playExperiment = calling('experiment', {
  document: async (result) => (await import('../report/documents/experiment.js')).experimentDocument(result),
});

async function showPlan({ args: [file], options, json }: Given<{ scale?: string; strategyTimeout?: string }>) {
  const { scale, strategyTimeout, ...others } = options;
  const unused = ['out', 'force', 'resume', 'shard', 'queue', 'workers'].filter((key) => key in others);
  if (unused.length > 0) {
    warn(`--dry-run plays and writes nothing, so it does not use ${listOf(unused.map((key) => `--${key}`))}`);
  }
  const definition = await library.planExperiment(file, { scale, strategyTimeout });
  const { plannedCell } = await import('../study/experiment/experiment.js');
  const { cellCommand, planDocument } = await import('../report/documents/plan.js');
  if (!json) return print(planDocument(definition));
  const cells = definition.cells.map((cell, i) => ({
    ...plannedCell(definition, i),
    games: cell.games,
    precision: cell.precision ?? null,
    command: cellCommand(definition, cell),
  }));
  printJson({ title: definition.title, axes: definition.axes, cells });
}

const experiment: Command = {
  description: 'play a grid of tables into one tidy CSV',
  example: [WRITE_GRID, 'snaplab experiment sizes.yaml --scale 0.1'],
  argument: ['<file>', 'a YAML or JSON file with a table and the axes to sweep; see docs/experiments.md'],
  options: {
    dryRun: { type: boolean, help: 'check the file and list its cells, and play nothing' },
    ...playExperiment.options,
  },
  describe: playExperiment.describe,
  perform: (given) => ('dryRun' in given.options ? showPlan(given) : playExperiment.perform(given)),
};

const baseline: Command = {
  description: "record an experiment's results",
  example: [WRITE_GRID, RECORD],
  argument: ['<file>', 'an experiment file; see docs/regression.md'],
  ...calling(
    'recordBaseline',
    {
      async document({ cells }) {
        const total = cells.reduce((sum, { games }) => sum + games, 0);
        return { body: [`Recorded ${plural(total, 'game')} in ${plural(cells.length, 'cell')}.`] };
      },
      json: ({ cells }) => ({ cells: cells.map(({ values, games }, i) => ({ cell: i + 1, values, games })) }),
    },
    { ...SIGNATURES.recordBaseline.options, out: { ...SIGNATURES.recordBaseline.options.out, required: true } },
  ),
};

function exitUnless(isPassed: boolean): void {
  if (!isPassed) process.exitCode = EXIT.no;
}

const check: Command = {
  description: 'fail if recorded results have moved',
  example: [WRITE_GRID, RECORD, 'snaplab check sizes.json'],
  argument: ['<base.json>', 'a file that "snaplab baseline" wrote'],
  ...calling('checkBaseline', {
    document: async (result) => (await import('../report/documents/check.js')).checkDocument(result),
    finish: ({ passed }) => exitUnless(passed),
  }),
};

const WITH_STRATEGIES = GAMES.filter(({ strategies }) => strategies !== null).map(({ name }) => name);

const starter: Command = {
  description: 'write a starter strategy, or a copy of a game to edit',
  example: ['snaplab new my-bot --game exploding-snap', 'snaplab new my-snap --from snap'],
  argument: ['<name>', 'writes NAME.ts; for a strategy in JavaScript, end it in .js or .mjs'],
  options: {
    game: {
      type: string,
      help: `write a strategy for ${WITH_STRATEGIES.join(', ')} or a rules file (default: ${GAMES[0].name})`,
    },
    from: {
      type: string,
      value: '<game>',
      help: 'write a game in place of a strategy: a copy of the rules of this built-in one',
    },
    force: { type: boolean, help: 'replace a file of that name' },
  },
  async perform({ args: [name], options, json }: Given<{ game?: string; from?: string; force?: boolean }>) {
    const { writeRules, writeStarter } = await import('../study/starter.js');
    const { from } = options;
    const written = from === undefined ? await writeStarter(name, options) : writeRules(name, from, options);
    if (json) return printJson(written);
    const { file, game, run, added } = written;
    const types = added.length > 0 && `Added ${listOf(added)}, so that an editor knows the types.`;
    if (run === undefined) return print({ body: [[`Wrote ${file}. Try it:`, command('  ', written.command)], types] });
    const play = [`Wrote ${file}, a copy of ${game}. Edit it, and then play it:`, command('  ', run)];
    print({ body: [[play, 'To see what your change does:', command('  ', written.command)], types] });
  },
};

const compare: Command = {
  description: 'test whether strategy A is better than B',
  example: ['snaplab compare --player age-6 --player age-11 --games 10k'],
  ...calling('compare', {
    document: async (result) => (await import('../report/documents/compare.js')).compareDocument(result),
  }),
};

const tournament: Command = {
  description: 'rank many strategies',
  example: ['snaplab tournament --player age-6 --player age-11 --player adult --games 6k'],
  ...calling('tournament', {
    document: async (result) => (await import('../report/documents/tournament.js')).tournamentDocument(result),
  }),
};

const benchmark: Command = {
  description: 'score a strategy on a fixed suite',
  example: ['snaplab benchmark greedy'],
  argument: ['<spec>', 'the strategy, as [label=]NAME[:key=value,...]'],
  ...calling('benchmark', {
    document: async (result) => (await import('../report/documents/benchmark.js')).benchmarkDocument(result),
  }),
};

const tune: Command = {
  description: 'find the best parameters, or the setting that is fair',
  example: [
    'snaplab tune --player diffusion --vary threshold --games 20k',
    'snaplab tune --game easy-snap --player age-6 --target even --vary handicap',
  ],
  ...calling('tune', {
    document: async (result) =>
      'flags' in result
        ? (await import('../report/documents/target.js')).targetDocument(result)
        : (await import('../report/documents/tune.js')).tuneDocument(result),
  }),
};

const fit: Command = {
  description: 'fit a reaction-time model to measured times',
  example: ["printf '%s\\n' rt 412 388 530 467 395 441 702 420 376 489 455 561 > times.csv", 'snaplab fit times.csv'],
  argument: ['<file>', 'measured times: CSV, TSV, JSON or an E-Prime log, up to 200 MB'],
  ...calling('fitFile', {
    document: async (result) => (await import('../report/documents/fit.js')).fitDocument(result),
    json: async (result) => (await import('../report/documents/fit.js')).fitJson(result),
    finish({ obstacle, empiricalSpec }) {
      if (obstacle === undefined) return;
      const resample = shellCommand(['--player', empiricalSpec]);
      throw new InputError(`${obstacle}; measure more, or resample these with ${resample}`);
    },
  }),
};

const env: Command = {
  description: 'let a learning program play, over stdin and stdout',
  example: ['# The messages are in docs/learning.md.', `echo '{"type":"reset"}' | snaplab env --field greedy`],
  options: {
    ...SIGNATURES.openEnvironment.options,
    protocol: {
      type: choice(['1', '2']),
      value: '<version>',
      help: '1: one JSON object a line (default); 2: binary frames, which are faster',
    },
    encoding: {
      type: choice(['lists', 'base64']),
      value: '<how>',
      help: 'in protocol 1, observations as JSON lists (default) or in base64',
    },
  },
  isServer: true,
  perform: async (given) => (await import('./env.js')).serveOnStdio(given),
};

const search: Command = {
  description: 'hunt for the longest games and for endless ones',
  example: ['snaplab search --game beggar-my-neighbour --games 100k'],
  ...calling('search', {
    document: async (result) => (await import('../report/documents/search.js')).searchDocument(result),
  }),
};

const solve: Command = {
  description: 'work out exact chances for a small pack',
  example: ['snaplab solve --rule ranks=2 --race 0.7,0.3 --tie 0.1'],
  ...calling('solve', {
    document: async (result) => (await import('../report/documents/solve.js')).solveDocument(result),
  }),
};

const verify: Command = {
  description: 'check certificates of endless games',
  example: ['snaplab run --games 100 --out few', 'snaplab verify few'],
  argument: ['<file>', 'an endless.jsonl, or the folder that "run --out" wrote it in'],
  ...calling('verifyFile', {
    document: async (result) => (await import('../report/documents/verify.js')).verificationDocument(result),
    finish: ({ rejected }) => exitUnless(rejected === 0),
  }),
};

const merge: Command = {
  description: 'join the shards of a run or an experiment',
  example: [
    'snaplab run --games 10k --shard 1/2 --out part-1',
    'snaplab run --games 10k --shard 2/2 --out part-2',
    'snaplab merge part-1 part-2 --out whole',
  ],
  argument: ['<dir...>', 'the folders that --shard wrote, in any order'],
  ...calling('merge', {
    document: async ({ kind, result }) =>
      kind === 'run'
        ? (await import('../report/documents/run.js')).runDocument(result)
        : (await import('../report/documents/experiment.js')).experimentDocument(result),
    json: ({ result }) => result,
  }),
};

const worker: Command = {
  description: 'play batches from a Redis queue',
  example: ['snaplab worker --queue redis://localhost:6379'],
  options: {
    queue: { type: string, value: '<url>', required: true, help: 'the Redis server, as redis://HOST[:PORT][/DB]' },
    strategies: {
      type: path,
      value: '<dir>',
      help: 'the only folder to load strategies, observers and their data files from',
    },
    workers: SIGNATURES.run.options.workers,
  },
  isServer: true,
  async perform({ options }: Given<{ queue: string }>) {
    const { serve } = await import('../workers/queue/serve.js');
    await interruptible((signal) => serve({ ...options, signal, onReady: say, onWarning: warn }));
    throw new InterruptedError();
  },
};

const CALLABLE = { run, compare, tournament, diff, experiment, benchmark, tune };

const call: Command = {
  description: 'make one call of the library, in JSON over stdin and stdout',
  example: ['# The messages are in docs/library.md.', `echo '[{"games":1000}]' | snaplab call run`],
  argument: ['<name>', listOf(Object.keys(CALLABLE), 'or')],
  options: {},
  isServer: true,
  async perform({ args: [typed] }) {
    const name = pickName(typed, Object.keys(CALLABLE) as (keyof typeof CALLABLE)[], 'call');
    await (await import('./call.js')).serveCall(name, library[name], CALLABLE[name].describe);
  },
};

export const GROUPS: Readonly<Record<string, Readonly<Record<string, Command>>>> = {
  'Play and watch:': { run, replay, list, report },
  'Try other rules:': { diff, experiment, baseline, check },
  'Make and rank players:': { new: starter, benchmark, compare, tournament, tune, fit },
  'Find and prove endless games:': { search, solve, verify },
  'Use many machines:': { merge, worker },
  'Serve other programs:': { env, call },
};

export const COMMANDS: Readonly<Record<string, Command>> = Object.assign({}, ...Object.values(GROUPS));
