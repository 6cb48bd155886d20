/** Plays ahead of a live game, for the proofs by cycle and by closed class, and leaves no trace of it. */

import type { Random } from '../random/random.js';
import { INTERRUPT } from '../rules/errors.js';
import { decode, encode, hashSizes, snapshot } from '../rules/state/position.js';
import type { State } from '../rules/state/state.js';
import { type ClassRecorder, type Explorable, isInClosedClass } from './closed-class.js';
import type { CycleFinder } from './cycle.js';
import type { EventDispatcher } from './dispatcher.js';
import type { LiveScript } from './live-script.js';

export class LookAhead implements Explorable {
  constructor(
    private readonly state: State,
    private readonly live: LiveScript,
    private readonly dispatcher: EventDispatcher,
    /** Shows another thread that play goes on. */
    private readonly markTurn: (turn: number) => void,
  ) {}

  get chanceEvents(): number {
    return this.live.chanceEvents;
  }

  get chance(): Random {
    return this.live.chance;
  }

  set chance(chance: Random) {
    this.live.chance = chance;
  }

  signature(): number {
    return hashSizes(this.state);
  }

  encode(words: Int32Array): number {
    return encode(this.state, words);
  }

  decode(words: Int32Array): void {
    decode(this.state, words);
  }

  playSureTurn(): boolean {
    const { state } = this;
    this.markTurn(state.turn + 1);
    try {
      const goesOn = state.playTurn();
      this.dispatcher.watcher?.turnEnded(state.turn);
      return goesOn;
    } catch (error) {
      if (error === INTERRUPT) return false;
      throw error;
    }
  }

  isInClosedClass(recorder?: ClassRecorder): boolean {
    return this.withoutTrace(() => isInClosedClass(this, recorder), recorder);
  }

  isOnCycle(cycles: CycleFinder, maxLap: number): boolean {
    return this.withoutTrace(() => cycles.isOnCycle(maxLap));
  }

  private withoutTrace(explore: () => boolean, recorder?: ClassRecorder): boolean {
    const { state, live, dispatcher } = this;
    const { turn, counted, movers } = state;
    const { chanceEvents, chanceTurn, raceTurn, callTurn, log } = live;
    const { watcher } = dispatcher;
    const words = snapshot(state);
    dispatcher.connect(recorder ?? null, false);
    Object.assign(live, { isLookingAhead: true, log: null });
    try {
      return explore();
    } finally {
      decode(state, words);
      Object.assign(state, { turn, counted, movers });
      Object.assign(live, { isLookingAhead: false, chanceEvents, chanceTurn, raceTurn, callTurn, log });
      dispatcher.connect(watcher, true);
    }
  }
}
