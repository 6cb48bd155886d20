/** `snaplab experiment`: a grid of tables, played on one pool of workers. */
import { InputError } from '../../base/errors.js';
import type { Runner } from '../../workers/runner.js';
import { type OptionsOf, readOptions, repeatCommand } from '../signatures.js';
import { runStudy, type StudyOptions } from '../study.js';
import { experimentFiles } from './csv-files.js';
import { type CellDefinition, cellTable, type ExperimentDefinition, valuesOf } from './definition.js';
import { type ExperimentInput, readSource } from './file.js';
import { isPrecise, tallyToPrecision } from './precision.js';
import { resolveExperiment } from './resolve.js';
import { type CellFindings, type CellResult, cellResults, type ExperimentResult, type PlannedCell } from './results.js';

export interface ExperimentOptions extends OptionsOf<'experiment'> {}

type Played = CellFindings & { readonly precision_met: boolean | null };

/** Reads and checks an experiment, and plays nothing. */
export async function planExperiment(
  input: ExperimentInput,
  options: ExperimentOptions = {},
): Promise<ExperimentDefinition> {
  return resolveExperiment(readSource(input), options);
}

export function plannedCell(definition: ExperimentDefinition, i: number): PlannedCell {
  const cell = definition.cells[i];
  return { cell: i + 1, values: valuesOf(definition, cell), not_applied: cell.not_applied ?? [] };
}

async function playCell(runner: Runner, definition: ExperimentDefinition, cell: CellDefinition): Promise<Played> {
  const table = cellTable(definition, cell);
  const { games, precision } = cell;
  const tally = await (precision ? tallyToPrecision(runner, table, games, precision) : runner.tally(table, 0, games));
  return { ...cellResults(table, tally), precision_met: precision ? isPrecise(table, tally, precision) : null };
}

/** Cells that come to the same table, as when a rule does not apply, are played once. */
async function playCells(runner: Runner, definition: ExperimentDefinition): Promise<CellResult[]> {
  const keys = definition.cells.map((cell) => JSON.stringify([cell.setup, cell.entrants, cell.games, cell.precision]));
  const distinct = [...new Map(keys.map((key, i) => [key, definition.cells[i]]))];
  runner.plan(distinct.reduce((sum, [, { games, precision }]) => sum + (precision ? 0 : games), 0));
  const played = new Map(
    await runner.map(distinct, async ([key, cell]) => [key, await playCell(runner, definition, cell)] as const),
  );
  return keys.map((key, i) => ({ ...plannedCell(definition, i), ...(played.get(key) as Played) }));
}

/**
 * Plays a definition: one from `planExperiment`, or one that `checkDefinition` read from a run.json.
 * `command` is the words after `snaplab` that repeat the work.
 */
export async function playExperiment(
  definition: ExperimentDefinition,
  command: readonly string[],
  options: StudyOptions = {},
): Promise<ExperimentResult> {
  if (options.shard !== undefined && definition.cells.some(({ precision }) => precision)) {
    throw new InputError(
      'a shard cannot tell when a precision is reached; give every cell "games" alone, or drop --shard',
    );
  }
  const play = (runner: Runner): Promise<CellResult[]> => playCells(runner, definition);
  const cells = await runStudy(options, { command, definition, play, files: experimentFiles(definition) });
  return { title: definition.title, axes: definition.axes, cells };
}

export async function experiment(input: ExperimentInput, given: ExperimentOptions = {}): Promise<ExperimentResult> {
  const options = readOptions('experiment', given);
  const definition = await planExperiment(input, options);
  const command = repeatCommand('experiment', options, typeof input === 'string' ? input : 'FILE');
  return playExperiment(definition, command, options);
}
