/**
 * What lets a game stop within a turn, and go on. Whatever the rules leave open is a question, which is put to the
 * `responder`. With no responder, or one that calls `wait`, play stops there: `waitsFor` then says for what, and `answer`
 * plays on.
 */
import { blameRules, RulesError, unrepeatable } from '../errors.js';
import { Board } from './board.js';
import { Dealer } from './deal.js';
import { decode } from './position.js';
import {
  type Answer,
  type Answered,
  type History,
  type Question,
  type Snapshot,
  saveBetweenTurns,
  TurnLog,
} from './turn-log.js';

/** A turn that asks more than this is taken never to end. */
const MAX_QUESTIONS_PER_TURN = 100_000;
const NO_ANSWERS: readonly Answered[] = [];
/** Thrown through the rules to leave a turn half played. It is no `Error`, which would be slow to make. */
const LEAVE_TURN = Object.freeze({ leavesTurn: true });

export abstract class Stepper<Responder> extends Board {
  readonly dealer: Dealer = new Dealer(this);
  responder: Responder | null = null;
  /** The turn in progress, or the last one played. */
  turn = 0;
  /** The game's second measure of length. */
  counted = 0;
  /** The question that is open. */
  waitsFor: Question | null = null;

  protected log: TurnLog | null = null;
  protected questions = 0;
  protected isBetweenTurns = true;
  /** While a turn is played again: the answers to give, how many have been, and how many the listener has heard. */
  private replay = NO_ANSWERS;
  private replayed = 0;
  private heard = 0;
  private edit: Snapshot['edit'];

  /** False if the game is over, or waits within the turn. */
  abstract playTurn(): boolean;
  protected abstract fits(question: Question, answer: Answer): boolean;

  /** Only a steppable state can be saved or answered within a turn. That costs a copy of the board for each turn. */
  makeSteppable(history: History | null = null): void {
    this.log ??= new TurnLog(history);
  }

  /** For a responder: stops the game at the question that it is being asked. */
  wait(): never {
    throw LEAVE_TURN;
  }

  /** Answers the question that the game waits for, and plays the rest of the turn as `playTurn` does. */
  answer(answer: Answer): boolean {
    const question = this.waitsFor;
    if (question === null || !this.fits(question, answer)) throw new Error(`${answer} answers no open question`);
    const snapshot = this.save();
    const answers = [...(snapshot.answers ?? []), { question, answer }];
    if (!this.playAgain(snapshot, answers, answers.length - 1)) throw unrepeatable();
    return this.isBetweenTurns;
  }

  save(): Snapshot {
    if (this.isBetweenTurns) return saveBetweenTurns(this);
    if (this.log === null) throw new Error('only a steppable state can be saved within a turn');
    return this.log.save();
  }

  /**
   * Goes to a saved moment. Within a turn, the question that was open is put to the responder, and the turn goes on.
   * False if the turn no longer asks the questions that it did, as when the snapshot's cards have been changed.
   */
  restore(snapshot: Snapshot): boolean {
    if (snapshot.answers !== null) return this.playAgain(snapshot, snapshot.answers, snapshot.answers.length);
    this.rewind(snapshot);
    return true;
  }

  /** Opens a question. Returns who is to answer it, or null if `repeatAnswer` has the answer. */
  protected ask(question: Question): Responder | null {
    if (this.isBetweenTurns) throw new RulesError('draw chance, race or choose in "start"; do that in a turn');
    if (++this.questions > MAX_QUESTIONS_PER_TURN) throw new RulesError(`never finish turn ${this.turn}`);
    if (this.waitsFor !== null) this.wait();
    this.reporter?.checkCounters();
    this.waitsFor = question;
    if (this.replay !== NO_ANSWERS && this.isReplaying()) return null;
    return this.responder ?? this.wait();
  }

  protected repeatAnswer(): Answer {
    const { question, answer } = this.replay[this.replayed];
    if (question !== this.waitsFor || !this.fits(question, answer)) this.wait();
    this.replayed++;
    return answer;
  }

  protected leaveTurn(error: unknown): false {
    if (error === LEAVE_TURN) return false;
    // What a responder or a listener throws is not the rules' fault.
    throw this.waitsFor !== null || this.reporter?.isCalling ? error : blameRules(error);
  }

  private rewind({ words, turn, counted, shares }: Snapshot): void {
    decode(this, words);
    this.turn = turn;
    this.counted = counted;
    this.dealer.shares = shares;
    this.reporter?.readCounters();
  }

  /** The listener has `heard` the turn up to the question after so many answers. False if it goes otherwise now. */
  private playAgain(snapshot: Snapshot, answers: readonly Answered[], heard: number): boolean {
    this.rewind(snapshot);
    this.replay = answers;
    this.replayed = 0;
    this.heard = heard;
    this.edit = snapshot.edit;
    this.reporter?.mute(true);
    try {
      this.playTurn();
      return this.replayed === answers.length;
    } finally {
      this.replay = NO_ANSWERS;
      this.reporter?.mute(false);
    }
  }

  private isReplaying(): boolean {
    if (this.replayed === this.heard) this.reporter?.mute(false);
    if (this.replayed === this.edit?.after) {
      this.edit.apply(this);
      this.edit = undefined;
    }
    return this.replayed < this.replay.length;
  }
}
