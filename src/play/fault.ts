/** Turns whatever went wrong during a game into an error that names who did it, and how to see it again. */

import { EXIT, messageOf, SnaplabError } from '../base/errors.js';
import { listFrames } from '../base/stack.js';
import { quote, shellCommand } from '../base/text.js';
import { entrantInSeat, readCurrentCall, StrategyViolation } from '../players/seating.js';
import { ProgramError } from '../plugins/program.js';
import { RulesError } from '../rules/errors.js';
import { type Table, tableFlags, unitSize } from './table.js';

/** In place of an entrant's number: the code of a user's rules file. */
export const RULES = -1;

/** In place of a seat in `currentCall`: the observer is being called. No table has so many seats. */
export const OBSERVER_SEAT = 31;

export const SAME_SEED = 'so the same seed would not give the same results';

/** A strategy has taken chance from elsewhere than the stream that it is handed. */
export class UnseededDraw extends StrategyViolation {
  constructor(source: string) {
    super(`uses ${source}, ${SAME_SEED}; draw from the "random" that it is handed`);
  }
}

/** The observer did something wrong. The message completes the sentence "the observer ...". */
export class ObserverFault extends Error {}

/** Plain data, so that it can cross threads and queues. */
export interface Fault {
  readonly index: number;
  /** The seat at fault, from 1; 0 for the observer or the rules. */
  readonly seat: number;
  readonly isOfRules?: boolean;
  /** Completes the sentence "the strategy ...". */
  readonly what: string;
  /** Further lines, from a thrown error's own `details` or the place of the throw. */
  readonly details: readonly string[];
  /** Set for a fault that takes several games to show, so that no replay of one can. */
  readonly spansGames?: boolean;
  /** The `--strategy-timeout` that a replay needs to stop as the run did, if not the default. */
  readonly timeout?: number;
}

/** A strategy, an observer or a rules file failed during a game. */
export class StrategyError extends SnaplabError {
  /** The entrant at fault, from 1; 0 for the observer or the rules. */
  readonly entrant: number;

  constructor(
    readonly table: Table,
    readonly fault: Fault,
  ) {
    const { index, details, timeout, spansGames } = fault;
    const replay = `${replayCommand(table, index)}${timeout === undefined ? '' : ` --strategy-timeout ${timeout}`}`;
    super(describeFault(table, fault), EXIT.failed, [
      ...details,
      ...(spansGames ? [] : [`To see it again: ${replay}`]),
    ]);
    this.entrant = entrantAtFault(table, fault);
  }
}

function entrantAtFault(table: Table, { index, seat }: Fault): number {
  return seat === 0 ? 0 : entrantInSeat(seat - 1, index, unitSize(table)) + 1;
}

export function describeFault(table: Table, fault: Fault): string {
  const who = fault.isOfRules ? describeRules(table) : culprit(table, entrantAtFault(table, fault), fault.seat);
  return `in game ${fault.index}, ${who} ${fault.what}`;
}

export function describeRules({ game }: Table): string {
  return `the rules of ${quote(game)}`;
}

function culprit(table: Table, entrant: number, seat: number): string {
  if (entrant === 0) return table.observer === null ? 'snaplab' : `the observer ${quote(table.observer.name)}`;
  const { strategy, label } = table.entrants[entrant - 1];
  return `the strategy ${quote(strategy)} (${label === strategy ? '' : `${quote(label)}, `}entrant ${entrant}, seat ${seat})`;
}

export function replayCommand(table: Table, index: number): string {
  return shellCommand(['snaplab', 'replay', ...tableFlags(table), '--index', String(index)]);
}

/** The file and line of a throw, which helps a strategy's author more than a whole stack would. */
export function placeOf(error: unknown): string[] {
  const [frame] = listFrames(error);
  return frame ? [`Thrown in ${frame.path}:${frame.line}`] : [];
}

/** Who is to blame for `error`, by `currentCall`. An error that arose outside any player is thrown on. */
export function createFault(error: unknown, currentCall: Int32Array): Fault {
  const { index, seat: asked } = readCurrentCall(currentCall);
  const seat = asked === OBSERVER_SEAT ? 0 : asked;
  currentCall[0] = 0;
  if (error instanceof ObserverFault) return { index, seat: 0, what: error.message, details: [] };
  if (error instanceof RulesError) return { index, seat: 0, isOfRules: true, what: error.what, details: error.details };
  if (asked === 0) throw error;
  if (error instanceof StrategyViolation) return { index, seat, what: error.message, details: [] };
  const { details } = (error ?? {}) as { details?: unknown };
  const what = error instanceof ProgramError ? error.message : `threw: ${messageOf(error)}`;
  return { index, seat, what, details: Array.isArray(details) ? details.map(String) : placeOf(error) };
}

/** The fault of an entrant (from 1; 0 for the observer, or `RULES`) in game `index`. */
export function createEntrantFault(
  table: Table,
  entrant: number,
  index: number,
  what: string,
  details: string[] = [],
): Fault {
  const seat = table.entrants.findIndex((_, at) => entrantInSeat(at, index, unitSize(table)) + 1 === entrant) + 1;
  return { index, seat, ...(entrant === RULES && { isOfRules: true }), what, details };
}
