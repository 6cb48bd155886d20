import type { Command } from 'commander';
import { InterruptedError } from '../../base/errors.js';
import { say } from '../output.js';
import { interruptible, warn } from '../work.js';

interface Flags {
  readonly queue: string;
  readonly strategies?: string;
  readonly workers?: string;
}

export function define(command: Command): void {
  command
    .requiredOption('--queue <url>', 'the Redis server, as redis://HOST[:PORT][/DB]')
    .option('--strategies <dir>', 'the only folder to load strategies, observers and their data files from')
    .option('--workers <n>', 'threads to use (default: the cores available)')
    .action(async ({ queue, strategies, workers }: Flags) => {
      const { serve } = await import('../../workers/queue/serve.js');
      await interruptible((signal) => serve({ queue, strategies, workers, signal, onReady: say, onWarning: warn }));
      throw new InterruptedError();
    });
}
