/**
 * Importing this makes `**` and `Math.pow` give Node 20's results, in every thread and in users' strategies too.
 *
 * From Node 24 on, V8 calls the system's `pow`, whose last bit differs for about one input in ten. That would change
 * stored reaction times and intervals. The other functions of `Math` agree; test/random/node-versions.test.ts checks it.
 */
import { setFlagsFromString } from 'node:v8';

const SAMPLE = { base: 0.5, exponent: 0.05, onNode20: 0.9659363289248455 };

// Asked by result, since a V8 without the flag would complain about it.
if (SAMPLE.base ** SAMPLE.exponent !== SAMPLE.onNode20) setFlagsFromString('--no-use-std-math-pow');
