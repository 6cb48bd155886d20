/** `snaplab baseline`: records what an experiment comes to, for `snaplab check` to hold it to. */
import { accessSync, constants, existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { emitWarning } from '../../base/arguments.js';
import { InputError } from '../../base/errors.js';
import { causeOf, writeWhole } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { VERSION } from '../../base/package.js';
import { quote } from '../../base/text.js';
import { GENERATOR } from '../../random/random.js';
import { withRunner } from '../../workers/runner.js';
import { cellTable, valuesOf } from '../experiment/definition.js';
import { type ExperimentInput, readSource } from '../experiment/file.js';
import { tallyToPrecision } from '../experiment/precision.js';
import { resolveExperiment } from '../experiment/resolve.js';
import type { OptionsOf } from '../signatures.js';
import { BASELINE_FORMAT, type Baseline, isEdited, readBaseline } from './format.js';
import { layoutFor, recordCell } from './record.js';

export interface BaselineOptions extends OptionsOf<'recordBaseline'> {}

/** Refuses to replace a file, unless it is a baseline whose `field` is the same. */
function protect<Field extends keyof Baseline>(path: string, field: Field, value: Baseline[Field]): void {
  if (!existsSync(path)) return;
  let old: Baseline | undefined;
  try {
    old = readBaseline(path);
  } catch {
    // It is some other file, and the message says so.
  }
  const isWhole = old && !isEdited(old);
  if (isWhole && isDeepStrictEqual(old?.[field], value)) return;
  const what =
    old === undefined ? 'something other than a baseline' : `${isWhole ? 'a different' : 'an edited'} baseline`;
  throw new InputError(`${quote(path)} holds ${what}; name another file, or add --force to replace it`);
}

function checkWritable(path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    accessSync(dirname(path), constants.W_OK);
    if (path === '' || /[\\/]$/.test(path) || statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
      throw new Error('it is not a file');
    }
  } catch (error) {
    throw new InputError(
      `cannot write the baseline ${quote(path)}: ${causeOf(error)}; give --out a name such as base.json`,
    );
  }
}

export async function recordBaseline(input: ExperimentInput, options: BaselineOptions = {}): Promise<Baseline> {
  const { out, force } = options;
  if (force && out === undefined) emitWarning(options, '"force" has no effect without "out"');
  const source = readSource(input);
  const definition = await resolveExperiment(source, options);
  const experiment = {
    lines: source.text.trimEnd().split(/\r\n?|\n/),
    folder: relative(dirname(out ?? '.'), source.folder).replaceAll(sep, '/') || '.',
    scale: definition.scale,
  };
  if (out !== undefined) checkWritable(out);
  if (out !== undefined && !force) protect(out, 'experiment', experiment);
  const cells = await withRunner(options, (runner) => {
    for (const { games, precision } of definition.cells) if (!precision) runner.plan(games);
    return runner.map(definition.cells, async (cell) => {
      const table = cellTable(definition, cell);
      const games = cell.precision
        ? (await tallyToPrecision(runner, table, cell.games, cell.precision)).games
        : cell.games;
      if (cell.precision) runner.plan(games);
      const recording = await recordCell(runner, table, layoutFor(table, games, definition.cells.length));
      return { values: valuesOf(definition, cell), ...recording };
    });
  });
  const baseline = { ...BASELINE_FORMAT, snaplab_version: VERSION, generator: { ...GENERATOR }, experiment, cells };
  if (out === undefined) return baseline;
  if (!force) protect(out, 'cells', cells);
  const text = `${JSON.stringify(baseline, null, 2)}\n`;
  if (text.length > LIMITS.dataBytes)
    throw new InputError('the baseline would be too large to read back; split the experiment');
  writeWhole(out, text);
  return baseline;
}
