/** Cuts a range of games into batches, keeps a bounded number in flight, and hands back their results in order. */
import { type Batch, type BatchFailure, type BatchResult, unwrap, type Wants } from '../play/batch.js';
import { type Table, unitSize } from '../play/table.js';

/** Plays batches somewhere: on threads, or through a queue. */
export interface Executor {
  /** How many batches it can play at the same time. It may change as workers come and go. */
  readonly capacity: number;
  /** How many games are planned in all, so far. It is only a hint. */
  expect?(games: number): void;
  play(batch: Batch): Promise<BatchResult | BatchFailure>;
  close(): Promise<void>;
}

/** Long enough that sending a batch costs little beside playing it, and short enough to stop and save promptly. */
export const TARGET_MS = 100;
/** Towards the end batches shrink, so that all workers finish together, but not below this. */
const SHORTEST_MS = 4;
/** A batch may be this many times larger than the largest one timed so far. */
const GROWTH = 64;
const IN_FLIGHT_PER_WORKER = 3;
/** While one slow batch holds up the results, the other workers may get this many batches each ahead of it. */
const AHEAD_PER_WORKER = 16;
/** Bounds the memory of results that hold something for each game. */
const MAX_RECORDED_GAMES = 32_768;
const MAX_GAMES_WITH_DECISIONS = 256;
const MAX_CERTIFICATES = 2_000;

function maxGames({ records, rows, decisions }: Wants, certificates: number): number {
  if (decisions !== undefined) return MAX_GAMES_WITH_DECISIONS;
  if (certificates > MAX_CERTIFICATES) return MAX_CERTIFICATES;
  return records || rows ? MAX_RECORDED_GAMES : Infinity;
}

/** Sizes batches from the time that earlier ones took. Tallies merge exactly, so sizes never reach a result. */
class Pace {
  private unitsPerMs = 0;
  private largestTimed = 0;

  note(units: number, milliseconds: number): void {
    this.unitsPerMs = units / Math.max(milliseconds, 0.01);
    this.largestTimed = Math.max(this.largestTimed, units);
  }

  /** Until a batch of nearly full size has been timed, more of them in flight would only be more small ones. */
  get isSettled(): boolean {
    return this.largestTimed > 0 && this.largestTimed * GROWTH >= this.unitsPerMs * TARGET_MS;
  }

  nextUnits(unitsLeft: number, workers: number): number {
    const share =
      workers > 1 ? Math.max(unitsLeft / (IN_FLIGHT_PER_WORKER * workers), this.unitsPerMs * SHORTEST_MS) : unitsLeft;
    return Math.max(1, Math.floor(Math.min(share, this.unitsPerMs * TARGET_MS, this.largestTimed * GROWTH, unitsLeft)));
  }
}

/**
 * The results of games `from` to `to` in index order, so that a failure is always that of the first game to fail.
 * `workers` says how many this range should keep busy. `wants.certificates` counts over the whole range.
 * Leaving the loop early abandons the batches in flight.
 */
export async function* playInOrder(
  executor: Executor,
  workers: () => number,
  table: Table,
  from: number,
  to: number,
  wants: Wants = {},
): AsyncGenerator<BatchResult> {
  const unit = unitSize(table);
  const pace = new Pace();
  const inFlight: Promise<BatchResult | BatchFailure>[] = [];
  let certificates = wants.certificates ?? 0;
  let next = from;
  let unfinished = 0;
  let isWaiting = false;

  const send = (): void => {
    const mostGames = maxGames(wants, certificates);
    const units = Math.min(pace.nextUnits((to - next) / unit, workers()), Math.ceil(mostGames / unit));
    const result = executor.play({ table, from: next, to: next + units * unit, wants: { ...wants, certificates } });
    unfinished++;
    inFlight.push(result);
    next += units * unit;
    // A rejection is met when this batch's turn comes; until then, or if it never does, it must not count as unhandled.
    result.then((done) => 'tally' in done && finished(units, done)).catch(() => {});
  };

  const topUp = (): void => {
    const count = Math.max(1, workers());
    const room = (pace.isSettled ? IN_FLIGHT_PER_WORKER : 1) * count;
    while (next < to && unfinished < room && inFlight.length < (isWaiting ? AHEAD_PER_WORKER * count : room)) send();
  };

  const finished = (units: number, { milliseconds }: BatchResult): void => {
    unfinished--;
    pace.note(units, milliseconds);
    if (isWaiting) topUp();
  };

  for (;;) {
    topUp();
    const oldest = inFlight.shift();
    if (oldest === undefined) return;
    isWaiting = true;
    const result = unwrap(
      table,
      await oldest.finally(() => {
        isWaiting = false;
      }),
    );
    const kept = result.certificates.slice(0, certificates);
    certificates -= kept.length;
    yield { ...result, certificates: kept };
  }
}
