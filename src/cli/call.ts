/** `snaplab call`: one call of the library for a program in another language. docs/library.md has the messages. */

import { json } from 'node:stream/consumers';
import type { CallOption } from '../base/arguments.js';
import { flagOf, isRecord } from '../base/arguments.js';
import { InputError, SnaplabError } from '../base/errors.js';
import type { Document } from '../report/document.js';
import { fittedText } from '../report/terminal/render.js';
import { snakeCase } from '../study/experiment/columns.js';
import type { CallName } from '../study/signatures.js';
import { checkCall, SIGNATURES } from '../study/signatures.js';
import type { Progress } from '../workers/limits.js';
import { write } from './output.js';
import { interruptible } from './work.js';

const PROGRESS_MS = 100;

function send(message: object): void {
  write(`${JSON.stringify(message)}\n`);
}

async function readArguments(): Promise<unknown[]> {
  const given = await json(process.stdin).catch(() => null);
  if (Array.isArray(given)) return given;
  throw new InputError('stdin must hold the arguments of the call as a JSON list, such as [{"games":1000}]');
}

/** Options are in snake case here, like all of snaplab's JSON. */
function toCamelCase(options: unknown): unknown {
  if (!isRecord(options)) return options;
  const camelCase = (key: string): string => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(options).map(([key, value]) => [camelCase(key), value]));
}

/** Names options as the caller does, and not by their flags. */
function respell(message: string, name: CallName): string {
  const keys = new Map(
    Object.entries<CallOption>(SIGNATURES[name].options).map(([key, option]) => [flagOf(key, option), key]),
  );
  const spelt = message.replace(/(?<![\w-])--[a-z-]+/g, (flag) =>
    keys.has(flag) ? snakeCase(keys.get(flag) ?? '') : flag,
  );
  return /^\w+\(\) has no option|^the option "/.test(spelt)
    ? spelt.replace(/\b[a-z]+(?:[A-Z][a-z]+)+\b/g, snakeCase)
    : spelt;
}

export async function serveCall(
  name: CallName,
  make: (...args: never[]) => Promise<unknown>,
  describe?: (result: never) => Promise<Document>,
): Promise<void> {
  let sentAt = -Infinity;
  const onProgress = (progress: Progress): void => {
    if (performance.now() - sentAt < PROGRESS_MS && progress.played < progress.planned) return;
    sentAt = performance.now();
    send({ type: 'progress', ...progress });
  };
  const onWarning = (message: string): void => send({ type: 'warning', message: respell(message, name) });
  try {
    const given = await readArguments();
    const optionsAt = 'args' in SIGNATURES[name] ? 1 : 0;
    const checked = checkCall(
      name,
      given.map((value, at) => (at === optionsAt ? toCamelCase(value) : value)),
    );
    const result = await interruptible((signal) =>
      make(...(checked.with(-1, { ...(checked.at(-1) as object), signal, onProgress, onWarning }) as never[])),
    );
    const document = await describe?.(result as never);
    for (const warning of document?.warnings ?? []) onWarning(warning);
    send({ type: 'result', text: document && fittedText(document, false), result });
  } catch (error) {
    if (!(error instanceof SnaplabError)) throw error;
    send({ type: 'error', message: [respell(error.message, name), ...error.details].join('\n') });
    process.exitCode = error.exitCode;
  }
}
