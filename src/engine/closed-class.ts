/**
 * The proof for pure players when the rules draw chance: try every outcome of every shuffle from every position that
 * can be reached, and find that none ends the game and that all lead back. Only small classes can be tried.
 */
import type { Random } from '../random/random.js';
import { EveryChance } from '../rules/state/branches.js';
import type { Repeatable } from './cycle.js';
import type { Position, Step, Watcher } from './game.js';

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

/** Watches an attempt, and writes down the class for a certificate. */
export class ClassRecorder implements Watcher {
  readonly members: { position: Position; branches: Step[][] }[] = [];
  private readonly known = new Set<string>();
  private steps: Step[] = [];

  constructor(private readonly game: { position(): Position }) {}

  beginPosition(): void {
    this.members.push({ position: this.game.position(), branches: [] });
    this.known.clear();
  }

  step(step: Step): void {
    this.steps.push({ ...step, turn: 1 });
  }

  /** Shuffles that only swap equal cards come to the same branch, which is kept once. */
  turnEnded(): void {
    const key = JSON.stringify(this.steps);
    if (!this.known.has(key)) this.members.at(-1)?.branches.push(this.steps);
    this.known.add(key);
    this.steps = [];
  }

  dealt(): void {}

  event(): void {}
}

/**
 * Whether the present position lies in a closed class in which chance is drawn; without chance it would be a cycle.
 * Every player who can act must be pure. The position is put back afterwards, but not the engine's counters.
 */
export function isInClosedClass(game: Explorable, recorder?: ClassRecorder): boolean {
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
      game.decode(state.words);
      recorder?.beginPosition();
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
