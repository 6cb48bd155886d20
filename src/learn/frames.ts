/** Version 2 of the protocol of `snaplab env`: binary frames. docs/environment-protocol.md gives it. */
import { InputError } from '../base/errors.js';
import type { Environment } from './environment.js';
import { finalRows, perform, readRequest, refusal } from './protocol.js';

/** A frame is its kind and the length of its body, as two little-endian 32-bit numbers, and then the body. */
const HEADER_BYTES = 8;
const KIND = { json: 1, step: 2, observations: 3 } as const;
const MAX_REQUEST_BYTES = 2 ** 20;

function createFrame(kind: number, parts: readonly Uint8Array[]): Buffer {
  const frame = Buffer.concat([new Uint8Array(HEADER_BYTES), ...parts]);
  frame.writeUInt32LE(kind, 0);
  frame.writeUInt32LE(frame.length - HEADER_BYTES, 4);
  return frame;
}

export function createJsonFrame(message: object): Uint8Array {
  return createFrame(KIND.json, [Buffer.from(JSON.stringify(message))]);
}

/** The size of the request that `bytes` begin with, or Infinity while its header is incomplete. */
function measureRequest(bytes: Buffer): number {
  if (bytes.length < HEADER_BYTES) return Infinity;
  const [kind, length] = [bytes.readUInt32LE(0), bytes.readUInt32LE(4)];
  if (kind !== KIND.json && kind !== KIND.step) {
    throw new InputError(`a request is a frame of kind 1 or 2, not ${kind}; for JSON lines, leave out --protocol 2`);
  }
  if (length > MAX_REQUEST_BYTES) {
    throw new InputError(`a request has at most ${MAX_REQUEST_BYTES} bytes, not ${length}; check the frame's header`);
  }
  return HEADER_BYTES + length;
}

/** Cuts a stream into whole frames. A bad header is fatal, since the next frame could not be found. */
export async function* readFrames(input: AsyncIterable<Buffer>): AsyncGenerator<Uint8Array> {
  let pending: Buffer = Buffer.alloc(0);
  for await (const chunk of input) {
    pending = pending.length === 0 ? chunk : Buffer.concat([pending, chunk]);
    for (let size = measureRequest(pending); size <= pending.length; size = measureRequest(pending)) {
      yield pending.subarray(0, size);
      pending = pending.subarray(size);
    }
  }
  if (pending.length > 0) throw new InputError('the input ended in the middle of a frame; send whole frames');
}

function readActions(body: Buffer, tables: number): Uint16Array {
  if (body.length !== 2 * tables) {
    throw new InputError(`a step takes 2 bytes for each table, here ${2 * tables}, not ${body.length}`);
  }
  // Copied, since the body may start at an odd address.
  return new Uint16Array(new Uint8Array(body).buffer);
}

/** The reply to one frame. A request that is refused changes nothing; a strategy's failure is thrown. */
export function replyToFrame(environment: Environment, frame: Uint8Array): Uint8Array {
  const bytes = Buffer.from(frame.buffer, frame.byteOffset, frame.length);
  const body = bytes.subarray(HEADER_BYTES);
  try {
    const answer =
      bytes.readUInt32LE(0) === KIND.step
        ? environment.step(readActions(body, environment.tables))
        : perform(environment, readRequest(body.toString()));
    if (answer instanceof Uint8Array) return createFrame(KIND.observations, [answer]);
    const { games, seats, rewards, terminated, truncated, forfeited, masks, observations } = answer;
    // Under the other resets, `observations` holds them already.
    const finals =
      environment.settings.autoreset === 'same-step' ? [finalRows(answer, environment.observationSize)] : [];
    const flags = [seats, rewards, terminated, truncated, forfeited];
    return createFrame(KIND.step, [new Uint8Array(games.buffer), ...flags, masks, observations, ...finals]);
  } catch (error) {
    return createJsonFrame(refusal(error));
  }
}
