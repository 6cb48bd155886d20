import type { PolicyData } from './policy-data.js';

/** The network in a policy file, checked. Call it in a strategy's `load`. The reader is loaded on the first call. */
export async function readPolicy(path: string): Promise<PolicyData> {
  return (await import('./policy-file.js')).readPolicyFile(path);
}
