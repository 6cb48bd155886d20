/** Keeps the words of two threads off one cache line, where each write would slow the other thread. */
export const PADDING_BYTES = 128;

/** The memory of a `WorkerStatus`. It is made here, so that a thread can start before the engine is loaded. */
export function createStatusBuffer(): SharedArrayBuffer {
  return new SharedArrayBuffer(3 * PADDING_BYTES);
}
