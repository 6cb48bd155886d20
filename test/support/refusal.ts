import { expect } from 'vitest';
import { runCommand } from '../../src/cli/program.js';

/** The one line with which a command refuses its input. It runs in this process, and so is quicker than `refuse`. */
export async function refusal(words) {
  const error = await runCommand(words.map(String)).catch((thrown) => thrown);
  expect(error).toMatchObject({ exitCode: 2, message: expect.stringMatching(/^.+$/), details: [] });
  return error.message;
}
