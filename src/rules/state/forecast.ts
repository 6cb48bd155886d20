/** Asks the rules' `wins` about a move, and holds the turn to its answer. */

import type { CardFace } from '../cards.js';
import { blameRules, RulesError } from '../errors.js';
import type { Board } from './board.js';
import type { CardPile } from './pile.js';
import { hasSeat } from './seat-set.js';

/** From the moment that `wins` is asked until the turn is checked, this is the board's `readListener`. */
export class Forecast {
  private seat = 0;
  private wasAsked = false;
  private isInWins = false;
  /** The card that was chosen, what `wins` said of it, and how many cards the chooser could not see. */
  private chosen!: { readonly card: CardFace; readonly wins: boolean; readonly hiddenCards: number };
  private sawHiddenCards = false;
  private wasSurprised = false;

  constructor(private readonly board: Board) {}

  reset(): void {
    this.wasAsked = false;
    this.board.readListener = null;
  }

  wins(seat: number, move: number): boolean {
    const { board } = this;
    const card = board.kinds[move];
    if (card === undefined || board.definition.wins === undefined) return false;
    this.seat = seat;
    this.wasAsked = this.isInWins = true;
    board.readListener = this;
    try {
      return Boolean(board.definition.wins(board.table, card));
    } catch (error) {
      throw blameRules(error);
    } finally {
      this.isInWins = false;
    }
  }

  /** The open choice has been made. */
  noteMove(move: number): void {
    const card = this.wasAsked ? this.board.kinds[move] : undefined;
    if (card === undefined) {
      this.reset();
      return;
    }
    this.chosen = { card, wins: this.wins(this.seat, move), hiddenCards: this.countHiddenCards() };
    this.wasAsked = this.sawHiddenCards = this.wasSurprised = false;
  }

  noteRead(pile: CardPile): void {
    if (pile.isSeenBy(this.seat)) return;
    if (this.isInWins) {
      const what = `read ${pile.describe()} in "wins", which would tell a player of cards that it cannot see; make that test in "turn" alone`;
      throw new RulesError(what, undefined, true);
    }
    this.sawHiddenCards = true;
  }

  /** Something has come after the choice that the chooser could not know of, so it may yet win. */
  noteSurprise(): void {
    this.wasSurprised = true;
  }

  /** The turn is over. `winners` is a set of seats. */
  check(winners: number, turn: number): void {
    const { card, wins, hiddenCards } = this.chosen;
    this.reset();
    if (wins === hasSeat(winners, this.seat)) return;
    // A win that hung on hidden cards could not have been foreseen.
    if (!wins && (this.sawHiddenCards || this.wasSurprised || this.countHiddenCards() < hiddenCards)) return;
    throw new RulesError(
      `say in "wins" that ${card.name} ${wins ? 'wins' : 'does not win'} in turn ${turn}, but "turn" has it otherwise; make the two agree`,
      null,
    );
  }

  private countHiddenCards(): number {
    let count = 0;
    for (const pile of this.board.piles) if (!pile.isSeenBy(this.seat)) count += pile.size;
    return count;
  }
}
