import type { Command } from 'commander';
import { tournamentText } from '../../report/text/tournament.js';
import { tournament } from '../../study/tournament/tournament.js';
import { addCandidateFlags } from '../candidate-flags.js';
import { addJsonFlag, type JsonFlag, REFUSED, type TableFlags, tableInput } from '../flags.js';
import { print, printJson, say } from '../output.js';
import { addWorkFlags, type WorkFlags, work } from '../work.js';

interface Flags extends TableFlags, WorkFlags, JsonFlag {
  readonly keepGoing?: boolean;
}

export function define(command: Command): void {
  addCandidateFlags(command, {
    handicap: REFUSED,
    player: 'a candidate, as [label=]NAME[:key=value,...]; repeat it',
    games: 'games in all, shared evenly among the line-ups (default: 100,000)',
    seats: false,
  }).option('--keep-going', 'drop a strategy that fails, and rank the rest');
  addWorkFlags(command, {
    out: 'write ranking.csv, pairs.csv, lineups.csv, dropped.csv and run.json here',
    resume: true,
  });
  addJsonFlag(command).action(async (flags: Flags) => {
    const { keepGoing } = flags;
    const result = await work(flags, (options) => tournament({ ...tableInput(flags), ...options, keepGoing }));
    if (flags.json) printJson(result);
    else print(tournamentText(result));
    if (flags.out !== undefined) say(`Wrote ${flags.out}`);
  });
}
