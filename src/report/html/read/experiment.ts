/** The results in the folder of an experiment. What each cell is comes from run.json, which no spreadsheet rewrites. */
import { join } from 'node:path';
import { quote } from '../../../base/text.js';
import { type Table, unitSize } from '../../../play/table.js';
import type { Estimate } from '../../../stats/intervals.js';
import { MANIFEST, type Manifest } from '../../../store/manifest.js';
import { type ResultRow, readSheet } from '../../../store/result-sheet.js';
import { cellTable, type ExperimentDefinition } from '../../../study/experiment/definition.js';
import { checkDefinition } from '../../../study/experiment/stored.js';
import type { WarnedEstimate } from '../../wording.js';
import type { Keys } from '../charts/chart.js';
import type { Survival } from '../charts/survival.js';
import { checkOutcomes, inOrder, lengthsIn, readWarning } from './run.js';

export interface StoredCell {
  /** Counted from 1. */
  readonly cell: number;
  /** Its value on each axis. */
  readonly values: readonly string[];
  /** Its number and those values, under the names that results.csv gives them. */
  readonly keys: Keys;
  readonly table: Table;
  readonly cheats: boolean;
  /** Its row of results.csv. */
  readonly row: ResultRow;
  readonly missedPrecision: boolean;
  readonly notApplied: readonly string[];
  readonly measures: ReadonlyMap<string, Estimate & WarnedEstimate>;
}

export interface StoredExperiment {
  readonly definition: ExperimentDefinition;
  readonly cells: readonly StoredCell[];
}

async function readMeasures(folder: string, tables: readonly Table[]): Promise<StoredCell['measures'][]> {
  const measures = tables.map(() => new Map<string, Estimate & WarnedEstimate>());
  const count = tables.reduce((sum, { observer }) => sum + (observer?.measures.length ?? 0), 0);
  if (count === 0) return measures;
  for (const row of (await readSheet(join(folder, 'measures.csv'), ['cell', 'measure', 'mean'])).exactly(count)) {
    const own = measures[row.count('cell') - 1];
    if (own === undefined || own.has(row.text('measure'))) throw row.fault('cell', 'is out of sequence');
    own.set(row.text('measure'), { ...row.estimate('mean'), ...readWarning(row) });
  }
  return measures;
}

export async function readExperiment(folder: string, manifest: Manifest): Promise<StoredExperiment> {
  const definition = checkDefinition(manifest, quote(join(folder, MANIFEST)));
  const sheet = await readSheet(join(folder, 'results.csv'), ['cell', 'games', 'endless_rate']);
  const rows = inOrder(sheet, 'cell', definition.cells.length);
  const tables = definition.cells.map((cell) => cellTable(definition, cell));
  const measures = await readMeasures(folder, tables);
  const cells = definition.cells.map(({ values, games, precision, not_applied = [] }, i): StoredCell => {
    const [row, table] = [rows[i], tables[i]];
    checkOutcomes(row, precision ? Math.min(games, row.count('games')) : games);
    return {
      ...{ cell: i + 1, values: values.map(String), table, row, measures: measures[i], notApplied: not_applied },
      keys: { cell: i + 1, ...Object.fromEntries(definition.axes.map(({ name }, at) => [name, values[at]])) },
      cheats: table.entrants.some(({ traits }) => traits.cheats),
      missedPrecision: precision !== undefined && !row.flag('precision_met'),
    };
  });
  return { definition, cells };
}

/** What the plot of games still going needs, for each of these cells. */
export async function readSurvival(folder: string, cells: readonly StoredCell[]): Promise<Omit<Survival, 'label'>[]> {
  const sheet = await readSheet(join(folder, 'lengths.csv'), ['cell', 'turns', 'turns_to', 'games']);
  return cells.map(({ cell, keys, row, table }) => {
    const lengths = lengthsIn(sheet.rows.filter((bin) => bin.count('cell') === cell));
    if (lengths.reduce((sum, { games }) => sum + games, 0) !== row.count('wins') + row.count('draws')) {
      throw sheet.fault(`does not hold all the finished games of cell ${cell}`);
    }
    const games = row.count('games');
    const endless = row.rate('endless_rate', 'endless');
    return { keys, games, deals: games / unitSize(table), maxTurns: table.max_turns, lengths, endless };
  });
}
