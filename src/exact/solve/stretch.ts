/** Plays from a position up to and including the next turn that holds a race, a shuffle or an ending. */

import { InputError } from '../../base/errors.js';
import { grouped } from '../../base/text.js';
import type { Theory } from '../../engine/theory.js';
import type { Random } from '../../random/random.js';
import { BranchingResponder } from '../../rules/state/branches.js';
import { decode, encode, MAX_WORDS, writePosition } from '../../rules/state/position.js';
import { CycleFinder } from '../../rules/state/repeats.js';
import { listSeats } from '../../rules/state/seat-set.js';
import type { State } from '../../rules/state/state.js';
import type { Racers } from './racers.js';

/** A shorter stretch is not searched for a loop. */
const TURNS_BEFORE_SEARCH = 6;
/** Comparing only every second position still finds every loop, though one of odd length takes two laps. */
const TURNS_BETWEEN_COMPARISONS = 2;
/** A lap up to this long is found sooner by playing it than by a game's own arithmetic. */
const SHORT_LAP = 128;
/** Writing a position down costs as much as a few turns. */
const TURNS_BETWEEN_CHECKPOINTS = 8;
/** A stretch that is longer than this is most likely a loop, which is never played again. */
const LAST_CHECKPOINT = 64;
const MAX_TURNS = 10_000_000;

export class Stretch extends BranchingResponder {
  /** Whether the last turn held a race. */
  raced = false;
  private readonly cycles: CycleFinder;
  /** The last position that `play` wrote down, and after which turn; 0 if it wrote none. */
  private readonly checkpoint = new Int32Array(MAX_WORDS);
  private checkpointTurn = 0;

  constructor(
    private readonly state: State,
    private readonly theory: Theory,
    private readonly racers: Racers,
    picker: Random,
  ) {
    super(picker);
    this.cycles = new CycleFinder(state, SHORT_LAP / TURNS_BETWEEN_COMPARISONS);
    state.asksAtLooks = false;
    state.responder = this;
  }

  /** Returns the number of turns, or 0 if no such turn ever comes. With `everyTurn` it plays just one. */
  play(everyTurn = false): number {
    const { state, cycles } = this;
    this.begin();
    this.raced = false;
    state.turn = this.checkpointTurn = 0;
    cycles.reset();
    while (state.playTurn() && !everyTurn && !this.raced && !this.chanced) {
      if (state.turn <= LAST_CHECKPOINT && state.turn % TURNS_BETWEEN_CHECKPOINTS === 0) {
        encode(state, this.checkpoint);
        this.checkpointTurn = state.turn;
      }
      if (state.turn < TURNS_BEFORE_SEARCH) continue;
      if (state.turn % TURNS_BETWEEN_COMPARISONS === 0 && cycles.visit()) return 0;
      if (state.turn === SHORT_LAP && this.theory.fastForward?.(writePosition(state), 0)) return 0;
      if (state.turn === MAX_TURNS) {
        throw new InputError(
          `these rules can play ${grouped(MAX_TURNS)} turns with no race, shuffle or repeat; use "snaplab run"`,
        );
      }
    }
    return state.turn;
  }

  /** Plays the last stretch again, for its next branch. All but the last of its `turns` are forced, so most are skipped. */
  replay(start: Int32Array, turns: number): void {
    const { state } = this;
    this.begin();
    this.raced = false;
    decode(state, this.checkpointTurn === 0 ? start : this.checkpoint);
    state.turn = this.checkpointTurn;
    for (let goesOn = true; goesOn && state.turn < turns; ) goesOn = state.playTurn();
  }

  race({ racers, movers, times }: State): void {
    const outcomes = this.racers.outcomes(racers, movers);
    const outcome = outcomes[this.branch(outcomes.length)];
    this.raced = true;
    if (outcomes.length > 1) this.probability *= outcome.probability;
    for (let i = 0; i < times.length; i++) times[i] = outcome.times[i] ?? Infinity;
  }

  /** Each later place goes to one of the callers who are left, in proportion to their chances of winning. */
  finishRace({ racers, times, turnMs }: State): void {
    const { weights } = this.racers;
    if (weights === undefined) return;
    const callers = listSeats(racers).filter((seat) => weights[seat - 1] > 0);
    const first = callers.filter((seat) => times[seat - 1] === 0);
    let left = first.length === 1 ? callers.filter((seat) => seat !== first[0]) : callers;
    for (let place = 1; left.length > 0; place++) {
      const next = this.pick({ kind: 'seat', outcomes: left, weights: left.map((seat) => weights[seat - 1]) });
      times[next - 1] = (turnMs * place) / (times.length + 1);
      left = left.filter((seat) => seat !== next);
    }
  }

  choose(): number {
    throw new Error('the solver has no model of a player who chooses moves');
  }
}
