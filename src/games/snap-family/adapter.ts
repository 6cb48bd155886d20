/** The Snap family's view and events, for any rules file. They describe one pile of each kind. */

import { listOf, plural } from '../../base/text.js';
import { checkMayRecall, SeatView, type ViewContext } from '../../engine/view.js';
import { seatIndex } from '../../players/seating.js';
import { RANKS_ONLY } from '../../rules/cards.js';
import type { PileKind } from '../../rules/definition.js';
import type { PilePlace, TableEvent } from '../../rules/state/events.js';
import type { CardPile } from '../../rules/state/pile.js';
import { hasSeat } from '../../rules/state/seat-set.js';
import { isKnownTo } from '../../rules/state/seen.js';
import type { State } from '../../rules/state/state.js';
import type { FamilyAdapter } from '../family.js';
import type { GuessView, SnapEvent } from './api.js';

const USUAL_NAMES = ['down', 'up', 'pool'];

/** The pile of that kind which has Snap's name for it, or else the first. */
function findPile({ piles }: State, seat: number, kind: PileKind): CardPile | undefined {
  const fits = (pile: CardPile): boolean => pile.seat === seat && pile.kind === kind;
  return piles.find((pile) => fits(pile) && USUAL_NAMES.includes(pile.name)) ?? piles.find(fits);
}

/** The state is in private fields, so no property leads to a hidden card. */
export class SnapSeatView extends SeatView implements GuessView {
  readonly #context: ViewContext;
  readonly #state: State;
  readonly #down: readonly (CardPile | undefined)[];
  readonly #up: readonly (CardPile | undefined)[];
  readonly #pool: CardPile | undefined;

  constructor(context: ViewContext) {
    super(context);
    const { state } = context;
    this.#context = context;
    this.#state = state;
    this.#down = state.seats.map((player) => findPile(state, player.seat, 'face-down'));
    this.#up = state.seats.map((player) => findPile(state, player.seat, 'face-up'));
    this.#pool = findPile(state, 0, 'face-up');
  }

