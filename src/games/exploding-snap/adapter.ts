/** Exploding Snap's view and events, for any rules file of its family. */

import { plural } from '../../base/text.js';
import type { Translator } from '../../engine/engine.js';
import { SeatView, type ViewContext } from '../../engine/view.js';
import { seatIndex } from '../../players/seating.js';
import { noSuchItem, undeclaredPeek } from '../../players/violations.js';
import { hasRaces } from '../../rules/definition.js';
import type { CardPile } from '../../rules/state/pile.js';
import type { State } from '../../rules/state/state.js';
import type { FamilyAdapter } from '../family.js';
import { SnapSeatView } from '../snap-family/adapter.js';
import type { GuessView } from '../snap-family/api.js';
import type { ExplodingEvent, ExplodingView } from './api.js';
import { CARD_NAMES, type Card, cardName, DERVISH, RANKS, suitOf } from './cards.js';
import type { ExplodingRules } from './rules.js';

/** What the family requires of a table. */
interface Shared {
  readonly stock: CardPile;
  readonly pile: CardPile;
  readonly leader: { readonly seat: number } | null;
}

const readShared = ({ table }: State): Shared => table as unknown as Shared;
const listCodes = (pile: CardPile): Card[] => pile.list().map(({ code }) => code);

class ExplodingSeatView extends SeatView implements ExplodingView {
  /** In a game that also has races: what a player of the Snap family sees. */
  readonly racing: GuessView | undefined;
  readonly #context: ViewContext;
  readonly #shared: Shared;
  readonly #hands: readonly CardPile[];
  readonly #hand: CardPile;

  constructor(context: ViewContext) {
    super(context);
    this.racing = hasRaces(context.state.definition) ? new SnapSeatView(context) : undefined;
    this.#context = context;
    this.#shared = readShared(context.state);
    this.#hands = context.state.piles.filter(({ name }) => name === 'hand');
    this.#hand = this.#hands[context.seat.index];
  }

  get isVariant(): boolean {
    return this.#context.isVariant;
  }

  get rules(): ExplodingRules {
    return this.#context.state.options as ExplodingRules;
  }

  get top(): Card {
    return this.pileCard(this.pileSize - 1);
  }

  get leader(): number {
    return this.#shared.leader?.seat ?? 0;
  }

  get stockSize(): number {
    return this.#shared.stock.size;
  }

  get pileSize(): number {
    return this.#shared.pile.size;
  }

  get dervishes(): number {
    return listCodes(this.#hand).filter((code) => code === DERVISH).length;
  }

  get pack(): readonly Card[] {
    return (this.#context.givenDeal()?.flat() ?? this.#context.state.pack).toSorted((a, b) => a - b);
  }

  handSize(seat: number): number {
    return this.#hands[seatIndex(seat, this.players)].size;
  }

  hand(): Card[] {
    return listCodes(this.#hand);
  }

  suitBits(suit: number): number {
    let bits = 0;
    for (let i = 0; i < this.#hand.size; i++) {
      const { code } = this.#hand.cardAt(i);
      if (suitOf(code) === (suit & 3)) bits |= 1 << (code % RANKS);
    }
    return bits;
  }

  pileCard(i: number): Card {
    if (!(i >= 0 && i < this.pileSize)) throw noSuchItem('pile card', i, this.pileSize);
    return this.#shared.pile.cardAt(i | 0).code;
  }

  peek(seat: number): Card[] {
    if (!this.#context.seat.traits.cheats) throw undeclaredPeek();
    return listCodes(this.#hands[seatIndex(seat, this.players)]);
  }
}

/** The kit's `draw`, `refill` and `reshuffle` are this family's already. */
function createTranslator(state: State): Translator {
  let drawer = 0;
  let drawnIn = 0;
  return (event) => {
    const { turn } = event;
    if (event.type === 'draw') [drawer, drawnIn] = [event.seat, turn];
    if ((event.type === 'say' && event.move === 'draw') || (event.type === 'counter' && event.name === 'leader'))
      return null;
    if (event.type !== 'move' || event.from.pile !== 'hand' || event.to.pile !== 'pile' || event.end === 'bottom')
      return event;
    const { seat } = event.from;
    const leader = readShared(state).leader?.seat ?? 0;
    const drawn = drawer === seat && drawnIn === turn;
    return { type: 'play', turn, seat, card: event.card, leader, drawn };
  };
}

/** Cards of the top card's suit come first. Stored runs chose their moves by place in this order. */
function orderMoves(state: State): void {
  const { moves, moveCount } = state;
  const top = readShared(state).pile.top?.code ?? DERVISH;
  if (top === DERVISH) return;
  const lowest = top - (top % RANKS);
  for (let i = 0, placed = 0; i < moveCount; i++) {
    const move = moves[i];
    if (move < lowest || move >= lowest + RANKS) continue;
    for (let at = i; at > placed; at--) moves[at] = moves[at - 1];
    moves[placed++] = move;
  }
}

function narrate(event: ExplodingEvent): string | undefined {
  switch (event.type) {
    case 'play': {
      const lead = event.leader === event.seat ? ', leading the round' : '';
      return `seat ${event.seat} plays ${event.drawn ? 'the drawn ' : ''}${cardName(event.card)}${lead}`;
    }
    case 'draw': {
      const why = event.forced ? 'cannot play' : 'chooses not to play';
      return `seat ${event.seat} ${why} and ${event.cards > 0 ? 'draws' : 'finds no card to draw'}`;
    }
    case 'refill':
      return `seat ${event.seat} has an empty hand and draws ${plural(event.cards, 'card')}`;
  }
}

export const EXPLODING_ADAPTER: FamilyAdapter = {
  strategies: { family: 'exploding-snap', method: 'choose', default: 'random' },
  meanings: { round: 'the pile explodes', dervish: 'the pile explodes' },
  whyUnfit: ({ cards }) =>
    cards.kinds.map(({ name }) => name).join() === CARD_NAMES.join()
      ? null
      : `the family exploding-snap knows only its own ${CARD_NAMES.length} kinds of card; change "pack" alone, or use family: 'choices'`,
  createView: (context) => new ExplodingSeatView(context),
  createTranslator,
  orderMoves,
  narrate: (event) => narrate(event as ExplodingEvent),
};
