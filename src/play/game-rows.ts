/**
 * games.csv. Its rows hold only numbers and the games' own fixed words, which never need quoting, so they are
 * written straight into bytes: a CSV library would cost several times as much as playing the games.
 */

import type { Game } from '../engine/game.js';
import type { Records } from '../engine/records.js';
import type { Match } from './match.js';

const [COMMA, RETURN, LINE_FEED, SPACE, ZERO] = [44, 13, 10, 32, 48];
/** Room for a row's numbers and punctuation. */
const NUMBER_BYTES = 48;
/** And for each further winner. */
const WINNER_BYTES = 6;

export function gameRowsHeader(game: Pick<Game, 'counter'>): string {
  return `index,outcome,reason,turns,winner_seat,winner_entrant${game.counter ? `,${game.counter}` : ''}\r\n`;
}

/** Writes a whole number below 2^31 in at least `width` digits, and returns where it ends. */
export function writeDigits(bytes: Uint8Array, at: number, value: number, width: number): number {
  let digits = width;
  while (digits < 10 && value >= POWERS_OF_TEN[digits]) digits++;
  for (let i = at + digits - 1, rest = value; i >= at; i--) {
    const next = (rest / 10) | 0;
    bytes[i] = ZERO + rest - next * 10;
    rest = next;
  }
  return at + digits;
}

const POWERS_OF_TEN = Int32Array.from({ length: 10 }, (_, i) => 10 ** i);

function writeIndex(bytes: Uint8Array, at: number, index: number): number {
  if (index < 1e9) return writeDigits(bytes, at, index | 0, 1);
  return writeDigits(bytes, writeDigits(bytes, at, (index / 1e9) | 0, 1), (index % 1e9) | 0, 9);
}

/** A comma and then the value, or an empty cell. */
function writeCell(bytes: Uint8Array, at: number, value: number, isDefined: boolean): number {
  bytes[at] = COMMA;
  return isDefined ? writeDigits(bytes, at + 1, value, 1) : at + 1;
}

/** A cell of several numbers, with spaces between. */
function writeList(bytes: Uint8Array, start: number, values: readonly number[]): number {
  return values.reduce((at, value, i) => {
    bytes[at] = i === 0 ? COMMA : SPACE;
    return writeDigits(bytes, at + 1, value, 1);
  }, start);
}

/** One buffer serves every batch of a thread in turn. Dead ones would pile up, for the collector hardly notices them. */
let shared = new Uint8Array(0);

/** Writes the rows of one batch. */
export class RowWriter {
  private readonly words: readonly Buffer[];
  private readonly hasLength: readonly boolean[];
  private length = 0;

  constructor(
    private readonly match: Match,
    games: number,
  ) {
    const { game, table } = match;
    const winnerBytes = game.isVariant ? table.players * WINNER_BYTES : 0;
    this.words = game.endings.map(({ outcome, reason }) => Buffer.from(`,${outcome},${reason}`));
    this.hasLength = game.endings.map(({ outcome }) => outcome !== 'endless');
    const room = games * (NUMBER_BYTES + winnerBytes + Math.max(...this.words.map((word) => word.length)));
    if (shared.length < room) shared = new Uint8Array(room);
  }

  /** Adds `games` games from index `first`, whose records begin at entry `from`. */
  add(first: number, games: number, records: Records, from: number): void {
    const { words, hasLength } = this;
    const { game } = this.match;
    const bytes = shared;
    let at = this.length;
    for (let i = from; i < from + games; i++) {
      const ending = records.ending[i];
      const word = words[ending];
      at = writeIndex(bytes, at, first + i - from);
      for (let letter = 0; letter < word.length; letter++) bytes[at++] = word[letter];
      at = writeCell(bytes, at, records.turns[i], hasLength[ending]);
      if (records.seat[i] === 0 && game.endings[ending].outcome === 'win') {
        const { winnerSeats, winnerEntrants } = this.match.resultAt(first + i - from, records, i);
        at = writeList(bytes, writeList(bytes, at, winnerSeats), winnerEntrants);
      } else {
        at = writeCell(bytes, at, records.seat[i], records.seat[i] !== 0);
        at = writeCell(bytes, at, records.entrant[i], records.entrant[i] !== 0);
      }
      if (game.counter !== undefined) at = writeCell(bytes, at, records.counter[i], hasLength[ending]);
      bytes[at++] = RETURN;
      bytes[at++] = LINE_FEED;
    }
    this.length = at;
  }

  build(): Uint8Array {
    return shared.slice(0, this.length);
  }
}
