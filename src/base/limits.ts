/** What snaplab refuses to go past. docs/cli.md states each one. */
export const LIMITS = {
  cards: 1024,
  games: 1e12,
  turns: 1e9,
  workers: 256,
  cells: 10_000,
  /** In one tournament. */
  entrants: 200,
  /** In the chain that `solve` builds. */
  states: 50_000_000,
  experimentBytes: 1_000_000,
  dataBytes: 200_000_000,
} as const;

/** Node's flag that lets WebAssembly run under a limit on a process's addresses. */
export const NO_RESERVE_FLAG = '--disable-wasm-trap-handler';
