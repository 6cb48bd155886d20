/** Stand-ins for chance and for the clock, which note each use and can make them unlike anything seen before. */
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { StrategyViolation } from '../../players/seating.js';
import { Random } from '../../random/random.js';

export type UnseededSource = 'Math.random' | 'crypto' | 'the clock';

export const SAME_SEED = 'so the same seed would not give the same results';

/** A strategy has taken chance from elsewhere than the stream that it is handed. */
export class UnseededDraw extends StrategyViolation {
  constructor(source: string) {
    super(`uses ${source}, ${SAME_SEED}; draw from the "random" that it is handed`);
  }
}

/** The true time in milliseconds, whatever the spies tell user code. */
export const trueTime: () => number = performance.now.bind(performance);

const CRYPTO_FUNCTIONS = ['randomBytes', 'randomInt', 'randomUUID', 'randomFillSync'];
/** Each look at a disturbed clock finds it this much later, as on a machine that is far slower. */
const CLOCK_STEP_MS = 1.37;

type Callable = (...values: unknown[]) => unknown;

export class Spies {
  private readonly undo: (() => void)[] = [];
  private readonly random = Random.of(1);
  private skewMs = 0;

  /** Takes over until `remove`. `disturbs` makes the clock race, and rare values of `Math.random` common. */
  constructor(
    private readonly onUse: (source: UnseededSource) => void,
    private disturbs: boolean,
  ) {
    this.replace(Math, 'random', 'Math.random', (value) => (this.disturbs ? this.extreme(value as number) : value));
    for (const name of CRYPTO_FUNCTIONS) this.replace(crypto, name, 'crypto');
    for (const name of ['getRandomValues', 'randomUUID']) this.replace(crypto.webcrypto, name, 'crypto');
    this.replace(Date, 'now', 'the clock', (ms) => (ms as number) + Math.round(this.skew()));
    this.replace(performance, 'now', 'the clock', (ms) => (ms as number) + this.skew());
    this.replace(process, 'uptime', 'the clock', (seconds) => (seconds as number) + this.skew() / 1000);
    this.replace(process.hrtime, 'bigint', 'the clock', (ns) => (ns as bigint) + BigInt(Math.round(this.skew() * 1e6)));
    this.replace(process, 'hrtime', 'the clock');
    const spyDate = new Proxy(Date, {
      construct: (target, values, as) => Reflect.construct(target, values.length > 0 ? values : [target.now()], as),
    });
    this.set(globalThis, 'Date', spyDate);
    syncBuiltinESMExports();
  }

  remove(): void {
    this.disturbs = false;
    for (const step of this.undo.reverse()) step();
    syncBuiltinESMExports();
  }

  private extreme(value: number): number {
    return [value, value, 1e-12, 1 - 1e-12][this.random.below(4)];
  }

  private skew(): number {
    if (this.disturbs) this.skewMs += CLOCK_STEP_MS;
    return this.skewMs;
  }

  private replace(
    owner: object,
    name: string,
    source: UnseededSource,
    alter = (value: unknown): unknown => value,
  ): void {
    const spy = new Proxy((owner as Record<string, Callable>)[name], {
      apply: (original, _this, values) => {
        this.onUse(source);
        return alter(original.apply(owner, values));
      },
    });
    this.set(owner, name, spy);
  }

  private set(owner: object, name: string, value: unknown): void {
    const before = Object.getOwnPropertyDescriptor(owner, name);
    Object.defineProperty(owner, name, { value, configurable: true, writable: true, enumerable: before?.enumerable });
    this.undo.push(() => (before ? Object.defineProperty(owner, name, before) : Reflect.deleteProperty(owner, name)));
  }
}
