/** Games' results as a few bytes each: for a baseline to keep, or to hash. */

import type { Records } from '../../engine/records.js';
import { scorersOf } from '../../play/score.js';
import type { Table } from '../../play/table.js';
import { summariseGame } from '../../plugins/load-game.js';
import { listSeats } from '../../rules/state/seat-set.js';

/** How one game ended. */
export interface LoggedGame {
  /** As "outcome: reason". */
  readonly ending: string;
  readonly winner_seat: number | null;
  /** Only where several won. */
  readonly winner_seats?: readonly number[];
  readonly turns: number | null;
  /** The game's second measure of length, such as tricks. */
  readonly counter?: number;
}

const MAX_BYTES_A_GAME = 20;

export function endingsOf(table: Table): string[] {
  return summariseGame(table).endings.map(({ outcome, reason }) => `${outcome}: ${reason}`);
}

/** Seven bits a byte, lowest first, with the top bit set on all but the last. Returns where the number ends. */
function writeNumber(bytes: Uint8Array, start: number, value: number): number {
  let at = start;
  let rest = value;
  for (; rest >= 128; rest = Math.floor(rest / 128)) bytes[at++] = 128 + (rest % 128);
  bytes[at] = rest;
  return at + 1;
}

function readNumbers(bytes: Uint8Array): number[] {
  const numbers: number[] = [];
  let [value, weight] = [0, 1];
  for (const byte of bytes) {
    value += (byte & 127) * weight;
    weight *= 128;
    if (byte >= 128) continue;
    numbers.push(value);
    [value, weight] = [0, 1];
  }
  return numbers;
}

/** A game is one number made of its length, ending and winner, then its counter if it has one, and then its winners if several. */
export class GameCodec {
  private readonly codes: number[];
  private readonly hasCounter: boolean;

  /** Endings are numbered by the baseline's own list, with one more for any other, so that an engine may reorder its own. */
  constructor(
    private readonly table: Table,
    private readonly endings: readonly string[],
  ) {
    this.codes = endingsOf(table).map((ending) =>
      endings.includes(ending) ? endings.indexOf(ending) : endings.length,
    );
    this.hasCounter = summariseGame(table).counter !== undefined;
  }

  encode(records: Records): Uint8Array {
    const { ending, seat, turns, counter } = records;
    const [kinds, seats] = [this.endings.length + 1, this.table.players + 1];
    const bytes = new Uint8Array(ending.length * MAX_BYTES_A_GAME);
    let at = 0;
    for (let i = 0; i < ending.length; i++) {
      at = writeNumber(bytes, at, (turns[i] * kinds + this.codes[ending[i]]) * seats + seat[i]);
      if (this.hasCounter) at = writeNumber(bytes, at, counter[i]);
      if (this.hasSeveralWinners(this.codes[ending[i]], seat[i]))
        at = writeNumber(bytes, at, scorersOf(records, i, seats - 1));
    }
    return bytes.subarray(0, at);
  }

  decode(bytes: Uint8Array): LoggedGame[] {
    const [kinds, seats] = [this.endings.length + 1, this.table.players + 1];
    const numbers = readNumbers(bytes);
    const games: LoggedGame[] = [];
    for (let i = 0; i < numbers.length; ) {
      const [rest, seat] = [Math.floor(numbers[i] / seats), numbers[i++] % seats];
      const ending = this.endings[rest % kinds] ?? 'an ending that the baseline does not know';
      games.push({
        ending,
        winner_seat: seat || null,
        turns: ending.startsWith('endless') ? null : Math.floor(rest / kinds),
        ...(this.hasCounter && { counter: numbers[i++] }),
        ...(this.hasSeveralWinners(rest % kinds, seat) && { winner_seats: listSeats(numbers[i++]) }),
      });
    }
    return games;
  }

  private hasSeveralWinners(code: number, seat: number): boolean {
    return seat === 0 && this.endings[code]?.startsWith('win:') === true;
  }
}
