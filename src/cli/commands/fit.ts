import type { Command } from 'commander';
import { InputError } from '../../base/errors.js';
import { shellCommand } from '../../base/text.js';
import { addJsonFlag, collect, type JsonFlag } from '../flags.js';
import { print, printJson } from '../output.js';

interface FitFlags extends JsonFlag {
  readonly column?: string;
  readonly unit?: string;
  readonly where?: string[];
  readonly model?: string[];
}

async function fit(file: string, { column, unit, where, model, json }: FitFlags): Promise<void> {
  const { fitFile } = await import('../../fit/fit-file.js');
  const { fitJson, fitText } = await import('../../report/text/fit.js');
  const result = await fitFile(file, { column, unit, where, models: model });
  if (json) printJson(fitJson(result));
  else print(fitText(result));
  if (result.obstacle === undefined) return;
  const resample = shellCommand(['--player', result.empiricalSpec]);
  throw new InputError(`${result.obstacle}; measure more, or resample these with ${resample}`);
}

export function define(command: Command): void {
  command
    .argument('<file>', 'measured times: CSV, TSV, JSON or an E-Prime log, up to 200 MB')
    .option('--column <name>', 'the column of times (default: the one that can be meant)')
    .option('--unit <ms|s>', 'its unit (default: what the file says, or what the values show)')
    .option('--where <key=value>', 'use only these rows; KEY!=VALUE leaves rows out; repeat it', collect)
    .option(
      '--model <name>',
      'ex-gaussian, lognormal, shifted-wald, mixture, diffusion or empirical; repeat it (default: the first three, and mixture if it fits best)',
      collect,
    );
  addJsonFlag(command).action(fit);
}
