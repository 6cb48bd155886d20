import { expect, test } from 'vitest';
import { openEnvironment } from '../../src/index.js';
import { replyTo } from '../../src/learn/protocol.js';

const NESTED = '['.repeat(20_000) + ']'.repeat(20_000);

test.each([
  ['a nested seed', `{"type":"reset","seed":${NESTED}}`, '"seed" must be text'],
  ['nested actions', `{"type":"step","actions":${NESTED}}`, '"actions" must be a list of numbers'],
  ['a misspelt seed', '{"type":"reset","sead":1}', 'takes "seed", not "sead"'],
  ['a seed in a step', '{"type":"step","actions":[0],"seed":1}', 'takes "actions", not "seed"'],
])('%s gets an error reply, and the environment goes on', async (_what, line, message) => {
  const environment = await openEnvironment();
  const reply = replyTo(environment, line, 'lists');
  expect(reply).toEqual({ type: 'error', message: expect.stringContaining(message), fatal: false });
  expect(replyTo(environment, '{"type":"reset","id":1}', 'lists').type).toBe('state');
  environment.close();
});
