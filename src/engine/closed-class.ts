/**
 * The proof for pure players when the rules draw chance: try every outcome of every shuffle from every position that
 * can be reached, and find that none ends the game and that all lead back. Only small classes can be tried.
 */
import type { Random } from '../random/random.js';
import { EveryChance } from '../rules/state/branches.js';
import type { Repeatable } from './cycle.js';

/** The most turns that one attempt plays. A class needs the same number from any of its positions. */
const MAX_BRANCHES = 5000;

export interface Explorable extends Repeatable {
  /** Where the engine draws its chance. */
  chance: Random;
  /** The inverse of `encode`. */
  decode(words: Int32Array): void;
}

const WORDS = new Int32Array(2048);

interface State {
  readonly words: Int32Array;
  readonly ledFrom: State[];
}

function allLeadTo(start: State, count: number): boolean {
  const leading = new Set([start]);
  for (const state of leading) for (const earlier of state.ledFrom) leading.add(earlier);
  return leading.size === count;
}

/**
 * Whether the present position lies in a closed class in which chance is drawn; without chance it would be a cycle.
 * Every player who can act must be pure. The position is put back afterwards, but not the engine's counters.
 */
export function isInClosedClass(game: Explorable): boolean {
  const states = new Map<string, State>();
  const present = (): State => {
    const words = WORDS.subarray(0, game.encode(WORDS));
    const key = words.join();
    if (!states.has(key)) states.set(key, { words: words.slice(), ledFrom: [] });
    return states.get(key) as State;
  };
  const start = present();
  const { chance, chanceEvents } = game;
  const every = new EveryChance();
  game.chance = every;
  try {
    let branches = 0;
    for (const state of states.values()) {
      do {
        game.decode(state.words);
        if (!game.playSureTurn() || ++branches > MAX_BRANCHES || every.ways > MAX_BRANCHES) return false;
        present().ledFrom.push(state);
      } while (every.advance());
    }
    return game.chanceEvents !== chanceEvents && allLeadTo(start, states.size);
  } finally {
    game.chance = chance;
    game.decode(start.words);
  }
}
