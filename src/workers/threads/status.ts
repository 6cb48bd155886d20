/** A few words of memory that a worker thread shares with its watchdog: whose code is running, and in which game. */

import { OBSERVER_SEAT, RULES } from '../../play/fault.js';
import { CURRENT_CALL_WORDS, entrantInSeat, readCurrentCall } from '../../players/seating.js';
import { PROGRAMS } from '../../plugins/program.js';

/**
 * `play`: the engine, or whoever `currentCall` names. `rules`: a rules file, outside a table's games. `later`: a timer
 * or a promise that users' code left behind.
 */
export const STAGE = { play: 0, setup: 1, rules: 2, later: 3 } as const;
export type Stage = (typeof STAGE)[keyof typeof STAGE];

/** A call to users' code that is in progress. */
export interface ActiveCall {
  readonly stage: Stage;
  /** From 1; 0 for the observer, or `RULES`. */
  readonly entrant: number;
  readonly index: number;
  /** Stands for the table that the code belongs to. */
  readonly owner: number;
}

const [STAGE_AT, ENTRANT_AT, OWNER_AT, BEAT_AT, ROTATIONS_AT, READ_AT, RULES_AT, PROGRAMS_AT] = Array.from(
  { length: 8 },
  (_, i) => CURRENT_CALL_WORDS + i,
);
const MAX_UNREAD = 1000;
/** Keeps the words of two threads off one cache line, where each write would slow the other thread. */
const PADDING_BYTES = 128;

export class WorkerStatus {
  readonly currentCall: Int32Array;
  /** The three words that `supervisePrograms` takes. */
  readonly programs: Int32Array;
  private readonly words: Int32Array;
  private sent = 0;

  constructor(buffer: SharedArrayBuffer) {
    this.words = new Int32Array(buffer, PADDING_BYTES, PROGRAMS_AT + 3);
    this.currentCall = this.words.subarray(0, CURRENT_CALL_WORDS);
    this.programs = this.words.subarray(PROGRAMS_AT);
  }

  get stage(): Stage {
    return this.words[STAGE_AT] as Stage;
  }

  /** Whether the watchdog has told this task to stop waiting for a program. */
  get gaveUp(): boolean {
    return Atomics.load(this.programs, PROGRAMS.giveUp) > 0;
  }

  /** Starts a task, at game `index` of a table. */
  begin(owner: number, index: number, rotations: number): void {
    this.words[ROTATIONS_AT] = rotations;
    this.watchRules(false);
    this.currentCall[0] = 0;
    this.show({ stage: STAGE.play, entrant: 0, index, owner });
  }

  /** While it is on, all play that is no player's is taken to be that of a user's rules file. */
  watchRules(isOn: boolean): void {
    this.words[RULES_AT] = Number(isOn);
  }

  enter(stage: Stage, entrant = 0): void {
    this.words[ENTRANT_AT] = entrant;
    this.words[STAGE_AT] = stage;
    this.words[BEAT_AT]++;
  }

  show({ stage, entrant, index, owner }: ActiveCall): void {
    this.currentCall[1] = index;
    this.currentCall[2] = index / 2 ** 32;
    this.words[OWNER_AT] = owner;
    this.enter(stage, entrant);
  }

  read(): ActiveCall {
    const { stage, words } = this;
    return {
      stage,
      entrant: words[ENTRANT_AT],
      index: readCurrentCall(this.currentCall).index,
      owner: words[OWNER_AT],
    };
  }

  /** The user code that is running now, or null while snaplab's own is. */
  activeCall(): ActiveCall | null {
    const seen = this.read();
    if (seen.stage !== STAGE.play) return seen;
    const { seat } = readCurrentCall(this.currentCall);
    if (seat === 0) return this.words[RULES_AT] ? { ...seen, entrant: RULES } : null;
    if (seat === OBSERVER_SEAT) return seen;
    return { ...seen, entrant: entrantInSeat(seat - 1, seen.index, this.words[ROTATIONS_AT]) + 1 };
  }

  /** Differs between any two calls to user code. */
  progress(): string {
    return `${this.currentCall.join()},${this.words[BEAT_AT]}`;
  }

  /** Counts a message to the main thread, and waits while too many are unread, so that they cannot pile up. */
  noteSent(): void {
    this.sent = (this.sent + 1) | 0;
    this.awaitReader(MAX_UNREAD);
  }

  awaitReader(mostUnread: number): void {
    for (let read = this.messagesRead(); ((this.sent - read) | 0) > mostUnread; read = this.messagesRead()) {
      Atomics.wait(this.words, READ_AT, read, 5);
      this.words[BEAT_AT]++;
    }
  }

  noteRead(): void {
    Atomics.add(this.words, READ_AT, 1);
  }

  private messagesRead(): number {
    return Atomics.load(this.words, READ_AT);
  }
}
