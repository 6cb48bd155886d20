/** Loads the WebAssembly kernels that `scripts/build-kernels.mjs` compiles. */
import { readFileSync } from 'node:fs';
import { MachineError, messageOf } from '../base/errors.js';
import { NO_RESERVE_FLAG } from '../base/limits.js';
import { packageFile } from '../base/package.js';
import { EXPONENTIAL, NORMAL } from '../random/ziggurat.js';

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
  readonly ZIGGURATS?: KernelConstant;
}

/** The functions that a kernel declares, under the name of the file that declares them. */
export type KernelImports = Record<string, Record<string, (...values: number[]) => unknown>>;

const modules = new Map<string, object>();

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

export function instantiate<Exports extends KernelExports>(module: object, imports: KernelImports = {}): Exports {
  let exports: KernelExports;
  try {
    ({ exports } = new WebAssembly.Instance(module, { env: { abort }, math: Math, ...imports }));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new MachineError(
      `there is no memory for the game's kernel; if "ulimit -v" is set, raise it, or start Node with ${NO_RESERVE_FLAG}`,
    );
  }
  if (exports.ZIGGURATS) copyZiggurats(exports, exports.ZIGGURATS.value);
  return exports as Exports;
}

/** A new instance of a kernel, with a memory of its own. Each thread compiles a kernel once. */
export function loadKernel<Exports extends KernelExports>(name: string, imports?: KernelImports): Exports {
  const module = modules.get(name) ?? compileModule(readFileSync(packageFile(`dist/kernels/${name}.wasm`)));
  modules.set(name, module);
  return instantiate(module, imports);
}
