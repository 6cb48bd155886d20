/**
 * A table with users' code. The games of an environment are interleaved, so state in a module would pass from one to
 * another, as it cannot in a run. To show that, a game that ends is played again, with no other in between.
 */

import { createHash, type Hash } from 'node:crypto';
import { EXIT, SnaplabError } from '../base/errors.js';
import { listOf, quote } from '../base/text.js';
import { modulesOf } from '../play/entrant.js';
import { LearnerTable } from './learner-table.js';

/** Each of the first games is checked, and then a sample. The step is prime, so that it meets every seating. */
const FIRST_GAMES = 256;
const SAMPLE_STEP = 61;

export class CheckedTable extends LearnerTable {
  /** Of all that the learner has seen of this game, if the game is to be checked. */
  private sights: Hash | null = null;

  override begin(seed: string, index: number): void {
    super.begin(seed, index);
    this.sights = index < FIRST_GAMES || index % SAMPLE_STEP === 0 ? createHash('sha256') : null;
  }

  override act(action: number): void {
    if (this.outcome !== null) return;
    this.actAndLook(action);
    if (this.sights !== null && this.outcome !== null && !this.playsAlikeAlone()) throw this.refuse();
  }

  private actAndLook(action: number): void {
    super.act(action);
    if (this.sights === null) return;
    const row = new Uint8Array(this.encoders[0].size);
    this.observe(row);
    this.sights.update(row).update(this.readMask());
  }

  private readMask(): Uint8Array {
    const mask = new Uint8Array(this.encoders[0].actions.length);
    this.writeMask(mask);
    return mask;
  }

  private playsAlikeAlone(): boolean {
    const summarise = (): string => [this.sights?.digest('hex'), this.outcome, this.winners].join();
    const [expected, actions] = [summarise(), this.actions];
    this.begin(this.seed as string, this.index);
    for (const action of actions) {
      if (this.outcome !== null || this.readMask()[action] === 0) return false;
      this.actAndLook(action);
    }
    return summarise() === expected;
  }

  private refuse(): SnaplabError {
    const { game_file, entrants } = this.table;
    const files = new Set([game_file, ...modulesOf(entrants)].flatMap((file) => file?.path ?? []));
    return new SnaplabError(
      `game ${this.index} went otherwise when it was played alone, so ${listOf([...files].map(quote), 'or')} shares state between tables; keep a strategy's memory inside "create", and a game's in its counters, not in the module`,
      EXIT.failed,
    );
  }
}
