/** One table of an environment: the engine that plays the millions, stopped whenever the learner has a choice. */
import { EXIT, SnaplabError } from '../base/errors.js';
import type { ExplodingPlayer, ExplodingView, Move } from '../games/exploding-snap/api.js';
import { type ExplodingEngine, WAITING } from '../games/exploding-snap/engine.js';
import { createFault, describeFault } from '../play/fault.js';
import { getTableFacts, Match } from '../play/match.js';
import type { Table } from '../play/table.js';
import type { Outcome } from '../rules/game.js';
import type { Contestant } from '../rules/seating.js';
import { PASS } from './encoding.js';

/** To the engine the learner is a player like any other, whose answer happens to be known before it is asked. */
class Learner implements ExplodingPlayer {
  view!: ExplodingView;
  move: Move = 0;

  reset(view: ExplodingView): void {
    this.view = view;
  }

  choose(): Move {
    return this.move;
  }
}

export class LearnerTable {
  index = 0;
  private ending = WAITING;
  private match: Match;
  private readonly learner = new Learner();

  /** The learner takes the place of entrant 1, and `field` are the others. */
  constructor(table: Table, field: readonly Contestant[], currentCall?: Int32Array) {
    const own = { player: this.learner, traits: { pure: false, neverCalls: false, cheats: false } };
    this.match = new Match(table, getTableFacts(table), [own, ...field], null, currentCall);
  }

  get view(): ExplodingView {
    return this.learner.view;
  }

  /** Null while the game goes on. */
  get outcome(): Outcome | null {
    return this.ending === WAITING ? null : this.match.game.endings[this.ending].outcome;
  }

  get hasWon(): boolean {
    return this.ending !== WAITING && this.engine.winner === this.view.seat;
  }

  private get engine(): ExplodingEngine {
    return this.match.engine as ExplodingEngine;
  }

  reseed(seed: string): void {
    const { table, facts, contestants, seating } = this.match;
    this.match = new Match({ ...table, seed }, facts, contestants, null, seating.currentCall);
  }

  /** Deals game `index`, and plays until the learner has a choice or the game is over. */
  begin(index: number): void {
    this.index = index;
    this.advance(() => {
      this.match.seating.begin(index);
      this.engine.start();
      return this.engine.playUntilChoice(this.view.seat - 1);
    });
  }

  /** `action` must be legal. */
  act(action: number): void {
    if (action === PASS) return;
    this.learner.move = action;
    this.advance(() => this.engine.resume());
  }

  close(): void {
    this.match.close();
  }

  private advance(play: () => number): void {
    const { seating, table } = this.match;
    // The tables of one thread take turns to show their game there.
    seating.currentCall.set([0, this.index, this.index / 2 ** 32]);
    try {
      this.ending = play();
      seating.checkPurity();
    } catch (error) {
      // No replay command is offered: it could not repeat the learner's moves.
      const fault = createFault(error, seating.currentCall);
      throw new SnaplabError(describeFault(table, fault), EXIT.failed, [...fault.details]);
    }
  }
}
