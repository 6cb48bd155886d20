import type { Command } from 'commander';
import { InputError } from '../../base/errors.js';
import { shellCommand } from '../../base/text.js';
import { addJsonFlag, collect, type JsonFlag } from '../flags.js';
import { print, printJson } from '../output.js';

interface FitFlags extends JsonFlag {
  readonly column?: string[];
  readonly unit?: string;
  readonly where?: string[];
  readonly blanks?: string;
  readonly lists?: string;
  readonly pool?: boolean;
  readonly model?: string[];
}

async function fit(file: string, { model, json, ...choices }: FitFlags): Promise<void> {
  const { fitFile } = await import('../../fit/fit-file.js');
  const { fitJson, fitText } = await import('../../report/text/fit.js');
  const result = await fitFile(file, { ...choices, models: model });
  if (json) printJson(fitJson(result));
  else print(fitText(result));
  if (result.obstacle === undefined) return;
  const resample = shellCommand(['--player', result.empiricalSpec]);
  throw new InputError(`${result.obstacle}; measure more, or resample these with ${resample}`);
}

export function define(command: Command): void {
  command
    .argument('<file>', 'measured times: CSV, TSV, JSON or an E-Prime log, up to 200 MB')
    .option(
      '--column <name>',
      'the column of times, by name or number; repeat it (default: the one that can be meant)',
      collect,
    )
    .option('--unit <ms|s>', 'its unit (default: what the file says, or what the values show)')
    .option('--where <key=value>', 'use only these rows; KEY!=VALUE leaves rows out; repeat it', collect)
    .option('--blanks <miss|skip>', 'what a trial without a time is (default: skip up to a tenth, and ask about more)')
    .option('--lists <first|all>', "which times of a cell's list count (default: the first, unless most hold several)")
    .option('--pool', 'take groups of rows together, however unlike they are')
    .option(
      '--model <name>',
      'ex-gaussian, lognormal, shifted-wald, mixture, diffusion or empirical; repeat it (default: the first three, and mixture if it fits best)',
      collect,
    );
  addJsonFlag(command).action(fit);
}
