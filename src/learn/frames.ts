/** Version 2 of the protocol of `snaplab env`: binary frames. docs/learning.md gives it. */
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import type { Environment, EnvironmentStep } from './environment.js';
import { copyFinalRows, perform, readRequest, refusal } from './protocol.js';

/** A frame is its kind and the length of its body, as two little-endian 32-bit numbers, and then the body. */
const HEADER_BYTES = 8;
const KIND = { json: 1, step: 2, observations: 3 } as const;

function writeHeader(frame: Buffer, kind: number): Buffer {
  frame.writeUInt32LE(kind, 0);
  frame.writeUInt32LE(frame.length - HEADER_BYTES, 4);
  return frame;
}

function createFrame(kind: number, body: Uint8Array): Buffer {
  return writeHeader(Buffer.concat([new Uint8Array(HEADER_BYTES), body]), kind);
}

export function createJsonFrame(message: object): Uint8Array {
  return createFrame(KIND.json, Buffer.from(JSON.stringify(message)));
}

/** Each environment's states are written into the same memory, since new memory of that size is slow to come by. */
const stateBuffers = new WeakMap<Environment, Buffer>();

function writeState(environment: Environment, step: EnvironmentStep): Buffer {
  const { games, seats, rewards, terminated, truncated, forfeited, masks, observations } = step;
  const parts = [new Uint8Array(games.buffer), seats, rewards, terminated, truncated, forfeited, masks, observations];
  const buffer =
    stateBuffers.get(environment) ??
    Buffer.alloc(parts.reduce((size, { length }) => size + length, HEADER_BYTES + observations.length));
  stateBuffers.set(environment, buffer);
  let end = HEADER_BYTES;
  for (const part of parts) {
    buffer.set(part, end);
    end += part.length;
  }
  // Under the other resets, `observations` holds the final ones already.
  if (environment.settings.autoreset === 'same-step')
    end += copyFinalRows(step, environment.observationSize, buffer.subarray(end));
  return writeHeader(buffer.subarray(0, end), KIND.step);
}

/** The size of the request that `bytes` begin with, or of a header while that is incomplete. */
function measureRequest(bytes: Buffer): number {
  if (bytes.length < HEADER_BYTES) return HEADER_BYTES;
  const [kind, length] = [bytes.readUInt32LE(0), bytes.readUInt32LE(4)];
  if (kind !== KIND.json && kind !== KIND.step) {
    throw new InputError(`a request is a frame of kind 1 or 2, not ${kind}; for JSON lines, leave out --protocol 2`);
  }
  if (length > LIMITS.dataBytes) {
    throw new InputError(`a request has at most ${LIMITS.dataBytes} bytes, not ${length}; check the frame's header`);
  }
  return HEADER_BYTES + length;
}

/** Cuts a stream into whole frames. A bad header is fatal, since the next frame could not be found. */
export class FrameCutter {
  private chunks: Buffer[] = [];
  private length = 0;
  private needed = HEADER_BYTES;

  /** The frames that `chunk` completes. */
  *cut(chunk: Buffer): Generator<Uint8Array> {
    this.chunks.push(chunk);
    this.length += chunk.length;
    if (this.length < this.needed) return;
    let rest = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks);
    for (this.needed = measureRequest(rest); this.needed <= rest.length; this.needed = measureRequest(rest)) {
      yield rest.subarray(0, this.needed);
      rest = rest.subarray(this.needed);
    }
    this.length = rest.length;
    this.chunks = rest.length === 0 ? [] : [rest];
  }

  end(): void {
    if (this.length > 0) throw new InputError('the input ended in the middle of a frame; send whole frames');
  }
}

export async function* readFrames(input: AsyncIterable<Buffer>): AsyncGenerator<Uint8Array> {
  const cutter = new FrameCutter();
  for await (const chunk of input) yield* cutter.cut(chunk);
  cutter.end();
}

function readActions(body: Buffer, tables: number): Uint16Array {
  if (body.length !== 2 * tables) {
    throw new InputError(`a step takes 2 bytes for each table, here ${2 * tables}, not ${body.length}`);
  }
  // Copied, since the body may start at an odd address.
  return new Uint16Array(new Uint8Array(body).buffer);
}

/** The reply to one frame, which the next may overwrite. A refusal changes nothing; a strategy's failure is thrown. */
export function replyToFrame(environment: Environment, frame: Uint8Array): Uint8Array {
  const bytes = Buffer.from(frame.buffer, frame.byteOffset, frame.length);
  const body = bytes.subarray(HEADER_BYTES);
  try {
    const answer =
      bytes.readUInt32LE(0) === KIND.step
        ? environment.step(readActions(body, environment.tables))
        : perform(environment, readRequest(body.toString()));
    if (answer instanceof Uint8Array) return createFrame(KIND.observations, answer);
    return 'type' in answer ? createJsonFrame(answer) : writeState(environment, answer);
  } catch (error) {
    return createJsonFrame(refusal(error));
  }
}
