import { expect, test } from 'vitest';
import { openEnvironment } from '../../src/index.js';
import { createJsonFrame, readFrames, replyToFrame } from '../../src/learn/frames.js';
import { replyTo } from '../../src/learn/protocol.js';

const stepFrame = (actions) =>
  Buffer.concat([Uint32Array.of(2, 2 * actions.length), Uint16Array.from(actions)].map((x) => Buffer.from(x.buffer)));

async function collect(chunks) {
  const frames = [];
  for await (const frame of readFrames(chunks)) frames.push(frame);
  return frames;
}

test.each([false, true])('frames hold what lines hold, with allSeats=%s', async (allSeats) => {
  const [lines, frames] = [
    await openEnvironment({ tables: 3, allSeats }),
    await openEnvironment({ tables: 3, allSeats }),
  ];
  let [request, finals] = [{ type: 'reset', seed: 7 }, 0];
  for (let i = 0; i < 30; i++) {
    const state = replyTo(lines, JSON.stringify(request), 'lists');
    const reply = replyToFrame(frames, request.actions ? stepFrame(request.actions) : createJsonFrame(request));
    const keys = 'seats rewards terminated truncated forfeited masks observations final_observations'.split(' ');
    const body = [
      ...new Uint8Array(Float64Array.from(state.games).buffer),
      ...keys.flatMap((key) => state[key].flat()),
    ];
    expect([...reply].join()).toBe([...new Uint8Array(Uint32Array.of(2, body.length).buffer), ...body].join());
    finals += state.final_observations.length;
    request = { type: 'step', actions: state.masks.map((mask) => mask.indexOf(1)) };
  }
  expect(finals).toBeGreaterThan(3);
});

test('a step of the wrong length is refused, and is not fatal', async () => {
  const reply = replyToFrame(await openEnvironment(), stepFrame([1, 2]));
  expect(JSON.parse(reply.subarray(8))).toMatchObject({
    fatal: false,
    message: expect.stringContaining('here 2, not 4'),
  });
});

test('frames are found however the stream is cut', async () => {
  const frames = [createJsonFrame({ type: 'reset' }), stepFrame([1, 2, 3]), stepFrame([])];
  const bytes = Buffer.concat(frames);
  expect(await collect([bytes])).toEqual(frames);
  expect(await collect([...bytes].map((byte) => Buffer.of(byte)))).toEqual(frames);
});

test.each([
  [Buffer.from('{"type":"reset"}\n'), 'leave out --protocol 2'],
  [Buffer.from(Uint32Array.of(1, 2 ** 31).buffer), 'at most 200000000 bytes'],
  [stepFrame([1]).subarray(0, 9), 'in the middle of a frame'],
])('a stream that is not frames is refused (%#)', async (bytes, message) => {
  await expect(collect([bytes])).rejects.toThrow(message);
});
