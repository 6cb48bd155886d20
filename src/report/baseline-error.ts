import { EXIT, SnaplabError } from '../base/errors.js';
import type { CheckResult } from '../study/baseline/check.js';
import { checkDocument } from './documents/check.js';
import { plainText } from './terminal/render.js';

/** A check failed. The message is the report that `snaplab check` prints. */
export class BaselineError extends SnaplabError {
  constructor(readonly result: CheckResult) {
    super(plainText(checkDocument(result)), EXIT.no);
    // Test runners print an error's own fields, and the message already says all that the result does.
    Object.defineProperty(this, 'result', { enumerable: false });
  }
}
