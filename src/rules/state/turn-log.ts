/** A rules file's turn cannot be paused. To go on from the middle of one, it is played again from its start. */
import type { Board } from './board.js';
import { encode, MAX_WORDS } from './position.js';

/**
 * What the rules can leave open, and what answers it:
 * - `race`: a time for each seat.
 * - `lot`: one of the seats that tied.
 * - `look`: the next seat that calls wrongly, or 0 for no more.
 * - `shuffle`: the new order, as the earlier place of each card.
 * - `pick`: one of the outcomes of a probability, of a card taken blind, or of a lot for a later place in a race.
 * - `choice`: a legal move.
 */
export type Question = 'race' | 'lot' | 'look' | 'shuffle' | 'pick' | 'choice';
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
  /** How many cards each pile of the deal got, as it will in a new deal. */
  readonly shares: readonly number[];
  /** The answers so far in the turn after that, or null if it has not begun. */
  readonly answers: readonly Answered[] | null;
  /** A change to the board that is made once so many of those answers have been given again. */
  readonly edit?: { readonly after: number; apply(board: Board): void };
}

/** What a snapshot holds besides the board. */
interface Progress extends Board {
  readonly turn: number;
  readonly counted: number;
  readonly dealer: { readonly shares: readonly number[] };
}

const ALL_BITS = ~0;

const WORDS = new Int32Array(MAX_WORDS);

export function saveBetweenTurns(game: Progress): Snapshot {
  const { turn, counted, dealer } = game;
  return { words: WORDS.slice(0, encode(game, WORDS, ALL_BITS)), turn, counted, shares: dealer.shares, answers: null };
}

/** A whole game, from which it can be played again: the board before its first turn, and every answer since. */
export class History {
  start!: Snapshot;
  /** A list takes an entry for each of its numbers. */
  readonly answers: number[] = [];
  /** By turn, from 0: where its answers begin. */
  private readonly offsets: number[] = [];

  /** A turn that is played again, or after a look ahead, replaces what followed it. */
  beginTurn(game: Progress): void {
    const { answers, offsets } = this;
    if (game.turn === 0) this.start = saveBetweenTurns(game);
    if (game.turn >= offsets.length) {
      offsets[game.turn] = answers.length;
      return;
    }
    answers.length = offsets[game.turn] ?? answers.length;
    offsets.length = game.turn + 1;
  }
}

/** The board as the present turn began, and the answers since. */
export class TurnLog {
  private readonly words = new Int32Array(MAX_WORDS);
  private length = 0;
  private turn = 0;
  private counted = 0;
  private shares: readonly number[] = [];
  private answers: Answered[] = [];
  private snapshot: Snapshot | null = null;

  constructor(readonly history: History | null) {}

  begin(game: Progress): void {
    this.length = encode(game, this.words, ALL_BITS);
    this.turn = game.turn;
    this.counted = game.counted;
    this.shares = game.dealer.shares;
    if (this.answers.length > 0) this.answers = [];
    this.snapshot = null;
    this.history?.beginTurn(game);
  }

  add(question: Question, answer: Answer): void {
    this.answers.push({ question, answer });
    this.snapshot = null;
    if (typeof answer === 'number') this.history?.answers.push(answer);
    else this.history?.answers.push(...answer);
  }

  /** It is the same object until the game moves on. */
  save(): Snapshot {
    const { turn, counted, shares } = this;
    this.snapshot ??= { words: this.words.slice(0, this.length), turn, counted, shares, answers: [...this.answers] };
    return this.snapshot;
  }
}
