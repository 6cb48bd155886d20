import { createRecords } from '../../src/engine/records.js';
import { Match } from '../../src/play/match.js';
import { playBatch } from '../../src/play/play-batch.js';
import { TallyBuilder } from '../../src/play/tally-builder.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { Runner } from '../../src/workers/runner.js';

/** Plays games of a resolved table in this thread, and returns the batch's result. */
export async function playHere(table, from, to, wants = {}) {
  const match = await Match.open(table);
  const result = playBatch(match, { table, from, to, wants });
  match.close();
  if (!('tally' in result)) throw new Error(JSON.stringify(result));
  return result;
}

/** A runner that plays in this thread, for tests that need hundreds of small studies. */
export function runnerHere() {
  const matches = new Map();
  const play = async (batch) => {
    if (!matches.has(batch.table)) matches.set(batch.table, Match.open(batch.table));
    return playBatch(await matches.get(batch.table), batch);
  };
  return new Runner({ capacity: 1, play }, {});
}

/** The deals of a table's first games, as piles of card codes. */
export async function dealsOf(input, games) {
  const match = await Match.open(await resolveTable({ ...input, maxTurns: 1 }));
  const deals = [];
  match.kernel.listener = { eventTypes: new Set(), dealt: (deal) => deals.push(deal), event() {}, turnEnded() {} };
  for (let index = 0; index < games; index++) match.playOnKernel(index);
  return deals;
}

/** The tally of made-up games of two players, each `{ seat, turns }` and won. `unit` of them share a deal. */
export function tallyOfWins(games, unit, hasCounter = false) {
  const builder = new TallyBuilder([{ outcome: 'win', reason: 'round' }], 2, unit, hasCounter);
  const records = createRecords(games.length);
  for (const key of ['seat', 'turns']) records[key].set(games.map((game) => game[key]));
  records.counter.fill(1);
  builder.add(records, 0, games.length);
  return builder.build([]);
}
