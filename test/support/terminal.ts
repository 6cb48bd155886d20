/** Runs the built command in a pseudo-terminal, which util-linux's `script` provides. */
import { spawnSync } from 'node:child_process';
import { shellCommand } from '../../src/base/text.js';
import { CLI } from './cli.js';
import { startProgram } from './processes.js';
import { describeWith } from './tools.js';

export const describeInTerminal = describeWith(
  /util-linux/.test(spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout ?? ''),
  "util-linux's script is not on the PATH",
);

/** A progress bar, as it was written or as it stands on the screen. */
export const BAR = /\[[=-]+\] \d+%/;

/** The lines that `output` leaves on a terminal, with wrapped rows joined. It throws on any control but "erase to the end". */
export function renderScreen(output, columns) {
  const lines = [''];
  let cursor = 0;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the terminal's controls.
  for (const [token] of output.matchAll(/\x1b\[K|./gsu)) {
    const line = lines.pop();
    if (token === '\n') {
      lines.push(line, '');
      cursor = 0;
    } else if (token === '\r') {
      // A carriage return goes back only to the start of the row, which is not that of a wrapped line.
      lines.push(line);
      cursor = Math.floor(Math.max(0, cursor - 1) / columns) * columns;
    } else if (token === '\x1b[K') {
      lines.push(line.slice(0, cursor));
    } else if (token < ' ') {
      throw new Error(`an unexpected control in ${JSON.stringify(output)}`);
    } else {
      lines.push(line.slice(0, cursor) + token + line.slice(cursor + token.length));
      cursor += token.length;
    }
  }
  return lines.join('\n');
}

/**
 * Starts `snaplab ARGS`. `says(pattern)` waits for output, `type(text)` and `pressCtrlC()` use the keyboard, and `done`
 * gives `{ status, output, screen }`: all that was written, and what is left to see. `redirect` is shell text.
 */
export function startInTerminal(args, { redirect = '', ...options } = {}) {
  return startScript(`exec ${shellCommand([process.execPath, CLI, ...args.map(String)])} ${redirect}`, options);
}

/** Runs lines of bash in which `snaplab` is the built command. */
export function runScriptInTerminal(lines, options) {
  return startScript(`snaplab() { ${shellCommand([process.execPath, CLI])} "$@"; }\n${lines}`, options).done;
}

function startScript(lines, { columns = 80, cwd, env = {} } = {}) {
  const script = `stty cols ${columns} rows 24; ${lines}`;
  const started = startProgram('script', ['-qec', script, '/dev/null'], {
    cwd,
    env: { ...process.env, SHELL: '/bin/bash', TERM: 'xterm', ...env },
  });
  const type = (text) => started.child.stdin.write(text);
  return {
    says: started.says,
    type,
    pressCtrlC: () => type('\x03'),
    done: started.done.then(({ status, stdout }) => ({
      status,
      output: stdout,
      screen: renderScreen(stdout, columns || 80),
    })),
  };
}

export function runInTerminal(args, options) {
  return startInTerminal(args, options).done;
}
