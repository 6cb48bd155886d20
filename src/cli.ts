/** The `snaplab` command. */
import './base/stable-pow.js';
import { EXIT, messageOf, type SnaplabError } from './base/errors.js';
import { borrowHost } from './base/host.js';
import { followParent, needsRestart, restart } from './cli/address-space.js';
import { reserveStdout, say, write } from './cli/output.js';

/** The commands that always play their games in worker threads. */
const USE_THREADS = 'run diff experiment baseline check compare tournament benchmark tune env search'.split(' ');

async function main(words: string[]): Promise<void> {
  if (needsRestart()) return restart();
  followParent();
  const wantsHelp = words.includes('--help') || words.includes('-h');
  if (USE_THREADS.includes(words[0]) && !wantsHelp) (await import('./workers/start-early.js')).startFirstThread();
  await (await import('./cli/program.js')).runCommand(words);
}

function fail(error: unknown): void {
  const { exitCode = EXIT.failed, details = [] } = (error ?? {}) as Partial<SnaplabError>;
  say(`snaplab: ${messageOf(error)}`);
  for (const line of details) say(line);
  if (process.env.SNAPLAB_DEBUG) for (const line of String((error as Error).stack).split('\n')) say(line);
  process.exitCode = exitCode;
}

function failAndExit(error: unknown): void {
  fail(error);
  process.exit();
}

// The process is the command's own, so it is never given back.
borrowHost();
reserveStdout();
process.on('uncaughtException', failAndExit);
await main(process.argv.slice(2)).catch(fail);
// A timer or a socket that a user's module left open must not keep the command alive.
write('', () => process.stderr.write('', () => process.exit()));
