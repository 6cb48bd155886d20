import { readFileSync } from 'node:fs';
import { InputError } from '../base/errors.js';
import { findName, pickName } from '../base/names.js';
import { packageFile } from '../base/package.js';
import { quote } from '../base/text.js';
import type { Game } from '../engine/game.js';
import { beggarMyNeighbour } from './beggar-my-neighbour/index.js';
import { createGame } from './create-game.js';
import { easySnap } from './easy-snap/index.js';
import { explodingSnap } from './exploding-snap/index.js';
import { snap } from './snap/index.js';
import { speedSnap } from './speed-snap/index.js';

/** The built-in games. The first is the default. */
export const GAMES: readonly Game[] = [snap, speedSnap, easySnap, explodingSnap, beggarMyNeighbour];

export function findGame(name: string = GAMES[0].name): Game {
  const names = GAMES.map((game) => game.name);
  return GAMES[names.indexOf(pickName(name, names, 'game'))];
}

/** Results that bear a built-in game's name must be of that game. `owner` names the file in errors. */
export function checkVariantName(name: string, owner: string): void {
  const taken = findName(
    name,
    GAMES.map((game) => game.name),
  );
  if (taken) throw new InputError(`${owner} would be taken for the built-in ${taken}; use a name such as my-${taken}`);
}

/** The game of a user's rules file. `exported` is its default export, and `owner` names the file in errors. */
export function createVariant(name: string, exported: unknown, owner = `the rules ${quote(name)}`): Game {
  checkVariantName(name, owner);
  return createGame(name, exported, undefined, owner);
}

/** The text of a built-in game's rules file. */
export function readRulesSource({ name }: Game): string {
  return readFileSync(packageFile(`dist/rules/${name}.ts`), 'utf8');
}
