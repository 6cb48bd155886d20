/** The memory of a `World` or a `Playout`. What a user hands to it is checked, so that it stays within its slot. */
import type { Values } from '../../../base/options.js';
import { StrategyViolation, seatIndex } from '../../../players/seating.js';
import { sizeOf } from '../../bits.js';
import type { ExplodingView, Move } from '../api.js';
import { type Card, DERVISH, DERVISHES, PACK_SIZE } from '../cards.js';
import * as layout from '../kernel/layout.js';
import { GameMemory, isMoveNumber } from '../kernel/memory.js';
import { KernelView, WHOLE_PACK } from '../kernel/view.js';

/** Nothing in an imagined game is secret from the one who imagines it, so its views may `peek`. */
const IMAGINED = Object.freeze({ pure: false, neverCalls: false, cheats: true });
const IMPOSSIBLE_VIEW = 'set up a world from a view whose cards are not those of one pack';

function checkPlayers(players: number): number {
  if (Number.isInteger(players) && players >= 2 && players <= layout.MAX_PLAYERS) return players;
  throw new StrategyViolation(
    `made a world for ${String(players)} players, but a table has 2 to ${layout.MAX_PLAYERS}`,
  );
}

function checkCard(card: Card): Card {
  if (card >= 0 && card <= DERVISH) return card;
  throw new StrategyViolation(IMPOSSIBLE_VIEW);
}

export class ImaginedGame extends GameMemory {
  /** The real view that the position came from, or null while there is no position. It is only asked for the pack. */
  private source: ExplodingView | null = null;
  private readonly views: ExplodingView[] = [];

  constructor(players: number, rules: Values) {
    super(checkPlayers(players), rules);
    const pack = (): readonly Card[] => this.source?.pack ?? WHOLE_PACK;
    for (let index = 0; index < players; index++)
      this.views.push(new KernelView(this, { index, traits: IMAGINED }, pack));
    this.words[layout.LEADER] = layout.NOBODY;
    this.words[layout.WINNER] = layout.NOBODY;
  }

  /** From 1; 0 while the game goes on. */
  get winner(): number {
    return this.words[layout.WINNER] + 1;
  }

  /** `seat` counts from 0. */
  view(seat: number = this.words[layout.MOVER]): ExplodingView {
    return this.views[seat];
  }

  checkNotEmpty(): void {
    if (this.source === null)
      throw new StrategyViolation('played out an empty world; call sample(), arrange() or copyFrom() first');
  }

  /** All of a copy but the kernel's part. */
  prepareToCopy(other: ImaginedGame): void {
    this.checkSameSize(other.players);
    this.loadWith(other);
    this.source = other.source;
  }

  step(move: Move): void {
    if (isMoveNumber(move) && this.exports.stepWorld(this.address, move)) return;
    throw new StrategyViolation(`played ${String(move)} in a world, which is not one of world.moves()`);
  }

  /** Sets up all that the view shows, and leaves the stock and the other hands empty. */
  copyOpenCards(view: ExplodingView): void {
    this.checkSameSize(view.players);
    if (view.moveCount === 0)
      throw new StrategyViolation('set up a world when it was not to move; do that in choose()');
    const { seat, leader, turn, top, pileSize, dervishes } = view;
    const [s0, s1, s2, s3] = [view.suitBits(0), view.suitBits(1), view.suitBits(2), view.suitBits(3)];
    const cards = pileSize + sizeOf(s0) + sizeOf(s1) + sizeOf(s2) + sizeOf(s3) + dervishes;
    if (!(pileSize >= 1 && dervishes >= 0 && dervishes <= DERVISHES && cards <= PACK_SIZE))
      throw new StrategyViolation(IMPOSSIBLE_VIEW);
    this.words[layout.MOVER] = seatIndex(seat, this.players);
    this.words[layout.LEADER] = leader === 0 ? layout.NOBODY : seatIndex(leader, this.players);
    this.words[layout.WINNER] = layout.NOBODY;
    this.words[layout.TURNS] = turn;
    this.words[layout.TOP] = checkCard(top);
    this.words[layout.PILE_SIZE] = pileSize;
    for (let i = 0; i < pileSize; i++) this.bytes[layout.PILE + i] = checkCard(view.pileCard(i));
    this.exports.setOwnHand(this.address, s0, s1, s2, s3, dervishes);
    this.source = view;
  }

  /** Follows `copyOpenCards`. A card's holder is a seat from 1, or 0 for the stock. */
  placeHiddenCards(cards: ArrayLike<Card>, holders: ArrayLike<number>, count: number): void {
    if (count + this.words[layout.PILE_SIZE] + this.handSize(this.words[layout.MOVER]) > PACK_SIZE)
      throw new StrategyViolation(IMPOSSIBLE_VIEW);
    this.kernel.hiddenCards.set(cards);
    this.kernel.holders.set(holders);
    this.exports.placeHiddenCards(this.address, count);
  }

  private checkSameSize(players: number): void {
    if (players === this.players) return;
    throw new StrategyViolation(`used a world for ${this.players} players at a table of ${players}`);
  }
}
