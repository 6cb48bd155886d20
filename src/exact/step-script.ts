/** Answers the rules' questions from a recorded list of steps, and holds every one of them to the rules. */
import { listOf, quote } from '../base/text.js';
import { type Model, type PlayedTurn, sameCards } from '../engine/model.js';
import { RuleBreach } from '../rules/errors.js';
import type { Position, Step } from '../rules/record.js';
import { hasSeat, listSeats } from '../rules/state/seat-set.js';
import type { Script, State } from '../rules/state/state.js';

type Kind = 'race' | 'wrong' | 'shuffle' | 'move';
type StepOf<K extends Kind> = Extract<Step, Record<K, unknown>>;

/** Is shown each time and each move that a seat gives, with the state in which it was asked. */
export type AnswerListener = (state: State, seat: number, answer: number | string | null, turn: number) => void;

export class StepScript implements Script {
  /** The seats that have raced or chosen a move. */
  readonly acted = new Set<number>();
  /** The seats that have had the chance to make a costly wrong call. */
  readonly looked = new Set<number>();
  /** The first turn in which chance was drawn. */
  firstChance: number | null = null;
  private used = 0;
  private statedWinner: number | null = null;

  constructor(
    private readonly steps: readonly Step[],
    /** The last turn that was played. */
    public turn = 0,
    private readonly onAnswer?: AnswerListener,
  ) {}

  /** The first step that has not been used. */
  get next(): Step | undefined {
    return this.steps[this.used];
  }

  /** Plays one turn, which must use exactly the steps that carry its number. */
  play(model: Model, position: Position): PlayedTurn {
    model.state.turn = this.turn++;
    const played = model.playTurn(position, this);
    if (this.next !== undefined && this.next.turn <= this.turn) {
      throw this.breach(`the rules have no place for the step ${JSON.stringify(this.next).slice(0, 100)}`);
    }
    return played;
  }

  time(state: State): void {
    const { race, winner } = this.take('race');
    if (race.length !== state.seats.length) throw this.breach('a race needs one time, or null, for each seat');
    for (const [i, time] of race.entries()) {
      if (time !== null && !hasSeat(state.racers, i + 1)) throw this.breach(`seat ${i + 1} calls, but is out`);
      if (time !== null && time < 0) throw this.breach(`seat ${i + 1} has a time below 0`);
      state.times[i] = time ?? Infinity;
    }
    for (const seat of listSeats(state.racers)) {
      this.acted.add(seat);
      this.onAnswer?.(state, seat, state.times[seat - 1] <= state.turnMs ? race[seat - 1] : null, this.turn);
    }
    this.statedWinner = winner;
  }

  winner(allowedSeats: number): number {
    const allowed = listSeats(allowedSeats);
    const stated = this.statedWinner;
    if (stated === null ? allowed.length > 0 : !allowed.includes(stated)) {
      const rightful = allowed.length === 0 ? 'nobody' : `seat ${listOf(allowed, 'or')}`;
      throw this.breach(
        `by the times the race goes to ${rightful}, not to ${stated === null ? 'nobody' : `seat ${stated}`}`,
      );
    }
    if (allowed.length > 1) this.firstChance ??= this.turn;
    return stated ?? 0;
  }

  look(state: State): void {
    for (const player of state.seats) {
      if (!player.isIn) continue;
      this.looked.add(player.seat);
      const { next } = this;
      if (next === undefined || next.turn !== this.turn || !('wrong' in next) || next.wrong !== player.seat) continue;
      this.used++;
      state.penalise(player);
    }
  }

  shuffle(slots: Uint16Array, count: number, { actions }: State): void {
    const { shuffle } = this.take('shuffle');
    const cards = Array.from(slots.subarray(0, count), (code) => actions[code]);
    if (!sameCards(shuffle, cards)) throw this.breach(`the shuffle should be of the cards ${quote(cards.join(' '))}`);
    this.firstChance ??= this.turn;
    slots.set(shuffle.map((name) => actions.indexOf(name)));
  }

  choose(state: State): number {
    const { move } = this.take('move');
    const { actions, chooser } = state;
    if (!state.isLegal(actions.indexOf(move))) {
      const moves = [...new Set(state.moves.subarray(0, state.moveCount))].map((action) => actions[action]);
      throw this.breach(`seat ${chooser} may choose ${listOf(moves, 'or')}, not ${quote(move)}`);
    }
    this.acted.add(chooser);
    this.onAnswer?.(state, chooser, move, this.turn);
    return actions.indexOf(move);
  }

  private take<K extends Kind>(kind: K): StepOf<K> {
    const { next } = this;
    if (next === undefined || next.turn !== this.turn || !(kind in next)) {
      throw this.breach(`the rules call for a ${kind}, and the next step is not one`);
    }
    this.used++;
    return next as StepOf<K>;
  }

  private breach(message: string): RuleBreach {
    return new RuleBreach(`in turn ${this.turn} ${message}`);
  }
}
