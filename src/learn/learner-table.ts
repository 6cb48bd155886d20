/** One table of an environment: the game that `run` plays, stopped whenever the learner has a choice. */

import { EXIT, SnaplabError } from '../base/errors.js';
import type { GameEvent, Learning, Outcome, SteppedPlay } from '../engine/game.js';
import { closeContestant } from '../play/contestant.js';
import type { TableFacts } from '../play/entrant.js';
import { createFault, describeFault } from '../play/fault.js';
import { createSeating } from '../play/match.js';
import { type Table, unitSize } from '../play/table.js';
import type { ChoiceView } from '../players/choice-api.js';
import { type Encoder, encodeMask, readsSeen } from '../players/encoder.js';
import { joinPlayers } from '../players/join.js';
import { ASK_THE_CALLER, type Contestant, entrantInSeat } from '../players/seating.js';
import { renderView } from './render.js';

/** The game stops for its player's decisions. In a game with races, `reflexes` races for it. */
export function createLearner(encoder: Encoder<object>, reflexes: Contestant | null): Contestant {
  const own = {
    ...(encoder.readsEvents && {
      reset: (view: object) => encoder.reset(view),
      observe: (event: GameEvent, view: object) => encoder.observe(event, view),
    }),
    ...(encoder.family === 'snap' && { guess: ASK_THE_CALLER }),
  };
  const player = reflexes === null ? own : joinPlayers(own, reflexes.player);
  const traits = { pure: false, neverCalls: false, cheats: false };
  // With no reflexes beside it, no user's code sees its events.
  return {
    player,
    traits,
    mayImagine: readsSeen(encoder),
    ...(reflexes === null && { builtIn: { name: 'learner', params: {} } }),
  };
}

export class LearnerTable {
  index = 0;
  /** The learner's seat that has the choice, or that had the last one. From 1. */
  seat = 1;
  seed: string | null = null;
  /** Its first `steps` entries are of this game. A new list for each game would slow many tables. */
  private readonly log: number[] = [];
  private steps = 0;
  private encoder: Encoder<object>;
  private readonly rotations: number;
  private game!: SteppedPlay;

  /** The learner takes the place of the first entrants, one for each encoder, and `contestants` has it there. */
  constructor(
    protected readonly table: Table,
    private readonly facts: TableFacts,
    readonly encoders: readonly Encoder<object>[],
    private readonly contestants: readonly Contestant[],
    private readonly currentCall: Int32Array,
  ) {
    this.encoder = encoders[0];
    this.rotations = unitSize(table);
  }

  /** Null while the game goes on. */
  get outcome(): Outcome | null {
    return this.game.seatToMove !== 0 ? null : this.facts.game.endings[this.game.ending].outcome;
  }

  /** The learner's actions in this game so far. */
  get actions(): number[] {
    return this.log.slice(0, this.steps);
  }

  /** The set of seats that won a game that is over. */
  get winners(): number {
    return this.game.winners;
  }

  /** Deals game `index` of `seed`, and plays until the learner has a choice or the game is over. */
  begin(seed: string, index: number): void {
    if (seed !== this.seed) this.reseed(seed);
    this.index = index;
    this.steps = 0;
    this.turnTo((index % this.rotations) + 1);
    try {
      this.game.start(index);
    } catch (error) {
      throw this.blame(error);
    }
    this.followMover();
  }

  /** `action` must be legal. */
  act(action: number): void {
    if (this.game.seatToMove === 0) return;
    this.log[this.steps++] = action;
    // The tables of one thread take turns to show their game there.
    const { currentCall } = this;
    currentCall[1] = this.index;
    currentCall[2] = this.index / 2 ** 32;
    try {
      this.game.play(action);
    } catch (error) {
      throw this.blame(error);
    }
    this.followMover();
  }

  /** What `seat` sees. */
  observe(row: Uint8Array): void {
    this.encoder.encode(this.game.view(this.seat), row);
  }

  /** What any seat of the learner's sees. */
  observeFrom(seat: number, row: Uint8Array): void {
    this.encoderOf(seat).encode(this.game.view(seat), row);
  }

  render(mask: Uint8Array): string {
    return renderView(this.game.view(this.seat), this.encoder, mask);
  }

  writeMask(row: Uint8Array): void {
    if (this.game.seatToMove === 0) writeEmptyMask(row);
    else if (this.encoder.family === 'snap') row.fill(1)[row.length - 1] = 0;
    else encodeMask(this.game.view(this.seat) as ChoiceView, row);
  }

  close(): void {
    this.contestants.forEach(closeContestant);
  }

  private reseed(seed: string): void {
    const { game, players, rules } = this.facts;
    const { deal, max_turns } = this.table;
    this.seed = seed;
    const seating = createSeating({ ...this.table, seed }, this.contestants, this.currentCall);
    this.game = (game.learning as Learning).createSteppedGame({ players, rules, maxTurns: max_turns }, seating);
    this.game.deal = deal === null ? null : game.parseDeal(deal, rules);
  }

  private encoderOf(seat: number): Encoder<object> {
    return this.encoders[entrantInSeat(seat - 1, this.index, this.rotations)];
  }

  private turnTo(seat: number): void {
    this.seat = seat;
    this.encoder = this.encoderOf(seat);
  }

  private followMover(): void {
    const { seatToMove } = this.game;
    if (seatToMove !== 0 && seatToMove !== this.seat) this.turnTo(seatToMove);
  }

  /** No replay command is offered: it could not repeat the learner's moves. */
  private blame(error: unknown): SnaplabError {
    const fault = createFault(error, this.currentCall);
    return new SnaplabError(describeFault(this.table, fault), EXIT.failed, [...fault.details]);
  }
}

/** The mask of a seat that has no choice: only the last action is legal. */
export function writeEmptyMask(row: Uint8Array): void {
  row.fill(0)[row.length - 1] = 1;
}
