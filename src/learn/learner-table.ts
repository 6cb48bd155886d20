/** One table of an environment: the game that `run` plays, stopped whenever the learner has a choice. */
import { EXIT, SnaplabError } from '../base/errors.js';
import type { ExplodingView } from '../games/exploding-snap/api.js';
import { SteppedGame } from '../games/exploding-snap/kernel/stepped-game.js';
import { closeContestant } from '../play/contestant.js';
import type { TableFacts } from '../play/entrant.js';
import { createFault, describeFault } from '../play/fault.js';
import { getTableFacts } from '../play/match.js';
import { type Table, unitSize } from '../play/table.js';
import type { Outcome } from '../rules/game.js';
import { type Contestant, Seating } from '../rules/seating.js';

const LEARNER: Contestant = { player: {}, traits: { pure: false, neverCalls: false, cheats: false } };

export class LearnerTable {
  index = 0;
  private readonly facts: TableFacts;
  private seating!: Seating;
  private game!: SteppedGame;

  /** The learner takes the place of entrant 1, and `field` are the others. */
  constructor(
    private readonly table: Table,
    private readonly field: readonly Contestant[],
    private readonly currentCall?: Int32Array,
  ) {
    this.facts = getTableFacts(table);
    this.reseed(table.seed);
  }

  get view(): ExplodingView {
    return this.game.view((this.index % this.seating.rotations) + 1);
  }

  /** Null while the game goes on. */
  get outcome(): Outcome | null {
    return this.game.seatToMove !== 0 ? null : this.facts.game.endings[this.game.ending].outcome;
  }

  get hasWon(): boolean {
    return this.game.seatToMove === 0 && this.game.winner === this.view.seat;
  }

  reseed(seed: string): void {
    const { game, players, rules } = this.facts;
    const { deal, max_turns } = this.table;
    this.seating = new Seating(seed, [LEARNER, ...this.field], unitSize(this.table), this.currentCall);
    this.game = new SteppedGame({ players, rules, maxTurns: max_turns }, this.seating);
    this.game.deal = deal === null ? null : game.parseDeal(deal, rules);
  }

  /** Deals game `index`, and plays until the learner has a choice or the game is over. */
  begin(index: number): void {
    this.index = index;
    this.advance(() => this.game.start(index));
  }

  /** `action` must be legal. */
  act(action: number): void {
    if (this.game.seatToMove !== 0) this.advance(() => this.game.play(action));
  }

  close(): void {
    this.field.forEach(closeContestant);
  }

  private advance(play: () => void): void {
    const { seating } = this;
    // The tables of one thread take turns to show their game there.
    seating.currentCall.set([0, this.index, this.index / 2 ** 32]);
    try {
      play();
    } catch (error) {
      // No replay command is offered: it could not repeat the learner's moves.
      const fault = createFault(error, seating.currentCall);
      throw new SnaplabError(describeFault(this.table, fault), EXIT.failed, [...fault.details]);
    }
  }
}
