import type { Command } from 'commander';
import { listOf } from '../../base/text.js';
import { cellCommand, experimentText, planText } from '../../report/text/experiment.js';
import { experiment, planExperiment, plannedCell } from '../../study/experiment/experiment.js';
import { addJsonFlag, type JsonFlag } from '../flags.js';
import { print, printJson, say } from '../output.js';
import { addWorkFlags, type WorkFlags, warn, work } from '../work.js';

interface Flags extends WorkFlags, JsonFlag {
  readonly scale?: string;
  readonly dryRun?: boolean;
}

async function showPlan(file: string, { scale, json, strategyTimeout }: Flags): Promise<void> {
  const definition = await planExperiment(file, { scale, strategyTimeout });
  if (!json) return print(planText(definition));
  const cells = definition.cells.map((cell, i) => ({
    ...plannedCell(definition, i),
    games: cell.games,
    precision: cell.precision ?? null,
    command: cellCommand(definition, cell),
  }));
  printJson({ title: definition.title, axes: definition.axes, cells });
}

export function define(command: Command): void {
  command
    .argument('<file>', 'a YAML or JSON file with a table and the axes to sweep; see docs/experiments.md')
    .option('--scale <factor>', "multiply every cell's games; 0.01 gives a quick pass")
    .option('--dry-run', 'check the file and list its cells, and play nothing');
  addWorkFlags(command, { out: 'write results.csv, the other CSV files and run.json here', resume: true, shard: true });
  addJsonFlag(command).action(async (file: string, flags: Flags) => {
    if (flags.dryRun) {
      const unused = (['out', 'force', 'resume', 'shard', 'queue', 'workers'] as const).filter((flag) => flags[flag]);
      if (unused.length > 0)
        warn(`--dry-run plays and writes nothing, so it does not use ${listOf(unused.map((flag) => `--${flag}`))}`);
      return showPlan(file, flags);
    }
    const result = await work(flags, (options) => experiment(file, { ...options, scale: flags.scale }));
    if (flags.json) printJson(result);
    else print(experimentText(result));
    if (flags.out !== undefined) say(`Wrote ${flags.out}`);
  });
}
