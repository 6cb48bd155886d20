/** Playouts for a search, which run inside the kernel from start to end. */
import type { Values } from '../../../base/options.js';
import type { ExplodingView, Move } from '../api.js';
import { ImaginedTable } from '../kernel/imagined-table.js';
import { MOVER, WINNER } from '../kernel/layout.js';
import { tableOf, type World } from './world.js';

/** In the order in which `kernel/assembly/judge.ts` reads them. */
const WEIGHT_NAMES = [
  'keepDervish',
  'keepRestart',
  'keepEscort',
  'keepSuits',
  'cover',
  'round',
  'takeover',
  'threat',
  'explosion',
] as const;

/** The weights of `hand-reader`'s parameters of the same names. */
export type PlayoutWeights = Readonly<Record<(typeof WEIGHT_NAMES)[number], number>>;

/**
 * A copy of a world with a policy built in, several times faster than `World.playOut`. The seat that was to move at the
 * start plays as `hand-reader` would if it knew only its own hand, and the others play as `greedy` does.
 */
export class Playout {
  readonly #table: ImaginedTable;

  /** `context` is the one given to `create`, or a view. */
  constructor(context: { readonly players: number; readonly rules: Values }, weights: PlayoutWeights) {
    const table = new ImaginedTable(context.players, context.rules);
    for (const [i, name] of WEIGHT_NAMES.entries()) table.exports.setWeight(table.address, i, weights[name]);
    this.#table = table;
  }

  /** 0 while the game goes on. */
  get winner(): number {
    return this.#table.words[WINNER] + 1;
  }

  /** What the mover sees. */
  view(): ExplodingView {
    return this.#table.view(this.#table.words[MOVER]);
  }

  /**
   * Becomes a copy of `world`. The 32 bits of `luck` decide all cards drawn and all choices made by lot, so that two
   * playouts with the same luck go alike wherever they can.
   */
  start(world: World, luck: number): void {
    const [table, deal] = [this.#table, tableOf(world)];
    deal.checkNotEmpty();
    table.prepareToCopy(deal);
    table.exports.startPlayout(table.address, deal.address, luck | 0);
  }

  /** The move that the built-in policy would make now. */
  suggest(): Move {
    this.#table.checkNotEmpty();
    return this.#table.exports.suggestMove(this.#table.address);
  }

  /** Plays a legal move and begins the next turn. */
  step(move: Move): void {
    this.#table.step(move);
  }

  /** Plays on by the built-in policy until somebody wins, and returns that seat; or 0 after `maxTurns` more turns. */
  finish(maxTurns = 1000): number {
    this.#table.checkNotEmpty();
    return this.#table.exports.finishPlayout(this.#table.address, Math.min(maxTurns, 2 ** 30));
  }
}
