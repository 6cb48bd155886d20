/** The Snap family's view and events, for any rules file. They describe one pile of each kind. */

import type { ViewContext } from '../../engine/choice-view.js';
import { type Seat, seatIndex, turnSeenFrom } from '../../players/seating.js';
import type { PileKind } from '../../rules/definition.js';
import type { PilePlace, TableEvent } from '../../rules/state/events.js';
import type { CardPile } from '../../rules/state/pile.js';
import { hasSeat } from '../../rules/state/seat-set.js';
import type { State } from '../../rules/state/state.js';
import type { FamilyAdapter } from '../family.js';
import type { SnapEvent, SnapView } from './api.js';
import { narrate } from './narrate.js';

const USUAL_NAMES = ['down', 'up', 'pool'];

/** The pile of that kind which has Snap's name for it, or else the first. */
function findPile({ piles }: State, seat: number, kind: PileKind): CardPile | undefined {
  const fits = (pile: CardPile): boolean => pile.seat === seat && pile.kind === kind;
  return piles.find((pile) => fits(pile) && USUAL_NAMES.includes(pile.name)) ?? piles.find(fits);
}

/** The state is in private fields, so no property leads to a hidden card. */
class RulesSnapView implements SnapView {
  readonly #state: State;
  readonly #seat: Seat;
  readonly #down: readonly (CardPile | undefined)[];
  readonly #up: readonly (CardPile | undefined)[];
  readonly #pool: CardPile | undefined;

  constructor({ state, seat }: ViewContext) {
    this.#state = state;
    this.#seat = seat;
    this.#down = state.seats.map((player) => findPile(state, player.seat, 'face-down'));
    this.#up = state.seats.map((player) => findPile(state, player.seat, 'face-up'));
    this.#pool = findPile(state, 0, 'face-up');
  }

  get seat(): number {
    return this.#seat.index + 1;
  }

  get players(): number {
    return this.#down.length;
  }

  get turn(): number {
    return turnSeenFrom(this.#seat, this.#state.turn);
  }

  get justTurned(): boolean {
    return hasSeat(this.#state.movers, this.seat);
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

  isIn(seat: number): boolean {
    return this.#state.seats[seatIndex(seat, this.players)].isIn;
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

export const SNAP_ADAPTER: FamilyAdapter = {
  strategies: { family: 'snap', method: 'react', default: 'ex-gaussian' },
  createView: (context) => new RulesSnapView(context),
  createTranslator: (state) => (event) => translate(state, event),
  narrate: (event, { each }) =>
    narrate(event as SnapEvent, Object.values(each).includes('face-up') ? 'the pool' : 'the central pile'),
};
