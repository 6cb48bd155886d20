/**
 * `node steps.mjs CHECKOUT OBSERVATION SEED` steps that checkout's environment at 1,024 tables of Exploding Snap, with
 * the first legal action at each. It prints the steps a second, and the games and wins that they came to.
 */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [TABLES, WARM_UP_CALLS, CALLS] = [1024, 200, 800];
const [checkout, observation, seed] = process.argv.slice(2);
const { openEnvironment } = await import(pathToFileURL(join(checkout, 'dist/src/index.js')));
const environment = await openEnvironment({ game: 'exploding-snap', tables: TABLES, observation: Number(observation) });
const actions = new Int32Array(TABLES);
let state = environment.reset(seed);
let wins = 0;

function step(calls) {
  const width = environment.actions.length;
  for (let call = 0; call < calls; call++) {
    for (let at = 0; at < TABLES; at++) {
      actions[at] = state.masks.indexOf(1, at * width) - at * width;
      wins += state.rewards[at];
    }
    state = environment.step(actions);
  }
}

step(WARM_UP_CALLS);
const started = performance.now();
step(CALLS);
const rate = (1000 * TABLES * CALLS) / (performance.now() - started);
console.log(JSON.stringify({ figures: rate, work: [Math.max(...state.games), wins] }));
environment.close();
