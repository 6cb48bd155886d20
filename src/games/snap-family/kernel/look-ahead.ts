/** Lets the proofs that all games share, cycles and closed classes, play ahead in the kernel. */
import { LIMITS } from '../../../base/limits.js';
import type { Explorable } from '../../../engine/closed-class.js';
import { CycleFinder } from '../../../engine/cycle.js';
import type { Random } from '../../../random/random.js';
import type { SnapModule } from './module.js';

export class KernelLookAhead implements Explorable {
  readonly cycles: CycleFinder;
  private readonly position: Int32Array;
  private source: Random;

  /** `ownChance` stands for the kernel's own chance stream. */
  constructor(
    private readonly module: SnapModule,
    private readonly ownChance: Random,
    players: number,
  ) {
    const words = LIMITS.cards + 2 * players + 1;
    this.position = new Int32Array(module.memory.buffer, module.POSITION.value, words);
    this.cycles = new CycleFinder(this, words);
    this.source = ownChance;
  }

  get chanceEvents(): number {
    return this.module.chanceEvents();
  }

  get chance(): Random {
    return this.source;
  }

  set chance(source: Random) {
    this.source = source;
    this.module.setTriesEveryOutcome(source !== this.ownChance);
  }

  signature(): number {
    return this.module.signature();
  }

  encode(words: Int32Array): number {
    const length = this.module.encode();
    for (let i = 0; i < length; i++) words[i] = this.position[i];
    return length;
  }

  decode(words: Int32Array): void {
    this.position.set(words);
    this.module.decode(words.length);
  }

  playSureTurn(): boolean {
    return this.module.playUnseenTurn() !== 0;
  }
}
