/** Stand-ins for chance and for the clock, which report each use. No seed decides what the real ones give. */
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';

export type UnseededSource = 'Math.random' | 'crypto' | 'the clock';

export interface Spymaster {
  /** It may throw, to refuse the use. */
  onUse(source: UnseededSource): void;
  /** Makes the clock race, as on a machine that is far slower. */
  readonly rushesClock?: boolean;
}

/** The true time in milliseconds, whatever the spies tell users' code. */
export const trueTime: () => number = performance.now.bind(performance);

/** How many frames lie between an `onUse` and the code that made the use, at most. */
export const SPY_FRAMES = 4;

const CRYPTO_FUNCTIONS = ['randomBytes', 'randomInt', 'randomUUID', 'randomFillSync'];
/** Each look at a racing clock finds it this much later. */
const CLOCK_STEP_MS = 1.37;

const masters: Spymaster[] = [];
const undoings: (() => void)[] = [];
let skewMs = 0;

function skew(): number {
  skewMs = masters.some(({ rushesClock }) => rushesClock) ? skewMs + CLOCK_STEP_MS : 0;
  return skewMs;
}

/** Returns the function that puts back what was there. */
export function replaceProperty(owner: object, name: string, descriptor: PropertyDescriptor): () => void {
  const before = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, { ...descriptor, configurable: true });
  return () => (before ? Object.defineProperty(owner, name, before) : Reflect.deleteProperty(owner, name));
}

function spyOn(owner: object, name: string, source: UnseededSource, alter = (value: never): unknown => value): void {
  const spy = new Proxy(Reflect.get(owner, name), {
    apply(original, _this, values) {
      for (const master of masters) master.onUse(source);
      return alter(original.apply(owner, values) as never);
    },
  });
  undoings.push(replaceProperty(owner, name, { value: spy, writable: true }));
}

function install(): void {
  spyOn(Math, 'random', 'Math.random');
  for (const name of CRYPTO_FUNCTIONS) spyOn(crypto, name, 'crypto');
  for (const name of ['getRandomValues', 'randomUUID']) spyOn(crypto.webcrypto, name, 'crypto');
  spyOn(Date, 'now', 'the clock', (ms: number) => ms + Math.round(skew()));
  spyOn(performance, 'now', 'the clock', (ms: number) => ms + skew());
  spyOn(process, 'uptime', 'the clock', (seconds: number) => seconds + skew() / 1000);
  spyOn(process.hrtime, 'bigint', 'the clock', (ns: bigint) => ns + BigInt(Math.round(skew() * 1e6)));
  spyOn(process, 'hrtime', 'the clock');
  const spyDate = new Proxy(Date, {
    construct: (target, values, as) => Reflect.construct(target, values.length > 0 ? values : [target.now()], as),
  });
  undoings.push(replaceProperty(globalThis, 'Date', { value: spyDate, writable: true }));
  syncBuiltinESMExports();
}

/** The spies are in place for as long as they have a master. Returns the function that takes this one away. */
export function startSpying(master: Spymaster): () => void {
  if (masters.unshift(master) === 1) install();
  return () => {
    masters.splice(masters.indexOf(master), 1);
    if (masters.length > 0) return;
    for (const undo of undoings.splice(0).reverse()) undo();
    syncBuiltinESMExports();
  };
}
