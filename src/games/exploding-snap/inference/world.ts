/** The forward model: an imagined game, dealt to fit what a seat has seen and played on by the real rules. */
import type { Values } from '../../../base/options.js';
import { StrategyViolation, seatIndex } from '../../../players/seating.js';
import type { Random } from '../../../random/random.js';
import type { ExplodingView, Move } from '../api.js';
import type { Card } from '../cards.js';
import { ImaginedTable } from '../kernel/imagined-table.js';
import { HAS_CHOICE, MOVER, NOBODY, TURNS, WINNER } from '../kernel/layout.js';
import type { Beliefs } from './beliefs.js';
import { requireBuiltInGame } from './built-in.js';
import { Dealer } from './dealer.js';

/** Whatever chooses moves in a playout. A player will do, though it is told no events. */
export interface Policy {
  choose(view: ExplodingView, random: Random): Move;
}

/** A world's table, for `Playout`. It is no method, so that it stays out of the strategy API. */
export let tableOf: (world: World) => ImaginedTable;

/**
 * A world is built from a view, and never from the real state, so it holds nothing that the seat could not know.
 * Its stock has no order: each card drawn is picked by the `random` given to `step`. Seats count from 1.
 * Make one in `create` and reuse it: then copying, playing and sampling one position again allocate nothing.
 */
export class World {
  readonly #table: ImaginedTable;

  /** Takes the context given to `create`, or a view. */
  constructor(context: { readonly players: number; readonly rules: Values; readonly isVariant?: boolean }) {
    requireBuiltInGame(context, 'World');
    const { players, rules } = context;
    this.#table = new ImaginedTable(players, rules);
    this.#table.exports.setUpWorld(this.#table.address);
  }

  /** The seat that is to move. */
  get mover(): number {
    return this.#table.words[MOVER] + 1;
  }

  /** 0 while the game goes on. */
  get winner(): number {
    return this.#table.words[WINNER] + 1;
  }

  get turn(): number {
    return this.#table.words[TURNS];
  }

  /** What a seat sees in this world, legal moves included. The mover's, unless another is named. */
  view(seat: number = this.mover): ExplodingView {
    return this.#table.view(seatIndex(seat, this.#table.players));
  }

  /** The mover's legal moves as a new array: `DRAW` alone if it has no legal card, and none once the game is won. */
  moves(): Move[] {
    return this.#table.moves();
  }

  /** The cards of the stock, in order of their codes. */
  stock(): Card[] {
    return this.#table.stock().sort((a, b) => a - b);
  }

  /** Becomes the present position, with the unseen cards dealt to fit the beliefs. Call it from `choose`. */
  sample(beliefs: Beliefs, random: Random): this {
    const { view } = beliefs;
    requireBuiltInGame(view, 'World');
    this.#table.copyOpenCards(view);
    const deal = beliefs.deal(random);
    if (deal instanceof Dealer) {
      this.#table.placeHiddenCards(deal.cards, deal.holders, deal.count);
      return this;
    }
    // Beliefs of a user's own making, whose cards must be checked.
    const left = listUnseenCards(view);
    const cards = Array.from({ length: deal.count }, (_, i) => takeCard(left, deal.cards[i]));
    const holders = cards.map((_, i) => deal.holder(i) && seatIndex(deal.holder(i), view.players) + 1);
    this.#table.placeHiddenCards(cards, holders, cards.length);
    return this;
  }

  /** Becomes the present position with the other hands as given, and the cards left over as the stock. */
  arrange(view: ExplodingView, handOf: (seat: number) => readonly Card[]): this {
    requireBuiltInGame(view, 'World');
    this.#table.copyOpenCards(view);
    const left = listUnseenCards(view);
    const cards: Card[] = [];
    const holders: number[] = [];
    for (let seat = 1; seat <= view.players; seat++) {
      if (seat === view.seat) continue;
      const hand = handOf(seat);
      if (hand.length !== view.handSize(seat)) {
        throw new StrategyViolation(
          `arranged a world with ${hand.length} cards for seat ${seat}, who holds ${view.handSize(seat)}`,
        );
      }
      for (const card of hand) {
        cards.push(takeCard(left, card));
        holders.push(seat);
      }
    }
    for (const card of left) {
      cards.push(card);
      holders.push(0);
    }
    this.#table.placeHiddenCards(cards, holders, cards.length);
    return this;
  }

  /** Takes over the position of another world at the same table. */
  copyFrom(other: World): this {
    const table = this.#table;
    table.prepareToCopy(other.#table);
    table.exports.copyPosition(table.address, other.#table.address);
    return this;
  }

  /** Plays a legal move and begins the next turn. `random` picks any cards that are drawn. */
  step(move: Move, random: Random): void {
    this.#table.kernel.callerRandom = random;
    this.#table.step(move);
  }

  /**
   * Plays on until somebody wins, and returns that seat; or 0 after `maxTurns` more turns. The policy moves for every
   * seat, and like a player it is asked only when there is a choice.
   */
  playOut(policy: Policy, random: Random, maxTurns = 1000): number {
    const table = this.#table;
    table.checkNotEmpty();
    for (let left = maxTurns; left > 0 && table.words[WINNER] === NOBODY; left--) {
      const hasChoice = table.words[HAS_CHOICE] !== 0;
      this.step(hasChoice ? policy.choose(table.view(table.words[MOVER]), random) : table.move(0), random);
    }
    return this.winner;
  }

  static {
    tableOf = (world) => world.#table;
  }
}

function takeCard(cards: Card[], card: Card): Card {
  const at = cards.indexOf(card);
  if (at < 0)
    throw new StrategyViolation(`arranged a world with card ${String(card)} in a hand, but no such card is unseen`);
  return cards.splice(at, 1)[0];
}

function listUnseenCards(view: ExplodingView): Card[] {
  const cards = [...view.pack];
  for (const card of view.hand()) takeCard(cards, card);
  for (let i = 0; i < view.pileSize; i++) takeCard(cards, view.pileCard(i));
  return cards;
}
