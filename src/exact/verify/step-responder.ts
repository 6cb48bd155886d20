/** Answers the rules' questions from a recorded list of steps, and holds every one of them to the rules. */

import { listOf, quote } from '../../base/text.js';
import { RuleBreach } from '../../rules/errors.js';
import type { Step } from '../../rules/record.js';
import type { Gamble } from '../../rules/state/gamble.js';
import { nameOutcome } from '../../rules/state/gamble.js';
import { hasSeat, listSeats } from '../../rules/state/seat-set.js';
import { codeOf } from '../../rules/state/seen.js';
import type { Responder, State } from '../../rules/state/state.js';

type Kind = 'race' | 'wrong' | 'shuffle' | 'pick' | 'move';
type StepOf<K extends Kind> = Extract<Step, Record<K, unknown>>;

/** Is shown each time and each move that a seat gives, with the state in which it was asked. */
export type AnswerListener = (state: State, seat: number, answer: number | string | null) => void;

/** Whether two lists hold the same cards, in any order. */
export function sameCards<Card>(some: readonly Card[], others: readonly Card[]): boolean {
  const sorted = others.toSorted();
  return some.length === others.length && some.toSorted().every((card, i) => card === sorted[i]);
}

export class StepResponder implements Responder {
  /** The seats that have raced or chosen a move. */
  readonly acted = new Set<number>();
  /** The seats that have had the chance to make a costly wrong call. */
  readonly looked = new Set<number>();
  /** The first turn in which chance was drawn. */
  firstChance: number | null = null;
  private used = 0;
  private statedWinner = 0;

  constructor(
    private readonly state: State,
    private readonly steps: readonly Step[],
    private readonly onAnswer?: AnswerListener,
  ) {}

  /** The first step that has not been used. */
  get next(): Step | undefined {
    return this.steps[this.used];
  }

  /** Plays the state's next turn, which must use exactly the steps that carry its number. False if it ends the game. */
  playTurn(): boolean {
    const { state } = this;
    state.responder = this;
    const goesOn = state.playTurn();
    if (this.next !== undefined && this.next.turn <= state.turn) {
      throw this.breach(`the rules have no place for the step ${JSON.stringify(this.next).slice(0, 100)}`);
    }
    return goesOn;
  }

  race(state: State): void {
    const { race, winner } = this.take('race');
    if (race.length !== state.seats.length) throw this.breach('a race needs one time, or null, for each seat');
    for (const [i, time] of race.entries()) {
      if (time !== null && !hasSeat(state.racers, i + 1))
        throw this.breach(`seat ${i + 1} calls, but is not in the race`);
      if (time !== null && time < 0) throw this.breach(`seat ${i + 1} has a time below 0`);
      state.times[i] = time ?? Infinity;
    }
    const calls = state.listCalls();
    for (const seat of listSeats(state.racers)) {
      this.acted.add(seat);
      this.onAnswer?.(state, seat, calls[seat - 1]);
    }
    const first = state.findFirstCallers();
    const allowed = state.isTie(first) ? [] : listSeats(first);
    if (winner === null ? allowed.length > 0 : !allowed.includes(winner)) {
      const rightful = allowed.length === 0 ? 'nobody' : `seat ${listOf(allowed, 'or')}`;
      throw this.breach(
        `by the times the race goes to ${rightful}, not to ${winner === null ? 'nobody' : `seat ${winner}`}`,
      );
    }
    this.statedWinner = winner ?? 0;
  }

  lot(): number {
    this.firstChance ??= this.state.turn;
    return this.statedWinner;
  }

  look(last: number, { players, turn }: State): number {
    const { next } = this;
    for (const { seat } of players) {
      if (seat <= last) continue;
      this.looked.add(seat);
      if (next?.turn === turn && 'wrong' in next && next.wrong === seat) return this.take('wrong').wrong;
    }
    return 0;
  }

  shuffle(order: Uint16Array, _count: number, { actions, shuffled, turn }: State): void {
    const { shuffle } = this.take('shuffle');
    const cards = Array.from(shuffled, (card) => actions[codeOf(card)]);
    if (!sameCards(shuffle, cards)) throw this.breach(`the shuffle should be of the cards ${quote(cards.join(' '))}`);
    this.firstChance ??= turn;
    for (const [i, name] of shuffle.entries()) {
      order[i] = cards.indexOf(name);
      cards[order[i]] = '';
    }
  }

  pick(gamble: Gamble, { actions, turn }: State): number {
    const { pick } = this.take('pick');
    const names = gamble.outcomes.map((outcome) => nameOutcome(gamble, outcome, actions));
    if (!names.includes(pick)) throw this.breach(`chance may give ${listOf(names, 'or')}, not ${quote(pick)}`);
    this.firstChance ??= turn;
    return gamble.outcomes[names.indexOf(pick)];
  }

  choose(state: State): number {
    const { move } = this.take('move');
    const { actions, chooser } = state;
    if (!state.isLegal(actions.indexOf(move))) {
      throw this.breach(`seat ${chooser} may choose ${listOf(state.nameMoves(), 'or')}, not ${quote(move)}`);
    }
    this.acted.add(chooser);
    this.onAnswer?.(state, chooser, move);
    return actions.indexOf(move);
  }

  private take<K extends Kind>(kind: K): StepOf<K> {
    const { next } = this;
    if (next === undefined || next.turn !== this.state.turn || !(kind in next)) {
      throw this.breach(`the rules call for a ${kind}, and the next step is not one`);
    }
    this.used++;
    return next as StepOf<K>;
  }

  private breach(message: string): RuleBreach {
    return new RuleBreach(`in turn ${this.state.turn} ${message}`);
  }
}
