/** Strategies that misbehave, and what tests do with them. */
import { expect } from 'vitest';
import { StrategyError } from '../../src/play/fault.js';
import { replay } from '../../src/study/replay/replay.js';
import { resolveLimits } from '../../src/workers/limits.js';
import { ThreadExecutor } from '../../src/workers/threads/executor.js';

const PLAY = 'return view.move(random.below(view.moveCount));';

/** An Exploding Snap strategy. Each part is code that runs at that point. */
export function culprit({ name = 'culprit', top = '', fields = '', create = '', reset = '', choose = '' }) {
  return `${top}
export default {
  name: '${name}', description: 'For a test.', family: 'exploding-snap', ${fields}
  create(context) {
    ${create}
    return {
      reset(view, random) { ${reset} },
      choose(view, random) { ${choose}; ${PLAY} },
    };
  },
};`;
}

/** Runs `code` in about one call of 1,000, which the seed decides, so that the first games go well. */
export function rarely(code) {
  return `if (view.turn > 3 && random.below(1000) === 0) { ${code} }`;
}

/** The words of the replay command in an error message, without "snaplab". */
export function replayWords(stderr) {
  const command = /^To see it again: snaplab (.*)$/m.exec(stderr)[1];
  return [...command.matchAll(/'([^']*)'|(\S+)/g)].map(([, quoted, plain]) => quoted ?? plain);
}

export function headline(stderr) {
  return /^snaplab: .*$/m.exec(stderr)?.[0];
}

/** Plays a table until it fails, checks that a replay shows some turns and then fails alike, and returns the error. */
export async function failAndReplay(table, options = {}) {
  const executor = new ThreadExecutor(1, resolveLimits(options, 1));
  const { fault } = await executor.play({ table, from: 0, to: 12_000, wants: {} }).finally(() => executor.close());
  const error = new StrategyError(table, fault);
  const entries = [];
  const again = await replay(table, fault.index, (entry) => entries.push(entry), options).catch((thrown) => thrown);
  expect([again.message, again.details]).toEqual([error.message, error.details]);
  expect(entries).toContainEqual(expect.objectContaining({ type: 'turn', turn: 3 }));
  return error;
}
