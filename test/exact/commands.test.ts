/** @module-tag slow */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { InputError } from '../../src/base/errors.js';
import { verifyFile } from '../../src/exact/verify/verify.js';
import { contentsOf, readCsv, refuse, scratch, snaplab, succeed } from '../support/cli.js';

describe('verify', () => {
  const folder = scratch();
  const run = join(folder, 'run');
  let text = '';
  const saved = (content: string | Uint8Array) => {
    writeFileSync(join(folder, 'file'), content);
    return join(folder, 'file');
  };

  beforeAll(() => {
    succeed(['run', '--games', 200, '--rule', 'ranks=3', '--certificates', 3, '--workers', 1, '--out', run]);
    text = contentsOf(run)['endless.jsonl'];
  });

  test('accepts the folder of a run', () => {
    expect(succeed(['verify', run])).toContain('Accepted 3 certificates');
  });

  test('counts a game once however its name is spelt', () => {
    const { proofs } = JSON.parse(succeed(['verify', saved(text + text.replaceAll('"snap"', '"SNAP"')), '--json']));
    expect(proofs).toEqual(JSON.parse(succeed(['verify', saved(text + text), '--json'])).proofs);
  });

  test('names the line and the claim that is false, and exits with 1', () => {
    const lines = text.split('\n');
    const file = saved(lines.with(1, lines[1].replace(/"loop_turns":\w+/, '"loop_turns":77777')).join('\n'));
    const { status, stdout } = snaplab(['verify', file]);
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/^Rejected 1 of 3.*line 2 \(game \d+\): loop_turns is false: /s),
    ]);
    const json = JSON.parse(snaplab(['verify', file, '--json']).stdout);
    expect(json).toMatchObject({
      certificates: 3,
      accepted: 2,
      rejected: 1,
      faults: [{ line: 2, claim: 'loop_turns' }],
    });
  });

  test('refuses a truncated file in one line', () => {
    expect(refuse(['verify', saved(text.slice(0, -40))])).toMatch(/line 3 .* truncated/);
  });

  test.each<[string, (text: string) => string | Uint8Array]>([
    ['CRLF', (all) => all.replaceAll('\n', '\r\n')],
    ['CR', (all) => all.replaceAll('\n', '\r')],
    ['a byte order mark', (all) => `\ufeff${all}`],
    ['UTF-16', (all) => Buffer.from(`\ufeff${all}`, 'utf16le')],
    ['empty lines and no last line end', (all) => `\n${all.replaceAll('\n', '\n \n').trimEnd()}`],
  ])('reads a file saved with %s', async (_how, save) => {
    expect(await verifyFile(saved(save(text)))).toMatchObject({ accepted: 3, rejected: 0 });
  });

  test.each<[string, (text: string) => string, RegExp]>([
    ['an empty', () => '\n', /is empty/],
    ['a CSV', () => 'seat,games\r\n1,2\r\n', /line 1 .* is not a snaplab certificate/],
    ['a foreign JSON', () => '{"format":"other"}\n', /is not a snaplab certificate/],
    ['an indented', (all) => JSON.stringify(JSON.parse(all.split('\n')[0]), null, 2), /exactly one line/],
    ['a barely begun', (all) => all.slice(0, 5), /truncated/],
    ['a newer', (all) => all.replace('"format_version":1', '"format_version":2'), /version 2.*upgrade/],
    ['an unknown game in a', (all) => all.replace('"snap"', '"slapjack"'), /unknown game "slapjack"/],
    ['a damaged', (all) => all.replace('"way_in":', '"way_out":'), /line 1 .* damaged at "way_in"/],
    ['a torn', (all) => all.replace('"deal"', '\n'), /line 1 .* not whole JSON/],
  ])('refuses %s file', async (_kind, spoil, message) => {
    const verifying = verifyFile(saved(spoil(text)));
    await expect(verifying).rejects.toThrow(message);
    await expect(verifying).rejects.toBeInstanceOf(InputError);
  });

  test('refuses a folder with no certificates', async () => {
    await expect(verifyFile(folder)).rejects.toThrow(/cannot read .*endless.jsonl/);
  });

  test('any file gets a verdict or a one-line InputError', async () => {
    const certificate = JSON.parse(text.split('\n')[0]);
    const paths = (value: unknown): string[][] =>
      typeof value === 'object' && value !== null
        ? Object.entries(value).flatMap(([key, item]) => [
            [key],
            ...paths(item)
              .slice(0, 30)
              .map((path) => [key, ...path]),
          ])
        : [];
    const odd = fc.oneof(
      fc.jsonValue(),
      fc.integer(),
      fc.constantFrom('__proto__', 'constructor', 1e308, 2 ** 53, '\u001b[2J'),
    );
    const replaced = fc.tuple(fc.constantFrom(...paths(certificate)), odd).map(([path, value]) => {
      const copy = structuredClone(certificate);
      path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path[path.length - 1]] = value;
      return JSON.stringify(copy);
    });
    const spliced = fc
      .tuple(fc.nat(text.length), fc.nat(20), fc.string())
      .map(([at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut));
    const files = fc.oneof(fc.uint8Array(), fc.json(), spliced, { arbitrary: replaced, weight: 4 });
    const seen = new Set();
    const property = fc.asyncProperty(files, async (content) => {
      const result = await verifyFile(saved(content)).catch((error) => error);
      if (result instanceof Error) expect(result).toBeInstanceOf(InputError);
      seen.add(result instanceof Error ? 'refused' : result.rejected > 0 ? 'rejected' : 'accepted');
      const said = result instanceof Error ? result.message : result.faults.map(({ claim, why }) => claim + why).join();
      expect(said).not.toMatch(/\p{Cc}/u);
    });
    await fc.assert(property, { seed: 1, numRuns: 1000 });
    expect(seen.size).toBe(3);
  });
});

describe('solve', () => {
  test('prints JSON, writes solve.csv, and keeps a different result', () => {
    const out = join(scratch(), 'out');
    const flags = ['solve', '--deal', 'a/a', '--out', out, '--json'];
    const result = JSON.parse(succeed([...flags, '--race', '0.75,0.25', '--tie', '0.2']));
    expect(result).toMatchObject({ deal: 'A/A', endless: 0, draw: 0.2, wins: [0.6, 0.2], turns_mean: 2, states: 1 });
    expect(readCsv(join(out, 'solve.csv'))).toEqual([
      { outcome: 'win', seat: 1, probability: 0.6 },
      { outcome: 'win', seat: 2, probability: 0.2 },
      { outcome: 'draw', seat: '', probability: 0.2 },
      { outcome: 'endless', seat: '', probability: 0 },
    ]);
    expect(refuse(flags)).toContain('--force');
  });

  test('takes the size of the table from --race', () => {
    const text = succeed(['solve', '--rule', 'ranks=3', '--rule', 'copies=2', '--race', '0.5,0.3,0.2', '--tie', '0.1']);
    expect(text).toMatch(/8\.4046333 turns.*3 players.*seat 3 wins +0\.050645028.*endless +0\.711736360/s);
  });

  test('refuses the full pack, and says what fits', () => {
    expect(refuse(['solve'])).toMatch(/too large.*what fits/);
  });
});
