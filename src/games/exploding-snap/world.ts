/** The forward model: an imagined game, dealt to fit what a seat has seen and played on by the real rules. */
import type { Values } from '../../base/options.js';
import type { Random } from '../../random/random.js';
import { lowest, withoutLowest } from '../bits.js';
import { Seat, StrategyViolation, seatIndex } from '../seating.js';
import type { ExplodingView, Move } from './api.js';
import type { Beliefs } from './beliefs.js';
import { type Card, DERVISH, RANKS } from './cards.js';
import type { ExplodingRules } from './rules.js';
import { ExplodingState, FULL_PACK, NOBODY } from './state.js';
import { SeatView } from './view.js';

/** Whatever chooses moves in a playout. A player will do, though it is told no events. */
export interface Policy {
  choose(view: ExplodingView, random: Random): Move;
}

/** Nothing in an imagined game is secret from the one who imagines it, so its views may `peek`. */
const IMAGINED = Object.freeze({ pure: false, neverCalls: false, cheats: true });

/**
 * A world is built from a view, and never from the real state, so it holds nothing that the seat could not know.
 * Its stock has no order: each card drawn is picked by the `random` given to `step`. Seats count from 1.
 * Make one in `create` and reuse it: then copying, playing and sampling one position again allocate nothing.
 */
export class World {
  readonly #state: ExplodingState;
  readonly #views: readonly ExplodingView[];
  /** The real view that the position came from. It is only asked for the pack. */
  #source: ExplodingView | null = null;

  /** Takes the context given to `create`, or a view. */
  constructor({ players, rules }: { readonly players: number; readonly rules: Values }) {
    this.#state = new ExplodingState(players, Object.freeze({ ...rules }) as ExplodingRules);
    const pack = (): readonly Card[] => this.#source?.pack ?? FULL_PACK;
    this.#views = Array.from({ length: players }, (_, i) => new SeatView(this.#state, new Seat(i, {}, IMAGINED), pack));
  }

  /** The seat that is to move. */
  get mover(): number {
    return this.#state.mover + 1;
  }

  /** 0 while the game goes on. */
  get winner(): number {
    return this.#state.winner + 1;
  }

  get turn(): number {
    return this.#state.turns;
  }

  /** What a seat sees in this world, legal moves included. The mover's, unless another is named. */
  view(seat: number = this.mover): ExplodingView {
    return this.#views[seatIndex(seat, this.#views.length)];
  }

  /** The mover's legal moves as a new array: `DRAW` alone if it has no legal card, and none once the game is won. */
  moves(): Move[] {
    return this.view().moves();
  }

  /** The cards of the stock, in order of their codes. */
  stock(): Card[] {
    return Array.from(this.#state.stock.subarray(0, this.#state.stockSize)).sort((a, b) => a - b);
  }

  /** Becomes the present position, with the unseen cards dealt to fit the beliefs. Call it from `choose`. */
  sample(beliefs: Beliefs, random: Random): this {
    const state = this.#state;
    const { view } = beliefs;
    this.#copyOpenCards(view);
    const deal = beliefs.deal(random);
    for (let i = 0; i < deal.count; i++) {
      const seat = deal.holder(i);
      if (seat === 0) state.stock[state.stockSize++] = deal.cards[i];
      else state.hands.add(seat - 1, deal.cards[i]);
    }
    return this;
  }

  /** Becomes the present position with the other hands as given, and the cards left over as the stock. */
  arrange(view: ExplodingView, handOf: (seat: number) => readonly Card[]): this {
    const state = this.#state;
    this.#copyOpenCards(view);
    const left = [...view.pack];
    const take = (card: Card): Card => {
      const at = left.indexOf(card);
      if (at < 0)
        throw new StrategyViolation(`arranged a world with card ${String(card)} in a hand, but no such card is unseen`);
      return left.splice(at, 1)[0];
    };
    for (const card of [...view.hand(), ...state.pile.subarray(0, state.pileSize)]) take(card);
    for (let seat = 1; seat <= view.players; seat++) {
      if (seat === view.seat) continue;
      const hand = handOf(seat);
      if (hand.length !== view.handSize(seat)) {
        throw new StrategyViolation(
          `arranged a world with ${hand.length} cards for seat ${seat}, who holds ${view.handSize(seat)}`,
        );
      }
      for (const card of hand) state.hands.add(seat - 1, take(card));
    }
    state.stock.set(left);
    state.stockSize = left.length;
    return this;
  }

  /** Takes over the position of another world at the same table. */
  copyFrom(other: World): this {
    this.#checkTable(other.#state.players);
    this.#state.copyFrom(other.#state);
    this.#source = other.#source;
    return this;
  }

  /** Plays a legal move and begins the next turn. `random` picks any cards that are drawn. */
  step(move: Move, random: Random): void {
    const state = this.#state;
    if (!state.isLegal(move))
      throw new StrategyViolation(`played ${String(move)} in a world, which is not one of world.moves()`);
    this.#advance(move, random);
  }

  /**
   * Plays on until somebody wins, and returns that seat; or 0 after `maxTurns` more turns. The policy moves for every
   * seat, and like a player it is asked only when there is a choice.
   */
  playOut(policy: Policy, random: Random, maxTurns = 1000): number {
    const state = this.#state;
    if (this.#source === null)
      throw new StrategyViolation('played out an empty world; call sample(), arrange() or copyFrom() first');
    for (let left = maxTurns; left > 0 && state.winner === NOBODY; left--) {
      if (state.hasChoice()) this.step(policy.choose(this.#views[state.mover], random), random);
      else this.#advance(state.moves[0], random);
    }
    return this.winner;
  }

  #advance(move: Move, random: Random): void {
    const state = this.#state;
    state.stockRandom = state.chance = random;
    state.step(move);
    if (state.winner === NOBODY) state.beginTurn();
  }

  #checkTable(players: number): void {
    if (players === this.#state.players) return;
    throw new StrategyViolation(`used a world for ${this.#state.players} players at a table of ${players}`);
  }

  /** Sets up all that the view shows, and leaves the stock and the other hands empty. */
  #copyOpenCards(view: ExplodingView): void {
    const state = this.#state;
    this.#checkTable(view.players);
    if (view.moveCount === 0)
      throw new StrategyViolation('set up a world when it was not to move; do that in choose()');
    this.#source = view;
    state.mover = view.seat - 1;
    state.leader = view.leader - 1;
    state.winner = NOBODY;
    state.turns = view.turn;
    state.top = view.top;
    state.stockSize = 0;
    state.pileSize = view.pileSize;
    for (let i = 0; i < state.pileSize; i++) state.pile[i] = view.pileCard(i);
    for (let seat = 0; seat < state.players; seat++) state.hands.empty(seat);
    for (let suit = 0; suit < 4; suit++) {
      for (let rest = view.suitBits(suit); rest !== 0; rest = withoutLowest(rest)) {
        state.hands.add(state.mover, suit * RANKS + lowest(rest));
      }
    }
    for (let left = view.dervishes; left > 0; left--) state.hands.add(state.mover, DERVISH);
    state.listMoves();
  }
}
