import fc from 'fast-check';

/** Functions that damage a file's bytes, as crashes, disks and editors do. */
export const byteDamage = fc
  .tuple(
    fc.constantFrom('cut', 'flip', 'digit', 'drop', 'insert', 'zero', 'replace'),
    fc.nat(1e6),
    fc.uint8Array({ maxLength: 40 }),
  )
  .map(([how, place, noise]) =>
    Object.assign(
      (bytes) => {
        const at = (place * 7919) % (bytes.length + 1);
        const splice = (count, middle) =>
          Buffer.concat([bytes.subarray(0, at), Buffer.from(middle), bytes.subarray(at + count)]);
        const digitsChanged = () => bytes.toString('latin1', at).replace(/\d/, (digit) => (Number(digit) + 1) % 10);
        return {
          cut: () => bytes.subarray(0, at),
          flip: () => splice(1, [bytes[at] ^ (1 << (place % 8))]),
          digit: () => splice(bytes.length, Buffer.from(digitsChanged(), 'latin1')),
          drop: () => splice(noise.length, []),
          insert: () => splice(0, noise),
          zero: () => splice(noise.length, Buffer.alloc(noise.length)),
          replace: () => Buffer.from(noise),
        }[how]();
      },
      { [fc.toStringMethod]: () => `${how} at ${place} with [${noise}]` },
    ),
  );

function placesIn(data) {
  return typeof data === 'object' && data !== null
    ? Object.keys(data).flatMap((key) => [[data, key], ...placesIn(data[key])])
    : [];
}

/** Functions that give a copy of some data with one value replaced or removed. */
export const valueDamage = fc
  .tuple(fc.nat(1e6), fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(undefined, -1, 0, 1e15, '', '../x')))
  .map(([place, value]) =>
    Object.assign(
      (data) => {
        const copy = structuredClone(data);
        const places = placesIn(copy);
        const [holder, key] = places[(place * 7919) % places.length];
        holder[key] = value;
        return JSON.parse(JSON.stringify(copy));
      },
      { [fc.toStringMethod]: () => `${JSON.stringify(value)} at ${place}` },
    ),
  );

/** Whether an error is one line that blames the input. */
export function isClear(error) {
  return error?.exitCode === 2 && !error.message.includes('\n');
}