  get justTurned(): boolean {
    return hasSeat(this.#state.movers, this.seat);
  }

  isTurning(seat: number): boolean {
    return hasSeat(this.#state.movers, seatIndex(seat, this.players) + 1);
  }

  get quietTurns(): number {
    checkMayRecall(this.#context, 'asked how long nobody has called');
    return this.#state.turn - this.#context.lastCallTurn();
  }

  laid(seat: number): number[] {
    const pile = seat === 0 ? this.#pool : this.#up[seatIndex(seat, this.players)];
    return pile?.list().map(({ rank }) => rank) ?? [];
  }

  remembered(seat: number): number[] {
    checkMayRecall(this.#context, 'asked which cards it has seen');
    const pile = this.#down[seatIndex(seat, this.players)];
    return pile?.list().map(({ rank }, i) => (isKnownTo(this.seat, pile, i) ? rank : 0)) ?? [];
  }

  next(seat: number): number {
    checkMayRecall(this.#context, 'asked which cards it has seen');
    const down = this.#down[seatIndex(seat, this.players)];
    if (down !== undefined && down.size > 0) return isKnownTo(this.seat, down, 0) ? down.cardAt(0).rank : 0;
    const [first = 0, ...others] = this.laid(seat);
    return this.#state.options.overturn === 'in-order' || others.every((rank) => rank === first) ? first : 0;
  }

  get pilesShowing(): number {
    let showing = 0;
    for (const { kind, size } of this.#state.piles) if (kind === 'face-up' && size > 0) showing++;
    return showing;
  }

  get matchRank(): number {
    return this.#state.matchRank;
  }

  get poolSize(): number {
    return this.#pool?.size ?? 0;
  }

  get poolTop(): number {
    return this.#pool?.top?.rank ?? 0;
  }

  top(seat: number): number {
    return this.#up[seatIndex(seat, this.players)]?.top?.rank ?? 0;
  }

  faceUp(seat: number): number {
    return this.#up[seatIndex(seat, this.players)]?.size ?? 0;
  }

  faceDown(seat: number): number {
    return this.#down[seatIndex(seat, this.players)]?.size ?? 0;
  }
}

/** What has no match among Snap's events stays as it is. */
function translate(state: State, event: TableEvent): SnapEvent | TableEvent {
  const is = ({ pile, seat }: PilePlace, kind: PileKind): boolean => findPile(state, seat, kind)?.name === pile;
  const isDown = (place: PilePlace): boolean => place.seat > 0 && is(place, 'face-down');
  const { turn } = event;
  if (event.type === 'move' && event.end === null && isDown(event.from)) {
    const { from, to, card } = event;
    if (isDown(to)) return { type: 'pay', turn, seat: from.seat, to: to.seat };
    const isFlip = card !== null && is(to, 'face-up') && (to.seat === 0 || to.seat === from.seat);
    return isFlip ? { type: 'flip', turn, seat: from.seat, rank: state.kinds[card].rank } : event;
  }
  if (event.type !== 'gather' || !event.from.every((place) => is(place, 'face-up'))) return event;
  const { from, to, count, shuffled } = event;
  const piles = Object.freeze(from.map(({ seat }) => seat).filter((seat) => seat > 0));
  const pool = piles.length < from.length;
  if (to.seat === 0 && is(to, 'face-up') && !pool && !shuffled) return { type: 'to-pool', turn, piles };
  if (!isDown(to) || from.slice(0, -1).some(({ seat }) => seat === 0)) return event;
  const isOverturn = from.length === 1 && piles[0] === to.seat && findPile(state, to.seat, 'face-down')?.size === count;
  if (isOverturn) return { type: 'overturn', turn, seat: to.seat, shuffled };
  return { type: 'take', turn, seat: to.seat, piles, pool, cards: count, shuffled };
}

export const rankName = (rank: number): string => RANKS_ONLY.kinds[rank]?.name ?? String(rank);

function pilesOf(seats: readonly number[]): string {
  return seats.length === 1 ? `the pile of seat ${seats[0]}` : `the piles of seats ${listOf(seats)}`;
}

/** `centre` is what the game calls the cards in the middle of the table. */
function narrate(event: SnapEvent, centre: string): string | undefined {
  switch (event.type) {
    case 'flip':
      return `seat ${event.seat} turns ${rankName(event.rank)}`;
    case 'overturn':
      return `seat ${event.seat} turns the face-up pile over${event.shuffled ? ' and shuffles it' : ''}`;
    case 'race': {
      const calls = event.calls.flatMap((ms, seat) => (ms === null ? [] : [`seat ${seat + 1} at ${ms.toFixed(1)} ms`]));
      const result = { won: `seat ${event.winner} wins`, tie: 'a tie', 'no-call': 'nobody calls' }[event.result];
      return `match of ${rankName(event.rank)}: ${result}${calls.length > 0 ? ` (${calls.join(', ')})` : ''}`;
    }
    case 'take': {
      const parts = [...(event.piles.length > 0 ? [pilesOf(event.piles)] : []), ...(event.pool ? [centre] : [])];
      return `seat ${event.seat} takes ${listOf(parts)}: ${plural(event.cards, 'card')}${event.shuffled ? ', shuffled' : ''}`;
    }
    case 'to-pool':
      return `${pilesOf(event.piles)} ${event.piles.length === 1 ? 'goes' : 'go'} to ${centre}`;
    case 'pay':
      return `seat ${event.seat} pays a card to seat ${event.to}`;
  }
}

export const DEFAULT_REFLEXES = 'ex-gaussian';

export const SNAP_ADAPTER: FamilyAdapter = {
  strategies: { family: 'snap', method: 'react', default: DEFAULT_REFLEXES },
  createView: (context) => new SnapSeatView(context),
  createTranslator: (state) => (event) => translate(state, event),
  narrate: (event, { each }) =>
    narrate(event as SnapEvent, Object.values(each).includes('face-up') ? 'the pool' : 'the central pile'),
};
