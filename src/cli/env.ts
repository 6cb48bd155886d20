/** `snaplab env`: an environment that talks to a program on stdin and stdout. */

import { readSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { InputError, messageOf } from '../base/errors.js';
import { createJsonFrame, FrameCutter, readFrames } from '../learn/frames.js';
import type { Encoding } from '../learn/protocol.js';
import type { Session } from '../learn/session.js';
import { type EnvironmentOptions, serveEnvironment } from '../study/environment.js';
import { write } from './output.js';
import type { Given } from './work.js';
import { warn } from './work.js';

interface Options extends EnvironmentOptions {
  readonly protocol?: '1' | '2';
  readonly encoding?: Encoding;
}

/** Resolves once a frame or a line is with the system, so that a slow reader holds the environment back. */
function send(message: object): Promise<void> {
  return new Promise((resolve) =>
    write(message instanceof Uint8Array ? message : `${JSON.stringify(message)}\n`, resolve),
  );
}

function pickEncoding({ protocol, encoding }: Options): Encoding {
  if (protocol !== '2') return encoding ?? 'lists';
  if (encoding === undefined) return 'frames';
  throw new InputError('--encoding is for --protocol 1, and protocol 2 always sends bytes; remove one of them');
}

async function* readLines(): AsyncGenerator<string> {
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim() !== '') yield line;
  }
}

/** It waits in each read, since for one table the event loop would take longer than the step. */
async function serveBlocking(session: Session): Promise<void> {
  const [buffer, cutter] = [Buffer.alloc(65_536), new FrameCutter()];
  for (let length = readSync(0, buffer); length > 0; length = readSync(0, buffer)) {
    for (const frame of cutter.cut(Buffer.from(buffer.subarray(0, length)))) await send(session.respond(frame));
  }
  cutter.end();
}

export async function serveOnStdio({ options }: Given<Options>): Promise<void> {
  const encoding = pickEncoding(options);
  const session = await serveEnvironment({ ...options, onWarning: warn }, encoding);
  // The greeting is a line in every version, so that a client can tell which one it has met.
  let sendsFrames = false;
  try {
    await send(await session.respond(null));
    sendsFrames = encoding === 'frames';
    if (sendsFrames && !session.isWatched) return await serveBlocking(session);
    for await (const request of sendsFrames ? readFrames(process.stdin) : readLines()) {
      await send(await session.respond(request));
    }
  } catch (error) {
    const message = { type: 'error', message: messageOf(error), fatal: true };
    await send(sendsFrames ? createJsonFrame(message) : message);
    throw error;
  } finally {
    await session.close();
  }
}
