import { expect, test } from 'vitest';
import { run } from '../../src/calls.js';
import { refuse, scratch } from '../support/cli.js';

const QUEUE = 'redis://:hunter2@127.0.0.1:1';

test.for([
  ['search', `--queue=${QUEUE}`],
  ['run', `--queu=${QUEUE}`],
  ['run', '--queu=:hunter2@127.0.0.1'],
  ['run', `-q${QUEUE}`],
  ['run', '--seed', `--queue=${QUEUE}`],
  ['run', '--player', QUEUE],
  ['run', '--queue', QUEUE, '--queue', `${QUEUE}/2`],
  ['report', QUEUE],
  [QUEUE],
])("a mistake does not print the queue's password: %s %s", { tags: ['slow'] }, (words) => {
  expect(refuse(words, { cwd: scratch() })).not.toContain('hunter2');
});

test.each([[QUEUE], [{ queue: { url: QUEUE } }], [{ workers: QUEUE }]])('nor does one in a call: %j', async (given) => {
  await expect(run(given)).rejects.toThrow('redis://***@127.0.0.1');
});
