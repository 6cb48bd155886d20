/** decisions.jsonl: a line for each choice that a player made, with what it saw and whether it went on to win. */

import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { grouped } from '../base/text.js';
import type { Learning } from '../engine/game.js';
import type { Records } from '../engine/records.js';
import type { ChoiceView } from '../players/choice-api.js';
import type { Encoder } from '../players/encoder.js';
import { readsSeen } from '../players/encoder.js';
import { readCurrentTurn } from '../players/seating.js';
import { tapPlayer } from '../players/tap.js';
import { writeDigits } from './game-rows.js';
import type { Match } from './match.js';
import { LinePacker } from './packed-lines.js';

export const DECISIONS_FORMAT_VERSION = 1;

const COMMA = 44;
/** Room for all of a line but its observation and its legal moves. */
const FIELD_BYTES = 200;

/** Observations wait in blocks of this many, since an array for each would take more memory than its bytes. */
const BLOCK_ROWS = 256;

/** One packer serves every batch of a thread in turn. */
let packer: LinePacker;

/** Plays the games of a match with the same players, and writes down their choices. */
export class DecisionWriter {
  /** A match like the first, whose players are watched. */
  readonly match: Match;
  /** The choices of the game in progress wait for its winner: for each, the turn, seat, entrant, action and legal moves. */
  private numbers: number[] = [];
  private readonly blocks: Uint8Array[] = [];
  private choices = 0;
  private readonly rowSize: number;

  constructor(
    original: Match,
    readonly observationVersion: number,
  ) {
    const { facts } = original;
    const createEncoder = (facts.game.learning as Learning).prepareEncoders(facts, observationVersion);
    this.rowSize = createEncoder().size;
    this.match = original.withPlayers(
      (player, at) => this.tap(player, at + 1, createEncoder()),
      readsSeen(createEncoder()),
    );
  }

  startBatch(): this {
    packer ??= new LinePacker();
    packer.clear();
    return this;
  }

  /** Plays as a kernel does, and writes the lines of each game as it ends. */
  playGames(first: number, games: number, records: Records, at: number): void {
    for (let i = 0; i < games; i++) {
      this.numbers = [];
      this.choices = 0;
      this.blocks.splice(1);
      this.match.kernel.playGames(first + i, 1, records, at + i);
      this.writeGame(first + i, records, at + i);
    }
  }

  /** For `unpackLines`. */
  build(): Uint8Array {
    return packer.build();
  }

  private tap(player: object, entrant: number, encoder: Encoder<object>): object {
    return tapPlayer<ChoiceView>(player, {
      reset: (view) => encoder.reset(view),
      observe: encoder.readsEvents ? (event, view) => encoder.observe(event, view) : undefined,
      answered: (action, view, question) => {
        const isDecision = question === (encoder.family === 'snap' ? 'guess' : 'choose');
        // A proof may ask a pure player about positions that the game never reaches.
        if (isDecision && !this.match.kernel.isLookingAhead) this.note(view, encoder, entrant, Number(action));
        return action;
      },
    });
  }

  private rowOf(choice: number): Uint8Array {
    const { blocks, rowSize } = this;
    const block = Math.floor(choice / BLOCK_ROWS);
    blocks[block] ??= new Uint8Array(BLOCK_ROWS * rowSize);
    const start = (choice % BLOCK_ROWS) * rowSize;
    return blocks[block].subarray(start, start + rowSize);
  }

  /** Each entry of an observation takes at least a digit and a comma. */
  private get isOverLimit(): boolean {
    return 2 * this.rowSize * this.choices > LIMITS.dataBytes;
  }

  private note(view: ChoiceView, encoder: Encoder<object>, entrant: number, action: number): void {
    if (this.isOverLimit) return;
    encoder.encode(view, this.rowOf(this.choices++));
    // A guess comes before its turn.
    const isGuess = encoder.family === 'snap';
    const legal = isGuess ? [0, 1] : [...new Set(view.moves())].sort((a, b) => a - b);
    this.numbers.push(
      readCurrentTurn(this.match.seating.currentCall) + Number(isGuess),
      view.seat,
      entrant,
      action,
      legal.length,
      ...legal,
    );
  }

  private writeGame(index: number, records: Records, entry: number): void {
    if (this.isOverLimit) {
      throw new InputError(
        `the decisions of game ${index} are over the limit of ${grouped(LIMITS.dataBytes / 1e6)} MB for one game; lower --max-turns`,
      );
    }
    const versions = `"format_version":${DECISIONS_FORMAT_VERSION},"observation_version":${this.observationVersion}`;
    const { numbers } = this;
    const { winnerSeats } = this.match.resultAt(index, records, entry);
    for (let choice = 0, next = 0; choice < this.choices; choice++) {
      const [turn, seat, entrant, action, moves] = numbers.slice(next, next + 5);
      const legal = numbers.slice(next + 5, next + 5 + moves);
      const observation = this.rowOf(choice);
      next += 5 + moves;
      packer.reserve(FIELD_BYTES + 4 * observation.length + 8 * moves);
      const { buffer: bytes, length } = packer;
      const head = `{"index":${index},"turn":${turn},"seat":${seat},"entrant":${entrant},"observation":[`;
      let at = length + bytes.write(head, length, 'latin1');
      for (let i = 0; i < observation.length; i++) {
        if (i > 0) bytes[at++] = COMMA;
        at = writeDigits(bytes, at, observation[i], 1);
      }
      const tail = `],"legal":[${legal}],"action":${action},"won":${winnerSeats.includes(seat)},${versions}}\n`;
      packer.length = at + bytes.write(tail, at, 'latin1');
    }
  }
}

const writers = new WeakMap<Match, DecisionWriter>();

/** An empty writer for a new batch. A match keeps its own, whose kernel would be slow to make each time. */
export function getDecisionWriter(match: Match, observationVersion: number): DecisionWriter {
  const known = writers.get(match);
  const writer =
    known?.observationVersion === observationVersion ? known : new DecisionWriter(match, observationVersion);
  writers.set(match, writer);
  return writer.startBatch();
}
