import { type CheckOptions, checkBaseline } from '../study/baseline/check.js';
import type { Baseline } from '../study/baseline/format.js';
import { BaselineError } from './baseline-error.js';

/** For a test suite: as `checkBaseline`, but it throws a `BaselineError` if anything has moved. */
export async function assertBaseline(baseline: string | Baseline, options: CheckOptions = {}): Promise<void> {
  const result = await checkBaseline(baseline, options);
  if (!result.passed) throw new BaselineError(result);
}
