import { quote } from '../base/text.js';
import type { PolicyData } from './policy-file.js';

/** The network in a policy file, checked. Call it in a strategy's `load`. The reader is loaded on the first call. */
export async function readPolicy(path: string): Promise<PolicyData> {
  const policy = (await import('./policy-file.js')).readPolicyFile(path);
  // Such a file of 0.2.0 must still play, and holds nothing to check it against.
  if (policy.input === 'choices' && policy.actions === undefined) {
    console.warn(
      `Warning: the policy ${quote(path)} records no layout, so it plays wrongly if the cards, "each", "shared" or "moves" of its rules file have changed order; add "observation_layout" and "actions" from the greeting of "snaplab env".`,
    );
  }
  return policy;
}
