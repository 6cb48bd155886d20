/** The forward model: an imagined game, dealt to fit what a seat has seen, and playouts of it for a search. */
import type { Values } from '../../../base/options.js';
import { StrategyViolation, seatIndex } from '../../../players/seating.js';
import type { Random } from '../../../random/random.js';
import type { ExplodingView, Move } from '../api.js';
import type { Card } from '../cards.js';
import { HAS_CHOICE, MOVER, TURNS } from '../kernel/layout.js';
import { type Beliefs, requireBuiltInGame } from './beliefs.js';
import { Dealer } from './dealer.js';
import { ImaginedGame } from './imagined-game.js';

/** Whatever chooses moves in a playout. A player will do, though it is told no events. */
export interface Policy {
  choose(view: ExplodingView, random: Random): Move;
}

/** For `Playout`. It is no method, so that it stays out of the strategy API. */
let gameOf: (world: World) => ImaginedGame;

/**
 * A world is built from a view, and never from the real state, so it holds nothing that the seat could not know.
 * Its stock has no order: each card drawn is picked by the `random` given to `step`. Seats count from 1.
 * Make one in `create` and reuse it: then copying, playing and sampling one position again allocate nothing.
 */
export class World {
  readonly #game: ImaginedGame;

  /** Takes the context given to `create`, or a view. */
  constructor(context: { readonly players: number; readonly rules: Values; readonly isVariant?: boolean }) {
    requireBuiltInGame(context, 'World');
    const { players, rules } = context;
    this.#game = new ImaginedGame(players, rules);
    this.#game.exports.setUpWorld(this.#game.address);
  }

  /** The seat that is to move. */
  get mover(): number {
    return this.#game.words[MOVER] + 1;
  }

  /** 0 while the game goes on. */
  get winner(): number {
    return this.#game.winner;
  }

  get turn(): number {
    return this.#game.words[TURNS];
  }

  /** What a seat sees in this world, legal moves included. The mover's, unless another is named. */
  view(seat: number = this.mover): ExplodingView {
    return this.#game.view(seatIndex(seat, this.#game.players));
  }

  /** The mover's legal moves as a new array: `DRAW` alone if it has no legal card, and none once the game is won. */
  moves(): Move[] {
    return this.#game.moves();
  }

  /** The cards of the stock, in order of their codes. */
  stock(): Card[] {
    return this.#game.stock().sort((a, b) => a - b);
  }

  /** Becomes the present position, with the unseen cards dealt to fit the beliefs. Call it from `choose`. */
  sample(beliefs: Beliefs, random: Random): this {
    const { view } = beliefs;
    requireBuiltInGame(view, 'World');
    this.#game.copyOpenCards(view);
    const deal = beliefs.deal(random);
    if (deal instanceof Dealer) {
      this.#game.placeHiddenCards(deal.cards, deal.holders, deal.count);
      return this;
    }
    // Beliefs of a user's own making, whose cards must be checked.
    const left = listUnseenCards(view);
    const cards = Array.from({ length: deal.count }, (_, i) => takeCard(left, deal.cards[i]));
    const holders = cards.map((_, i) => deal.holder(i) && seatIndex(deal.holder(i), view.players) + 1);
    this.#game.placeHiddenCards(cards, holders, cards.length);
    return this;
  }

  /** Becomes the present position with the other hands as given, and the cards left over as the stock. */
  arrange(view: ExplodingView, handOf: (seat: number) => readonly Card[]): this {
    requireBuiltInGame(view, 'World');
    this.#game.copyOpenCards(view);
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
    this.#game.placeHiddenCards(cards.concat(left), holders.concat(left.map(() => 0)), cards.length + left.length);
    return this;
  }

  /** Takes over the position of another world at the same table. */
  copyFrom(other: World): this {
    const game = this.#game;
    game.prepareToCopy(other.#game);
    game.exports.copyPosition(game.address, other.#game.address);
    return this;
  }

  /** Plays a legal move and begins the next turn. `random` picks any cards that are drawn. */
  step(move: Move, random: Random): void {
    this.#game.kernel.callerRandom = random;
    this.#game.step(move);
  }

  /**
   * Plays on until somebody wins, and returns that seat; or 0 after `maxTurns` more turns. The policy moves for every
   * seat, and like a player it is asked only when there is a choice.
   */
  playOut(policy: Policy, random: Random, maxTurns = 1000): number {
    const game = this.#game;
    game.checkNotEmpty();
    for (let left = maxTurns; left > 0 && game.winner === 0; left--) {
      const hasChoice = game.words[HAS_CHOICE] !== 0;
      this.step(hasChoice ? policy.choose(game.view(), random) : game.move(0), random);
    }
    return this.winner;
  }

  static {
    gameOf = (world) => world.#game;
  }
}

/** In the order in which `kernel/assembly/judge.ts` reads them. */
const WEIGHT_NAMES = [
  'keepDervish',
  'keepRestart',
  'keepEscort',
  'keepSuits',
  'cover',
  'round',
  'takeover',
  'threat',
  'explosion',
] as const;

/** The weights of `hand-reader`'s parameters of the same names. */
export type PlayoutWeights = Readonly<Record<(typeof WEIGHT_NAMES)[number], number>>;

/**
 * A copy of a world with a policy built in, several times faster than `World.playOut`. The seat that was to move at the
 * start plays as `hand-reader` would if it knew only its own hand, and the others play as `greedy` does.
 */
export class Playout {
  readonly #game: ImaginedGame;

  /** `context` is the one given to `create`, or a view. */
  constructor(context: { readonly players: number; readonly rules: Values }, weights: PlayoutWeights) {
    const game = new ImaginedGame(context.players, context.rules);
    for (const [i, name] of WEIGHT_NAMES.entries()) game.exports.setWeight(game.address, i, weights[name]);
    this.#game = game;
  }

  /** 0 while the game goes on. */
  get winner(): number {
    return this.#game.winner;
  }

  /** What the mover sees. */
  view(): ExplodingView {
    return this.#game.view();
  }

  /**
   * Becomes a copy of `world`. The 32 bits of `luck` decide all cards drawn and all choices made by lot, so that two
   * playouts with the same luck go alike wherever they can.
   */
  start(world: World, luck: number): void {
    const [game, deal] = [this.#game, gameOf(world)];
    deal.checkNotEmpty();
    game.prepareToCopy(deal);
    game.exports.startPlayout(game.address, deal.address, luck | 0);
  }

  /** The move that the built-in policy would make now. */
  suggest(): Move {
    this.#game.checkNotEmpty();
    return this.#game.exports.suggestMove(this.#game.address);
  }

  /** Plays a legal move and begins the next turn. */
  step(move: Move): void {
    this.#game.step(move);
  }

  /** Plays on by the built-in policy until somebody wins, and returns that seat; or 0 after `maxTurns` more turns. */
  finish(maxTurns = 1000): number {
    this.#game.checkNotEmpty();
    return this.#game.exports.finishPlayout(this.#game.address, Math.min(maxTurns, 2 ** 30));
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
