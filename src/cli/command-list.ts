/** The commands, as `--help` shows them. Each is defined in the file of its name in commands/. */

interface CommandHelp {
  readonly group: string;
  readonly description: string;
  /** Lines for a shell, which work in an empty folder. */
  readonly example: readonly string[];
}

const WRITE_GRID = "echo 'axes: { players: [2, 3, 4] }' > sizes.yaml";
const RECORD = 'snaplab baseline sizes.yaml --scale 0.01 --out sizes.json';

const GROUPS: Record<string, Record<string, [description: string, ...example: string[]]>> = {
  'Play and watch:': {
    run: [
      'play games at one table and summarise them',
      'snaplab run --game easy-snap --player age-6 --player adult --games 10k',
    ],
    replay: ['show one game turn by turn', 'snaplab replay --game exploding-snap --hands --ask hand-reader'],
    list: ['show the games, rule options and strategies', 'snaplab list snap', 'snaplab list tieMs'],
    report: [
      'write an HTML page with plots for a folder of results',
      'snaplab run --games 10k --out first',
      'snaplab report first',
    ],
  },
  'Try other rules:': {
    diff: ['show what a rule change does', 'snaplab diff --change overturn=shuffled --games 10k'],
    experiment: ['play a grid of tables into one tidy CSV', WRITE_GRID, 'snaplab experiment sizes.yaml --scale 0.1'],
    baseline: ["record an experiment's results", WRITE_GRID, RECORD],
    check: ['fail if recorded results have moved', WRITE_GRID, RECORD, 'snaplab check sizes.json'],
  },
  'Make and rank players:': {
    new: [
      'write a starter strategy, or a copy of a game to edit',
      'snaplab new my-bot --game exploding-snap',
      'snaplab new my-snap --from snap',
    ],
    compare: ['test whether strategy A is better than B', 'snaplab compare --player age-6 --player age-11 --games 10k'],
    tournament: ['rank many strategies', 'snaplab tournament --player age-6 --player age-11 --player adult --games 6k'],
    tune: ["search for a strategy's best parameters", 'snaplab tune --player diffusion --vary threshold --games 20k'],
    fit: [
      'fit a reaction-time model to measured times',
      "printf '%s\\n' rt 412 388 530 467 395 441 702 420 376 489 455 561 > times.csv",
      'snaplab fit times.csv',
    ],
    env: ['let a learning program play, over stdin and stdout', `echo '{"type":"reset"}' | snaplab env --field greedy`],
  },
  'Find and prove endless games:': {
    search: [
      'hunt for the longest games and for endless ones',
      'snaplab search --game beggar-my-neighbour --games 100k',
    ],
    solve: ['work out exact chances for a small pack', 'snaplab solve --rule ranks=2 --race 0.7,0.3 --tie 0.1'],
    verify: ['check certificates of endless games', 'snaplab run --games 100 --out few', 'snaplab verify few'],
  },
  'Use many machines:': {
    merge: [
      'join the shards of a run or an experiment',
      'snaplab run --games 10k --shard 1/2 --out part-1',
      'snaplab run --games 10k --shard 2/2 --out part-2',
      'snaplab merge part-1 part-2 --out whole',
    ],
    worker: ['play batches from a Redis queue', 'snaplab worker --queue redis://localhost:6379'],
  },
};

export const COMMANDS: Readonly<Record<string, CommandHelp>> = Object.fromEntries(
  Object.entries(GROUPS).flatMap(([group, commands]) =>
    Object.entries(commands).map(([name, [description, ...example]]) => [name, { group, description, example }]),
  ),
);
