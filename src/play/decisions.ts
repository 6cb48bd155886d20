/** decisions.jsonl: a line for each choice that a player made, with what it saw and whether it went on to win. */
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { grouped } from '../base/text.js';
import type { ChoicePlayer, ChoiceView } from '../rules/choice-api.js';
import type { Encoder } from '../rules/encoder.js';
import type { Learning } from '../rules/game.js';
import type { Records } from '../rules/records.js';
import { type Contestant, readCurrentTurn } from '../rules/seating.js';
import { writeDigits } from './game-rows.js';
import { Match } from './match.js';

export const DECISIONS_FORMAT_VERSION = 1;

const COMMA = 44;
/** Room for all of a line but its observation and its legal moves. */
const FIELD_BYTES = 200;

interface Decision {
  readonly turn: number;
  readonly seat: number;
  readonly entrant: number;
  readonly observation: Uint8Array;
  readonly legal: readonly number[];
  readonly action: number;
}

/** One buffer serves every batch of a thread in turn. */
let shared = Buffer.alloc(0);

/** Plays the games of a match with the same players, and writes down their choices. */
export class DecisionWriter {
  /** A match like the first, whose players are watched. */
  readonly match: Match;
  /** The choices of the game in progress. They wait for its winner. */
  private pending: Decision[] = [];
  /** The least that their lines will take. */
  private pendingBytes = 0;
  private length = 0;

  constructor(
    original: Match,
    readonly observationVersion: number,
  ) {
    const { table, facts, contestants, observer, seating } = original;
    const createEncoder = (facts.game.learning as Learning).prepareEncoders(facts, observationVersion);
    const watched = contestants.map((contestant, i) => this.watch(contestant, i + 1, createEncoder()));
    this.match = new Match(table, facts, watched, observer, seating.currentCall);
  }

  startBatch(): this {
    this.length = 0;
    return this;
  }

  /** Plays as a kernel does, and writes the lines of each game as it ends. */
  playGames(first: number, games: number, records: Records, at: number): void {
    for (let i = 0; i < games; i++) {
      this.pending = [];
      this.pendingBytes = 0;
      this.match.kernel.playGames(first + i, 1, records, at + i);
      this.writeGame(first + i, records, at + i);
    }
  }

  build(): Uint8Array {
    return new Uint8Array(shared.subarray(0, this.length));
  }

  /** It leaves out `builtIn`, so that no kernel makes this player's choices unseen. */
  private watch({ builtIn: _, ...contestant }: Contestant, entrant: number, encoder: Encoder<object>): Contestant {
    const player = contestant.player as ChoicePlayer;
    const watched: ChoicePlayer = {
      reset(view, random) {
        encoder.reset(view);
        player.reset?.(view, random);
      },
      choose: (view, random) => {
        const action = player.choose(view, random);
        // A proof may ask a pure player about positions that the game never reaches.
        if (!this.match.kernel.isLookingAhead) this.note(view, encoder, entrant, action);
        return action;
      },
    };
    if (encoder.readsEvents || player.observe !== undefined) {
      watched.observe = (event, view) => {
        encoder.observe(event, view);
        player.observe?.(event, view);
      };
    }
    return { ...contestant, player: watched };
  }

  private note(view: ChoiceView, encoder: Encoder<object>, entrant: number, action: number): void {
    this.pendingBytes += 2 * encoder.size;
    if (this.pendingBytes > LIMITS.dataBytes) return;
    this.pending.push({
      turn: readCurrentTurn(this.match.seating.currentCall),
      seat: view.seat,
      entrant,
      observation: encoder.encode(view),
      legal: [...new Set(view.moves())].sort((a, b) => a - b),
      action,
    });
  }

  private writeGame(index: number, records: Records, entry: number): void {
    if (this.pendingBytes > LIMITS.dataBytes) {
      throw new InputError(
        `the decisions of game ${index} are over the limit of ${grouped(LIMITS.dataBytes / 1e6)} MB for one game; lower --max-turns`,
      );
    }
    const versions = `"format_version":${DECISIONS_FORMAT_VERSION},"observation_version":${this.observationVersion}`;
    for (const { turn, seat, entrant, observation, legal, action } of this.pending) {
      const bytes = this.reserve(FIELD_BYTES + 4 * observation.length + 8 * legal.length);
      const head = `{"index":${index},"turn":${turn},"seat":${seat},"entrant":${entrant},"observation":[`;
      let at = this.length + bytes.write(head, this.length, 'latin1');
      for (let i = 0; i < observation.length; i++) {
        if (i > 0) bytes[at++] = COMMA;
        at = writeDigits(bytes, at, observation[i], 1);
      }
      const tail = `],"legal":[${legal}],"action":${action},"won":${seat === records.seat[entry]},${versions}}\n`;
      this.length = at + bytes.write(tail, at, 'latin1');
    }
  }

  private reserve(room: number): Buffer {
    if (this.length + room > shared.length) shared = Buffer.concat([shared], 2 * (this.length + room));
    return shared;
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
