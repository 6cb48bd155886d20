/** Plays batches of Exploding Snap on the WebAssembly kernel in `assembly/`. */
import type { Deal, Game, Kernel, Setup } from '../../../engine/game.js';
import type { Records } from '../../../engine/records.js';
import type { Seating } from '../../../players/seating.js';
import { MAX_RESULTS } from './layout.js';
import { playsInKernel, SteppedGame } from './stepped-game.js';

export class ExplodingKernel extends SteppedGame implements Kernel {
  private readonly callsPlayers: boolean;

  constructor(_game: Game, setup: Setup, seating: Seating, deal: Deal | null) {
    super(setup, seating);
    this.deal = deal;
    this.callsPlayers = !seating.contestants.every(playsInKernel);
  }

  get usedRandom(): boolean {
    if (this.table.exports.hasUsedRandom(this.table.address)) return true;
    return this.callsPlayers && this.seating.seats.some(({ random }) => random.used);
  }

  playGames(first: number, games: number, records: Records, at: number): void {
    if (this.callsPlayers || this.listener !== null) {
      for (let i = 0; i < games; i++) this.playOneGame(first + i, records, at + i);
    } else {
      for (let done = 0; done < games; done += MAX_RESULTS) {
        this.playInKernel(first + done, Math.min(games - done, MAX_RESULTS), records, at + done);
      }
    }
  }

  private playOneGame(index: number, records: Records, at: number): void {
    this.start(index);
    records.ending[at] = this.ending;
    records.seat[at] = this.winner;
    records.turns[at] = this.turns;
    records.counter[at] = 0;
  }

  private playInKernel(first: number, games: number, records: Records, at: number): void {
    const { exports, words, addresses } = this.table.kernel;
    this.seating.playing(first);
    exports.playGames(this.table.address, first, games, this.sendDeal());
    for (let i = 0, word = addresses.results >> 2; i < games; i++, word += 2) {
      records.turns[at + i] = words[word];
      records.ending[at + i] = words[word + 1] & 0xff;
      records.seat[at + i] = words[word + 1] >> 8;
      records.counter[at + i] = 0;
    }
  }
}
