import type { Command } from 'commander';
import { printable } from '../../base/text.js';
import { GAMES } from '../../games/index.js';
import { type Starter, writeRules, writeStarter } from '../../study/starter.js';
import { addJsonFlag, type JsonFlag } from '../flags.js';
import { print, printJson } from '../output.js';

interface Flags extends JsonFlag {
  readonly game?: string;
  readonly from?: string;
  readonly force?: boolean;
}

function describeStarter({ file, game, command, run }: Starter): string {
  if (run === undefined) return `Wrote ${printable(file)}. Try it:\n  ${command}`;
  return [
    `Wrote ${printable(file)}, a copy of ${game}. Edit it, and then play it:`,
    `  ${run}`,
    'To see what your change does:',
    `  ${command}`,
  ].join('\n');
}

export function define(command: Command): void {
  const games = GAMES.filter(({ strategies }) => strategies !== null).map(({ name }) => name);
  command
    .argument('<name>', 'writes NAME.ts; for a strategy in JavaScript, end it in .js or .mjs')
    .option('--game <name>', `write a strategy for ${games.join(', ')} or a rules file (default: ${GAMES[0].name})`)
    .option('--from <game>', 'write a game in place of a strategy: a copy of the rules of this built-in one')
    .option('--force', 'replace a file of that name');
  addJsonFlag(command).action(async (name: string, flags: Flags) => {
    const starter = flags.from === undefined ? await writeStarter(name, flags) : writeRules(name, flags.from, flags);
    if (flags.json) printJson(starter);
    else print(describeStarter(starter));
  });
}
