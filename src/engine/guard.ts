/** Runs the code of a user's rules file in this thread, where no watchdog can stop it. */
import { type Context, createContext, Script } from 'node:vm';
import { codeOf } from '../base/errors.js';
import { plural } from '../base/text.js';
import { OUTSIDE_CHANCE, RulesError } from '../rules/errors.js';

const FORBIDDEN = [
  [Math, 'random', OUTSIDE_CHANCE['Math.random']],
  [globalThis.crypto, 'getRandomValues', OUTSIDE_CHANCE.crypto],
  [Date, 'now', OUTSIDE_CHANCE['the clock']],
  [process, 'exit', 'called process.exit; end a game with table.end'],
] as unknown as [owner: Record<string, unknown>, name: string, what: string][];

export const RAISE_TIMEOUT = ', or raise --strategy-timeout';

let context: Context | undefined;
let script: Script | undefined;

/** A rules file ran out of time. */
export class RulesTimeout extends RulesError {
  constructor(seconds: number, advice = '') {
    super(`did not return within ${plural(seconds, 'second')}; look for a loop that never ends${advice}`, null);
  }
}

/** Runs `call` for at most `seconds`, with the usual sources of chance and time made to throw. */
export function guardCall<Result>(call: () => Result, seconds: number, advice?: string): Result {
  const originals = FORBIDDEN.map(([owner, name]) => owner[name]);
  for (const [owner, name, what] of FORBIDDEN) {
    owner[name] = () => {
      throw new RulesError(what, undefined, true);
    };
  }
  try {
    // Only a script's timeout can stop a loop in this thread. `breakOnSigint` would take Ctrl-C from the whole process.
    context = Object.assign(context ?? createContext(), { call });
    script ??= new Script('call()');
    return script.runInContext(context, { timeout: Math.min(Math.ceil(seconds * 1000), 2 ** 31) });
  } catch (error) {
    throw codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new RulesTimeout(seconds, advice) : error;
  } finally {
    for (const [i, [owner, name]] of FORBIDDEN.entries()) owner[name] = originals[i];
  }
}

/** Runs a call that reaches a game's rules, and returns its result. */
export type Guard = <Result>(call: () => Result) => Result;

export const UNGUARDED: Guard = (call) => call();
