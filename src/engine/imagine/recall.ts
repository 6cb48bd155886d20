/** All that one seat has learned in a game. It is worked out when it is wanted, by playing the game so far again. */
import type { State } from '../../rules/state/state.js';
import type { History, Snapshot } from '../../rules/state/turn-log.js';
import { ConstrainedDeal } from './constrained-deal.js';
import { Deductions } from './deductions.js';
import { HandReader } from './hand-reading.js';
import { HistoryResponder } from './history-responder.js';

export class Recall {
  /** It stands at the start of the last turn in which it was asked. */
  private readonly shadow: State;
  private readonly answers: HistoryResponder;
  private readonly reader: HandReader | null;
  private deductions!: Deductions;
  private start: Snapshot | null = null;

  constructor(
    private readonly real: State,
    private readonly history: History,
    private readonly seat: number,
    readsHands: boolean,
  ) {
    this.shadow = real.createBlank();
    this.answers = new HistoryResponder(history, this.shadow);
    this.reader = readsHands ? new HandReader(real, history, seat) : null;
    this.shadow.tracksSeen = true;
    this.shadow.responder = this.answers;
  }

  /** For the open choice: deals the cards that the seat does not know, pile by pile and from the first of each. */
  findDeal(): ConstrainedDeal {
    const { shadow, answers } = this;
    if (this.start !== this.history.start) this.beginGame();
    while (shadow.turn < this.real.turn - 1) this.playTurn();
    const [snapshot, at, forgetTurn] = [shadow.save(), answers.at, this.deductions.save()];
    this.playTurn();
    // The first pass settles every known card, which narrows the sets of the others.
    const [, sets] = [0, 1].map(() => shadow.piles.flatMap((pile) => this.deductions.listOpen(pile)));
    shadow.restore(snapshot);
    answers.at = at;
    forgetTurn();
    return new ConstrainedDeal(sets, this.deductions.codes);
  }

  private beginGame(): void {
    const { shadow } = this;
    this.start = this.history.start;
    this.answers.at = 0;
    shadow.asksAtLooks = this.real.asksAtLooks;
    shadow.restore(this.start);
    this.deductions = new Deductions(shadow, this.seat);
    shadow.watchPiles(this.deductions);
  }

  private playTurn(): void {
    const { shadow } = this;
    const shown = this.reader?.read(shadow.save(), this.answers.at, shadow.asksAtLooks);
    if (shown) this.deductions.exclude(shadow.piles[shown.pile], shown.lacks);
    shadow.playTurn();
  }
}
