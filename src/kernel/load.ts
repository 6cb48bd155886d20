/** Loads the WebAssembly kernels that `scripts/build-kernels.mjs` compiles. */
import { readFileSync } from 'node:fs';
import { MachineError, messageOf } from '../base/errors.js';
import { NO_RESERVE_FLAG } from '../base/limits.js';
import { packageFile } from '../base/package.js';
import { EXPONENTIAL, NORMAL } from '../random/ziggurat.js';
import { MAX_CARDS, MAX_SEATS } from './layout.js';

/** The part of Node's `WebAssembly` that is used here. TypeScript declares it only together with the browser's API. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { readonly exports: KernelExports };
};

/** A constant that a kernel exports, such as the address of a table. */
export interface KernelConstant {
  readonly value: number;
}

export interface KernelExports {
  readonly memory: { readonly buffer: ArrayBuffer };
  readonly GIVEN_CARDS: KernelConstant;
  readonly GIVEN_SIZES: KernelConstant;
  readonly ZIGGURATS?: KernelConstant;
}

/** The functions that a kernel declares in its `host.ts`. */
type Host = Record<string, (...values: number[]) => unknown>;

function abort(): never {
  throw new Error('A WebAssembly kernel aborted.');
}

/** Each ziggurat's widths, heights and steps. They are copied so that both languages use the very same numbers. */
function copyZiggurats({ memory }: KernelExports, address: number): void {
  const tables = [
    ...[NORMAL.widths, NORMAL.heights, NORMAL.widths.map((width) => width * 2 ** -24)],
    ...[EXPONENTIAL.widths, EXPONENTIAL.heights, EXPONENTIAL.widths.map((width) => width * 2 ** -25)],
  ];
  const target = new Float64Array(memory.buffer, address);
  for (const [i, table] of tables.entries()) target.set(table, i * table.length);
}

export function compileModule(bytes: Uint8Array): object {
  try {
    return new WebAssembly.Module(bytes);
  } catch (error) {
    if (!/SIMD/i.test(messageOf(error))) throw error;
    throw new MachineError(
      'the built-in games need a processor with SIMD (SSE4.1 or NEON), and this one has none; give a virtual machine the processor type of its host, or play a copy of the game from "snaplab new NAME --from GAME"',
    );
  }
}

export function instantiate<Exports extends KernelExports>(module: object, host: Host = {}): Exports {
  let exports: KernelExports;
  try {
    ({ exports } = new WebAssembly.Instance(module, { env: { abort }, math: Math, host }));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new MachineError(
      `there is no memory for the game's kernel; if "ulimit -v" is set, raise it, or start Node with ${NO_RESERVE_FLAG}`,
    );
  }
  if (exports.ZIGGURATS) copyZiggurats(exports, exports.ZIGGURATS.value);
  // Copied, because V8 looks up the members of an instance's own exports slowly.
  return { ...exports } as Exports;
}

/** A kernel with its memory, which never grows. A thread needs one instance of each, for all its tables. */
export class KernelInstance<Exports extends KernelExports> {
  readonly exports: Exports;
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  private readonly givenCards: Uint16Array;
  private readonly givenSizes: Int32Array;

  constructor(name: string, host: Host) {
    this.exports = instantiate(compileModule(readFileSync(packageFile(`dist/kernels/${name}.wasm`))), host);
    const { memory, GIVEN_CARDS, GIVEN_SIZES } = this.exports;
    this.bytes = new Uint8Array(memory.buffer);
    this.words = new Int32Array(memory.buffer);
    this.givenCards = new Uint16Array(memory.buffer, GIVEN_CARDS.value, MAX_CARDS);
    this.givenSizes = new Int32Array(memory.buffer, GIVEN_SIZES.value, MAX_SEATS);
  }

  /** Puts a deal where `assembly/given-deal.ts` reads it. */
  writeDeal(piles: readonly (readonly number[])[]): void {
    const { givenCards, givenSizes } = this;
    for (let pile = 0, at = 0; pile < piles.length; pile++) {
      const cards = piles[pile];
      givenSizes[pile] = cards.length;
      for (let i = 0; i < cards.length; i++) givenCards[at++] = cards[i];
    }
  }
}
