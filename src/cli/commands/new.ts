import type { Command } from 'commander';
import { printable } from '../../base/text.js';
import { GAMES } from '../../games/index.js';
import { writeStarter } from '../../study/starter.js';
import { addJsonFlag, type JsonFlag } from '../flags.js';
import { print, printJson } from '../output.js';

interface Flags extends JsonFlag {
  readonly game?: string;
  readonly force?: boolean;
}

export function define(command: Command): void {
  const games = GAMES.filter(({ strategies }) => strategies !== null).map(({ name }) => name);
  command
    .argument('<name>', 'the name of the strategy, and of its file NAME.ts; end it in .js or .mjs for JavaScript')
    .option('--game <name>', `${games.join(', ')} (default: ${GAMES[0].name})`)
    .option('--force', 'replace a file of that name');
  addJsonFlag(command).action((name: string, flags: Flags) => {
    const starter = writeStarter(name, flags);
    if (flags.json) printJson(starter);
    else print(`Wrote ${printable(starter.file)}. Try it:\n  ${starter.command}`);
  });
}
