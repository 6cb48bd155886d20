/** Playing backwards, which a game may offer to `search` by exporting a `Rewinder` as `rewinder` from its rewind.ts. */
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { packageFile } from '../base/package.js';
import type { Deal, Game } from '../engine/game.js';

export interface Rewinder {
  /**
   * The deal of the same shape that takes longest to run into this deal's game, or null if none takes longer than the
   * deal itself. It is only a suggestion: the engine plays it before anything is claimed.
   */
  longerRelative(deal: Deal): Deal | null;
}

export async function loadRewinder({ name }: Game): Promise<Rewinder | null> {
  const file = packageFile(`dist/src/games/${name}/rewind.js`);
  return existsSync(file) ? (await import(pathToFileURL(file).href)).rewinder : null;
}
