/** `snaplab replay`: prints a game as it is played. */
import { InputError } from '../base/errors.js';
import { grouped } from '../base/text.js';
import type { ReplayEntry } from '../play/replay/entries.js';
import { TABLE_OPTIONS } from '../play/table-options.js';
import type { GameResult } from '../plugins/observer.js';
import { replayLines } from '../report/terminal/replay.js';
import { type ListingEntry, ReplayShortener } from '../report/terminal/shorten-replay.js';
import { planReplay, playReplay, type ReplayOptions, type ReplayPlan } from '../study/replay/replay.js';
import { resolveTable, type TableInput } from '../study/table/resolve-table.js';
import { print, printJson, say } from './output.js';
import type { Given } from './work.js';

interface Options extends TableInput, ReplayOptions {
  readonly index?: string;
  readonly allTurns?: boolean;
}

async function list(
  plan: ReplayPlan,
  options: Options,
  emit: (entry: ListingEntry) => void,
): Promise<GameResult | null> {
  const shortener = options.allTurns || options.turns !== undefined ? null : new ReplayShortener(emit);
  let hasTurns = false;
  const add = (entry: ReplayEntry): void => {
    hasTurns ||= entry.type === 'turn';
    if (shortener === null) emit(entry);
    else shortener.add(entry);
  };
  const result = await playReplay(plan, add).finally(() => shortener?.flush());
  if (!hasTurns && options.turns !== undefined) say(`Warning: the replay ends before turn ${grouped(plan.scope.from)}`);
  return result;
}

export async function showReplay({ args: [folder], options, json }: Given<Options>): Promise<void> {
  if (folder !== undefined && Object.keys(options).some((key) => key in TABLE_OPTIONS || key === 'games')) {
    throw new InputError('a run folder already describes its table; give the folder or the table flags, not both');
  }
  if (options.allTurns && options.turns !== undefined) throw new InputError('give --turns or --all-turns, not both');
  const source = folder ?? (await resolveTable({ ...options, onWarning: say }));
  const plan = await planReplay(source, options.index, options);
  if (!json) {
    const result = await list(plan, options, (entry) => print({ body: [replayLines(plan, entry)] }));
    if (result === null) print({ body: [['', `The game goes on after turn ${grouped(plan.scope.to)}.`]] });
    return;
  }
  const entries: ListingEntry[] = [];
  const result = await list(plan, options, (entry) => entries.push(entry));
  const { outcome = null, reason = null, turns = null, winnerSeat = null, winnerEntrant = null } = result ?? {};
  const winner = { winner_seat: winnerSeat, winner_entrant: winnerEntrant, winner_seats: result?.winnerSeats ?? [] };
  printJson({ index: plan.index, outcome, reason, turns, ...winner, table: plan.table, entries });
}
