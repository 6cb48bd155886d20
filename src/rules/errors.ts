import { EXIT, messageOf, SnaplabError } from '../base/errors.js';
import type { UnseededSource } from '../base/spies.js';
import { isOwnFile, listFrames } from '../base/stack.js';

/** The innermost line of a stack that is not snaplab's own, which is the line of the rules file. */
function findPlace(error: Error): string[] {
  const frame = listFrames(error).find(({ path }) => !isOwnFile(path));
  return frame ? [`Raised in ${frame.path}:${frame.line}`] : [];
}

/** A rules file failed during play. */
export class RulesError extends SnaplabError {
  /** The game's index, or null where there is none, as in `solve`. */
  index: number | null = null;

  constructor(
    /** Completes the sentence "the rules ...". */
    readonly what: string,
    thrown?: unknown,
    /** Whether play could go on past it, and give wrong results in silence. */
    readonly isSilent = false,
  ) {
    super(`the rules ${what}`, EXIT.failed);
    if (thrown !== null) this.details.push(...findPlace(thrown instanceof Error ? thrown : this));
  }

  /** Names the game in which it happened. */
  inGame(index: number): this {
    if (this.index === null) this.message = `in game ${index}, ${this.message}`;
    this.index ??= index;
    return this;
  }
}

/** What is said of rules that use each of these. */
const OUTSIDE_CHANCE = {
  'Math.random': 'draw their own random numbers, from Math.random; take chance from shuffles',
  crypto: 'draw their own random numbers, from crypto; take chance from shuffles',
  'the clock': 'read the clock; they may depend on nothing but the table',
} as const;

export function refuseOutsideChance(source: UnseededSource): never {
  throw new RulesError(OUTSIDE_CHANCE[source], undefined, true);
}

/** Whatever a rules file threw, as a `RulesError`. */
export function blameRules(thrown: unknown): RulesError {
  return thrown instanceof RulesError ? thrown : new RulesError(`threw: ${messageOf(thrown)}`, thrown);
}

/** Something was said to happen that the rules do not allow. */
export class RuleBreach extends Error {}

const TWO_WAYS =
  'played one turn in two ways from the same position, so they keep state outside the kit or draw their own random numbers';

export function unrepeatable(what = TWO_WAYS): RulesError {
  return new RulesError(`${what}; declare counters in "each" or "shared", and take chance from shuffles`, null, true);
}
