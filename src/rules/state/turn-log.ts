/** A rules file's turn cannot be paused. To go on from the middle of one, it is played again from its start. */
import type { Board } from './board.js';
import { encode, MAX_WORDS } from './position.js';

/**
 * What the rules can leave open, and what answers it:
 * - `race`: a time for each seat.
 * - `lot`: one of the seats that tied.
 * - `look`: the next seat that calls wrongly, or 0 for no more.
 * - `shuffle`: the new order, as the earlier place of each card.
 * - `choice`: a legal move.
 */
export type Question = 'race' | 'lot' | 'look' | 'shuffle' | 'choice';
export type Answer = number | readonly number[];

export interface Answered {
  readonly question: Question;
  readonly answer: Answer;
}

/** A game at one moment, as plain data that never changes. */
export interface Snapshot {
  /** The board after `turn` turns, with who has seen each card. */
  readonly words: Int32Array;
  readonly turn: number;
  readonly counted: number;
  /** The answers so far in the turn after that, or null if it has not begun. */
  readonly answers: readonly Answered[] | null;
}

const ALL_BITS = ~0;

/** The board as the present turn began, and the answers since. */
export class TurnLog {
  private readonly words = new Int32Array(MAX_WORDS);
  private length = 0;
  private turn = 0;
  private counted = 0;
  private answers: Answered[] = [];
  private snapshot: Snapshot | null = null;

  begin(board: Board, turn: number, counted: number): void {
    this.length = encode(board, this.words, ALL_BITS);
    this.turn = turn;
    this.counted = counted;
    if (this.answers.length > 0) this.answers = [];
    this.snapshot = null;
  }

  add(question: Question, answer: Answer): void {
    this.answers.push({ question, answer });
    this.snapshot = null;
  }

  /** It is the same object until the game moves on. */
  save(): Snapshot {
    const { turn, counted } = this;
    this.snapshot ??= { words: this.words.slice(0, this.length), turn, counted, answers: [...this.answers] };
    return this.snapshot;
  }
}

const WORDS = new Int32Array(MAX_WORDS);

export function saveBetweenTurns(board: Board, turn: number, counted: number): Snapshot {
  return { words: WORDS.slice(0, encode(board, WORDS, ALL_BITS)), turn, counted, answers: null };
}
