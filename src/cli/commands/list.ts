import type { Command } from 'commander';
import { InputError } from '../../base/errors.js';
import { gameText, listText, optionText, overviewText, strategyText } from '../../report/text/list.js';
import { catalogue, lookUp } from '../../study/catalogue.js';
import { addJsonFlag, type JsonFlag } from '../flags.js';
import { print, printJson } from '../output.js';

interface Flags extends JsonFlag {
  readonly game?: string;
  readonly all?: boolean;
}

const TEXTS = { game: gameText, strategy: strategyText, option: optionText };

export function define(command: Command): void {
  command
    .argument('[name]', 'a game, a rule option, a strategy, a parameter, or a rules file or strategy file')
    .option('--all', 'explain every game and strategy')
    .option('--game <name>', 'explain this game and all of its strategies');
  addJsonFlag(command).action(async (name: string | undefined, { game, all, json }: Flags) => {
    if (name === undefined) {
      const found = await catalogue(game);
      return json ? printJson(found) : print(all || game !== undefined ? listText(found) : overviewText(found));
    }
    if (all) throw new InputError('give a name or --all, not both');
    const found = await lookUp(name, game);
    return json ? printJson(found) : print(TEXTS[found.kind](found));
  });
}
