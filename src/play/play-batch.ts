/** Plays a batch in this thread. */

import { trueTime } from '../base/spies.js';
import type { Kernel } from '../engine/game.js';
import { createRecords, type Records } from '../engine/records.js';
import type { Batch, BatchFailure, BatchResult } from './batch.js';
import { certify } from './certify.js';
import { type DecisionWriter, getDecisionWriter } from './decisions.js';
import { isUserCode } from './entrant.js';
import { createFault } from './fault.js';
import { RowWriter } from './game-rows.js';
import type { Match } from './match.js';
import { Observation } from './observation.js';
import { Audit } from './probe/audit.js';
import { hasUserCode, unitSize } from './table.js';
import { TallyBuilder } from './tally-builder.js';

/** Games are played this many units at a time, and then tallied: two small loops are faster than one large one. */
const CHUNK_UNITS = 256;

function observeGames(
  match: Match,
  source: Pick<Kernel, 'playGames'>,
  observation: Observation,
  first: number,
  games: number,
  records: Records,
  at: number,
): void {
  const unit = unitSize(match.table);
  const { kernel } = match;
  kernel.listener = observation;
  try {
    for (let i = 0; i < games; i++) {
      source.playGames(first + i, 1, records, at + i);
      observation.endGame(match.resultAt(first + i, records, at + i));
      if ((i + 1) % unit === 0) observation.endUnit();
    }
  } finally {
    kernel.listener = null;
  }
}

function addWaits({ table, seating: { waits } }: Match, tally: TallyBuilder): void {
  for (const [i, entrant] of table.entrants.entries()) {
    if (waits[2 * i] > 0 && isUserCode(entrant)) tally.addWaits(i, waits[2 * i], waits[2 * i + 1]);
  }
}

/** Where a batch's games are recorded. */
interface Recorders {
  readonly records: Records;
  readonly tally: TallyBuilder;
  readonly observation: Observation | null;
  readonly rows: RowWriter | null;
  readonly decisions: DecisionWriter | null;
  readonly audit: Audit | null;
}

type Trapped = [index: number, reason: string];

/**
 * Plays and tallies a batch, and returns the endless games that are to be certified. Only this part gets hot: were it
 * one function with what comes before and after, the optimiser would spend longer on it than on the game.
 */
function playChunks(
  match: Match,
  { from, to, wants }: Batch,
  { records, tally, observation, rows, decisions, audit }: Recorders,
): Trapped[] {
  const chunk = CHUNK_UNITS * unitSize(match.table);
  const source = decisions ?? match.kernel;
  const trapped: Trapped[] = [];
  for (let first = from; first < to; first += chunk) {
    const games = Math.min(chunk, to - first) | 0;
    const at = wants.records ? (first - from) | 0 : 0;
    // Trials and certificates play games again, so the answers that count are those between here and `addWaits`.
    match.seating.waits.fill(0);
    if (observation === null) source.playGames(first, games, records, at);
    else observeGames(match, source, observation, first, games, records, at);
    addWaits(match, tally);
    audit?.note(first, games, records, at);
    tally.add(records, at, at + games);
    rows?.add(first, games, records, at);
    for (let i = 0; i < games && trapped.length < (wants.certificates ?? 0); i++) {
      const ending = records.ending[at + i];
      if (tally.isEndless(ending)) trapped.push([first + i, match.game.endings[ending].reason]);
    }
  }
  return trapped;
}

export function playBatch(unwatched: Match, batch: Batch): BatchResult | BatchFailure {
  const started = trueTime();
  const { table, from, to, wants } = batch;
  const decisions = wants.decisions === undefined ? null : getDecisionWriter(unwatched, wants.decisions);
  const match = decisions?.match ?? unwatched;
  const { game, observer } = match;
  const unit = unitSize(table);
  const records = createRecords(wants.records ? to - from : Math.min(CHUNK_UNITS * unit, to - from));
  const tally = new TallyBuilder(game.endings, table.players, unit, game.counter !== undefined);
  const observation = observer && new Observation(match);
  const rows = wants.rows ? new RowWriter(match, to - from) : null;
  const audit = hasUserCode(table) ? Audit.of(unwatched) : null;
  try {
    const trapped = playChunks(match, batch, { records, tally, observation, rows, decisions, audit });
    const result = {
      from,
      to,
      tally: tally.build(observation?.build() ?? []),
      records: wants.records ? records : null,
      rows: rows?.build() ?? null,
      ...(decisions && { decisions: decisions.build() }),
      certificates: trapped.map(([index, reason]) => JSON.stringify(certify(unwatched, index, reason))),
      milliseconds: trueTime() - started,
    };
    const fault = audit?.finish(observation, result.milliseconds);
    return fault ? { fault } : result;
  } catch (error) {
    return { fault: createFault(error, match.seating.currentCall) };
  }
}
