/** `snaplab call`: one call of the library for a program in another language. docs/library.md has the messages. */

import { json } from 'node:stream/consumers';
import { InputError } from '../base/errors.js';
import type { Document } from '../report/document.js';
import { fittedText } from '../report/terminal/render.js';
import type { CallName } from '../study/signatures.js';
import { checkCall } from '../study/signatures.js';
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

/** An error ends the command as it would any other, with its message on stderr. */
export async function serveCall(
  name: CallName,
  make: (...args: never[]) => Promise<unknown>,
  describe?: (result: never) => Promise<Document>,
): Promise<void> {
  const checked = checkCall(name, await readArguments());
  let sentAt = -Infinity;
  const onProgress = (progress: Progress): void => {
    if (performance.now() - sentAt < PROGRESS_MS && progress.played < progress.planned) return;
    sentAt = performance.now();
    send({ type: 'progress', ...progress });
  };
  const onWarning = (message: string): void => send({ type: 'warning', message });
  const result = await interruptible((signal) =>
    make(...(checked.with(-1, { ...(checked.at(-1) as object), signal, onProgress, onWarning }) as never[])),
  );
  const document = await describe?.(result as never);
  for (const warning of document?.warnings ?? []) onWarning(warning);
  send({ type: 'result', text: document && fittedText(document, false), result });
}
