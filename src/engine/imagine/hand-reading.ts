/**
 * Works out what another player has shown that they do not hold, as by drawing or by not following suit. A turn is
 * played again with each kind of card in that hand. A kind is ruled out if the turn could then not have looked as it did.
 *
 * Only the first hidden thing that a turn touches is read in this way, since all that comes later may depend on cards
 * which the seat has not seen.
 */
import { LIMITS } from '../../base/limits.js';
import { EveryChance } from '../../rules/state/branches.js';
import type { TableEvent } from '../../rules/state/events.js';
import type { CardPile } from '../../rules/state/pile.js';
import { readCounter } from '../../rules/state/position.js';
import { eventFor } from '../../rules/state/reporter.js';
import { isKnownTo } from '../../rules/state/seen.js';
import type { Responder, State } from '../../rules/state/state.js';
import type { History, Snapshot } from '../../rules/state/turn-log.js';
import { HistoryResponder } from './history-responder.js';

/** After so many ways to choose, a hand is taken to fit. */
const MAX_BRANCHES = 200;

/** What a seat saw of a turn, up to the first event after a hand was looked at. */
interface Sight {
  readonly hand: CardPile;
  readonly events: readonly string[];
  /** The cards that left the hand in the open. */
  readonly played: readonly number[];
}

export class HandReader implements Responder {
  private readonly state: State;
  private readonly recorded: HistoryResponder;
  private choices = new EveryChance();
  private played: readonly number[] = [];
  /** Whether the last trial turn came to something that cannot be tried. */
  private isInDoubt = false;

  constructor(
    real: State,
    history: History,
    private readonly seat: number,
  ) {
    this.state = real.createBlank();
    this.recorded = new HistoryResponder(history, this.state);
  }

  /** For the turn that follows `start`, whose answers begin `at`: a hand by its place among the piles, and the kinds. */
  read(start: Snapshot, at: number, asksAtLooks: boolean): { pile: number; lacks: number[] } | null {
    const { state } = this;
    state.asksAtLooks = asksAtLooks;
    const sight = this.watch(start, at);
    if (sight === null) return null;
    const { hand, played } = sight;
    state.restore(start);
    const known = hand.list().flatMap(({ code }, i) => (isKnownTo(this.seat, hand, i) ? code : []));
    const sure = [...known, ...played.filter((code) => known.splice(known.indexOf(code) >>> 0, 1).length === 0)];
    const open = hand.size - sure.length;
    const kinds = [...new Set(state.piles.flatMap((pile) => pile.list().map(({ code }) => code)))].sort(
      (a, b) => a - b,
    );
    const fits = (cards: number[]): boolean => this.couldHold([...sure, ...cards], start, sight);
    // Most turns look the same whatever else the hand holds, and one trial shows that.
    if (open <= 0 || fits(kinds.slice(0, LIMITS.cards - sure.length))) return null;
    const filler = kinds.find((code) => fits(new Array(open).fill(code)));
    if (filler === undefined) return null;
    const lacks = kinds.filter((code) => !sure.includes(code) && !fits([code, ...new Array(open - 1).fill(filler)]));
    return { pile: state.piles.indexOf(hand), lacks };
  }

  choose({ moves, moveCount }: State): number {
    const isPlayed = (move: number): number => Number(this.played.includes(move));
    const different = [...new Set(moves.subarray(0, moveCount))].sort((a, b) => isPlayed(b) - isPlayed(a));
    return different[this.choices.below(different.length)];
  }

  shuffle(): void {}

  race = (): never => this.doubt();
  lot = this.race;
  look = this.race;
  pick = this.race;

  private doubt(): never {
    this.isInDoubt = true;
    return this.state.wait();
  }

  /** Plays the turn as it really went. */
  private watch(start: Snapshot, at: number): Sight | null {
    const { state, seat } = this;
    const [events, played]: [string[], number[]] = [[], []];
    let hand = null as CardPile | null;
    let isWhole = false;
    const onRead = (pile: CardPile): void => {
      if (pile.kind !== 'hand' && hand === null) state.wait();
      hand ??= pile;
    };
    this.recorded.at = at;
    this.play(start, this.recorded, onRead, (text, event) => {
      events.push(text);
      if (event?.type === 'move' && event.card !== null && event.from.kind === 'hand') {
        if (event.from.seat === hand?.seat && event.from.pile === hand.name) played.push(event.card);
      }
      isWhole = hand !== null;
      if (isWhole || (event && movesHiddenCards(event, seat))) state.wait();
    });
    return hand !== null && isWhole ? { hand, events, played } : null;
  }

  private couldHold(cards: readonly number[], start: Snapshot, { hand, events, played }: Sight): boolean {
    const { state } = this;
    Object.assign(this, { choices: new EveryChance(), played, isInDoubt: false });
    const onRead = (pile: CardPile): void => {
      if (pile !== hand) this.doubt();
    };
    for (let branch = 0; branch < MAX_BRANCHES; branch++) {
      let matched = 0;
      const onEvent = (text: string): void => {
        if (text !== events[matched] || ++matched === events.length) state.wait();
      };
      this.play(start, this, onRead, onEvent, () => hand.fill(cards, 0, cards.length));
      if (matched === events.length || this.isInDoubt) return true;
      if (!this.choices.advance()) return false;
    }
    return true;
  }

  /** `onRead` hears of the piles that the seat cannot see. The end of the turn counts as one more event. */
  private play(
    start: Snapshot,
    responder: Responder,
    onRead: (pile: CardPile) => void,
    onEvent: (text: string, event?: TableEvent) => void,
    prepare?: () => void,
  ): void {
    const { state, seat } = this;
    state.restore(start);
    prepare?.();
    state.responder = responder;
    state.readListener = { noteRead: (pile) => pile.isSeenBy(seat) || onRead(pile) };
    state.listen({
      event(whole, secret) {
        const event = eventFor(seat, whole, secret);
        if (event !== null) onEvent(JSON.stringify(event), event);
      },
      turnEnded: () =>
        onEvent(`${state.table.mover?.seat} ${state.ending} ${state.winners} ${state.counters.map(readCounter)}`),
    });
    try {
      state.playTurn();
    } catch {
      // The rules may fail with a hand that cannot be.
      this.isInDoubt = true;
    }
  }
}

/** The rules get to know a card that they move, although the seat may not. */
function movesHiddenCards(event: TableEvent, seat: number): boolean {
  if (event.type === 'draw' || event.type === 'refill') return event.seat !== seat;
  return (event.type === 'move' && event.card === null) || event.type === 'gather' || event.type === 'redeal';
}
