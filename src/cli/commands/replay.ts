import type { Command } from 'commander';
import { InputError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { parseCount } from '../../base/numbers.js';
import { grouped, quote } from '../../base/text.js';
import type { Table } from '../../play/table.js';
import { replayLines } from '../../report/text/replay.js';
import { describeTable } from '../../report/text/run.js';
import { FIRST_TURNS, LAST_TURNS, type ListingEntry, ReplayShortener } from '../../report/text/shorten-replay.js';
import { readManifest } from '../../store/manifest.js';
import { resolveTable } from '../../study/table/resolve-table.js';
import { replay } from '../../workers/replay.js';
import { addJsonFlag, addTableFlags, type JsonFlag, type TableFlags, tableInput } from '../flags.js';
import { print, printJson } from '../output.js';

interface Flags extends TableFlags, JsonFlag {
  readonly index: string;
  readonly allTurns?: boolean;
  readonly strategyTimeout?: string;
}

async function tableOfRun(folder: string, flags: Flags): Promise<Table> {
  if (Object.values(tableInput(flags)).some((value) => value !== undefined)) {
    throw new InputError('a run folder already describes its table; give the folder or the table flags, not both');
  }
  const manifest = readManifest(folder);
  if (manifest.kind !== 'run') {
    throw new InputError(
      `${quote(folder)} holds a study of several tables (${manifest.kind}); give one table's flags instead`,
    );
  }
  const { checkGenerator, checkTable } = await import('../../store/stored-table.js');
  const where = `the run in ${quote(folder)}`;
  checkGenerator(manifest.generator, where);
  const games = parseCount(Number(manifest.games), `the number of games of ${where}`, 1, 2 * LIMITS.games);
  parseCount(flags.index, `--index, for ${where},`, 0, games - 1);
  return checkTable(manifest, where);
}

export function define(command: Command): void {
  command.argument('[dir]', 'a folder that "run --out" wrote; or describe the table with flags');
  command.option('--index <k>', 'the game to show, counted from 0', '0');
  command.option('--all-turns', `show more than the first ${grouped(FIRST_TURNS)} and last ${LAST_TURNS} turns`);
  addTableFlags(command, { games: "has no effect, so that a run's flags can be pasted" });
  command.option('--strategy-timeout <seconds>', 'stop when a strategy takes longer over one answer (default: 30)');
  addJsonFlag(command).action(async (folder: string | undefined, flags: Flags) => {
    const limits = { strategyTimeout: flags.strategyTimeout };
    const table =
      folder === undefined ? await resolveTable({ ...tableInput(flags), ...limits }) : await tableOfRun(folder, flags);
    const index = parseCount(flags.index, '--index', 0, 2 * LIMITS.games);
    const list = (emit: (entry: ListingEntry) => void): ReturnType<typeof replay> => {
      if (flags.allTurns) return replay(table, index, emit, limits);
      const shortener = new ReplayShortener(emit);
      return replay(table, index, (entry) => shortener.add(entry), limits).finally(() => shortener.flush());
    };
    if (flags.json) {
      const entries: ListingEntry[] = [];
      const { outcome, reason, turns, winnerSeat, winnerEntrant } = await list((entry) => entries.push(entry));
      printJson({
        index,
        outcome,
        reason,
        turns,
        winner_seat: winnerSeat,
        winner_entrant: winnerEntrant,
        table,
        entries,
      });
    } else {
      await list((entry) => {
        if (entry.type === 'deal') print(`Game ${index} of ${describeTable(table)}`);
        print(replayLines(table, entry).join('\n'));
      });
    }
  });
}
