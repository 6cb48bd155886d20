import type { Command } from 'commander';
import { InputError } from '../../base/errors.js';
import { grouped } from '../../base/text.js';
import type { ReplayEntry } from '../../play/replay/entries.js';
import type { GameResult } from '../../plugins/observer.js';
import { replayLines } from '../../report/text/replay.js';
import { FIRST_TURNS, LAST_TURNS, type ListingEntry, ReplayShortener } from '../../report/text/shorten-replay.js';
import { planReplay, playReplay, type ReplayOptions, type ReplayPlan } from '../../study/replay/replay.js';
import { resolveTable } from '../../study/table/resolve-table.js';
import { addJsonFlag, addTableFlags, type JsonFlag, type TableFlags, tableInput } from '../flags.js';
import { print, printJson, say } from '../output.js';

interface Flags extends TableFlags, JsonFlag, ReplayOptions {
  readonly index?: string;
  readonly allTurns?: boolean;
}

async function list(plan: ReplayPlan, flags: Flags, emit: (entry: ListingEntry) => void): Promise<GameResult> {
  const shortener = flags.allTurns || flags.turns !== undefined ? null : new ReplayShortener(emit);
  let hasTurns = false;
  const add = (entry: ReplayEntry): void => {
    hasTurns ||= entry.type === 'turn';
    if (shortener === null) emit(entry);
    else shortener.add(entry);
  };
  const result = await playReplay(plan, add).finally(() => shortener?.flush());
  if (!hasTurns && flags.turns !== undefined) say(`Warning: the replay ends before turn ${grouped(plan.scope.from)}`);
  return result;
}

export function define(command: Command): void {
  command
    .argument('[dir]', 'a folder that run, compare or tournament wrote; or describe the table with flags')
    .option('--index <k>', 'the game to show, counted from 0 (default: the first)')
    .option('--side <a|b>', 'of a comparison: whose game to show')
    .option('--line-up <n>', 'of a tournament: a line_up of its lineups.csv')
    .option('--hands', 'show hands, drawn cards and legal moves')
    .option('--ask <spec>', 'show what this strategy would do at each choice, with its scores')
    .option('--turns <a..b>', 'show only these turns, such as 10..20, 10.. or ..20')
    .option('--all-turns', `show more than the first ${grouped(FIRST_TURNS)} and last ${LAST_TURNS} turns`);
  addTableFlags(command, { games: "has no effect, so that a run's flags can be pasted" });
  command.option('--strategy-timeout <seconds>', 'stop when a strategy takes longer over one answer (default: 30)');
  addJsonFlag(command).action(async (folder: string | undefined, flags: Flags) => {
    const input = tableInput(flags);
    if (folder !== undefined && Object.values(input).some((value) => value !== undefined)) {
      throw new InputError('a run folder already describes its table; give the folder or the table flags, not both');
    }
    if (flags.allTurns && flags.turns !== undefined) throw new InputError('give --turns or --all-turns, not both');
    const source = folder ?? (await resolveTable({ ...input, strategyTimeout: flags.strategyTimeout, onWarning: say }));
    const plan = await planReplay(source, flags.index, flags);
    if (!flags.json) {
      await list(plan, flags, (entry) => print(replayLines(plan, entry).join('\n')));
      return;
    }
    const entries: ListingEntry[] = [];
    const { index, outcome, reason, turns, winnerSeat, winnerEntrant } = await list(plan, flags, (entry) =>
      entries.push(entry),
    );
    const winner = { winner_seat: winnerSeat, winner_entrant: winnerEntrant };
    printJson({ index, outcome, reason, turns, ...winner, table: plan.table, entries });
  });
}
