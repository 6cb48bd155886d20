/**
 * What snaplab changes in the process that it runs in. The command keeps the changes. A library call only borrows the
 * process, and they are undone when the last call ends.
 */
import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';

const POW_SAMPLE = { base: 0.5, exponent: 0.05, onNode20: 0.9659363289248455 };

const undoings: (() => void)[] = [];
const borrowers = new Set<object>();

export function whenHostIsReturned(undo: () => void): void {
  undoings.push(undo);
}

/**
 * Makes `**` and `Math.pow` give Node 20's results, in every thread and in users' strategies too.
 *
 * From Node 24 on, V8 calls the system's `pow`, whose last bit differs for about one input in ten. That would change
 * stored reaction times and intervals. The other functions of `Math` agree; test/random/node-versions.test.ts checks it.
 */
function stabilisePow(): void {
  // Asked by result, since a V8 without the flag would complain about it.
  if (POW_SAMPLE.base ** POW_SAMPLE.exponent === POW_SAMPLE.onNode20) return;
  setFlagsFromString('--no-use-std-math-pow');
  // The flag holds for all threads, and one of a host's own cannot know whether another is still in a call.
  if (isMainThread) whenHostIsReturned(() => setFlagsFromString('--use-std-math-pow'));
}

/** Returns the function that gives the process back. */
export function borrowHost(): () => void {
  const borrower = {};
  borrowers.add(borrower);
  stabilisePow();
  return () => {
    // In snaplab's own threads, a user's module may import the library.
    if (!borrowers.delete(borrower) || borrowers.size > 0 || !isMainThread) return;
    for (const undo of undoings.splice(0).reverse()) undo();
  };
}
