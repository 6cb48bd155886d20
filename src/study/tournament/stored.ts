/** Who played in the folder of a tournament. */
import { join } from 'node:path';
import { z } from 'zod';
import { LIMITS } from '../../base/limits.js';
import { checkShape } from '../../base/stored.js';
import { quote } from '../../base/text.js';
import type { Table } from '../../play/table.js';
import { MANIFEST, type Manifest } from '../../store/manifest.js';
import { type ResultRow, readSheet } from '../../store/result-sheet.js';
import { checkTable, tableSchema } from '../../store/stored-table.js';
import { LINE_UPS_FILE } from './play.js';
import { createSchedule, type Schedule } from './schedule.js';

export interface StoredTournament extends Schedule {
  /** What all line-ups share. Its entrants are all the candidates, however many seats there are. */
  readonly table: Table;
  readonly dropped: readonly ResultRow[];
}

function readCandidates(manifest: Manifest, where: string): Table {
  const { players, entrants } = checkShape(tableSchema, manifest, where);
  const seated = new Array(checkShape(z.int().min(2).max(100), players, where)).fill(entrants[0]);
  return { ...checkTable({ ...manifest, entrants: seated }, where), entrants };
}

/** `lineUps[N - 1]` is line-up N, with its table and the games that it played. It reads the folders of 0.1.0 too. */
export async function readTournament(folder: string, manifest: Manifest): Promise<StoredTournament> {
  const where = quote(join(folder, MANIFEST));
  const table = readCandidates(manifest, where);
  const { games } = checkShape(z.object({ games: z.int().min(1).max(LIMITS.games) }), manifest, where);
  const sheet = await readSheet(join(folder, 'dropped.csv'), ['label', 'reason']);
  const labels = sheet.rows.map((row) => row.text('label'));
  const entrants = table.entrants.filter(({ label }) => !labels.includes(label.trim()));
  if (entrants.length < 2 || entrants.length + labels.length !== table.entrants.length) {
    throw sheet.fault(`does not agree with the players in ${MANIFEST}`);
  }
  const version = manifest.files.includes(LINE_UPS_FILE) ? 2 : 1;
  return { table, dropped: sheet.rows, ...createSchedule({ ...table, entrants }, games, version) };
}
