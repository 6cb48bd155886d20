/** `npm run bench:environment`: the steps a second that Python gets. It needs `pip install './python[bench]'`. */
import { join } from 'node:path';
import { ROOT, repeat, runBenchmarks, spread, timed } from './measure.js';

const PYTHON = process.env.SNAPLAB_PYTHON ?? 'python3';

async function measureRound(): Promise<Record<string, number>> {
  return JSON.parse((await timed(PYTHON, ['-B', join(ROOT, 'bench/environment.py')])).stdout);
}

await runBenchmarks({
  async environment(rounds) {
    const measured = await repeat(rounds, measureRound);
    console.log('Steps a second from Python, with a random legal action at each:\n');
    for (const name of Object.keys(measured[0])) {
      const rates = measured.map((round) => round[name]);
      console.log(`${name.padEnd(42)}${spread(rates, 0)}`);
    }
    console.log(`
Crazy Eights (4 players) and Uno (2) are other games, with other observations,
and their steps include forced moves. They run inside Python's process, one game
at a time. snaplab plays Exploding Snap (4 players) in a second process.`);
  },
});
