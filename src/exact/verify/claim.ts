import { InputError } from '../../base/errors.js';
import { RuleBreach } from '../../rules/errors.js';

/** A certificate says something that is not so. `claim` is the field that says it. */
export class FalseClaim extends Error {
  constructor(
    readonly claim: string,
    message: string,
  ) {
    super(message);
  }
}

/** A certificate would take too long to check, so it is neither accepted nor shown false. */
export class TooLong extends Error {}

/** Runs `check`, and lays whatever the rules refuse in it at the door of `claim`. */
export function blaming<T>(claim: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof RuleBreach || error instanceof InputError ? new FalseClaim(claim, error.message) : error;
  }
}
