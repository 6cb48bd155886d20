import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { afterEach, expect, test, vi } from 'vitest';
import { decodeText } from '../../src/base/encoding.js';
import { retryWhileBusy, writeWhole } from '../../src/base/files.js';
import { fitFile, verifyFile } from '../../src/index.js';
import { CLI, contentsOf, ROOT, scratch } from '../support/cli.js';

afterEach(() => vi.unstubAllGlobals());

const SHORT_TEXTS = [
  'é',
  'rt’s\n412\n',
  'Größe;Zeit\r\nZoë;412',
  'title: Café – “l’été” à 5 €',
  'niño,ação\n1,2',
  'µs',
];

test.each(['utf-8', 'utf-16le', 'utf-16be', 'windows-1252'])('short texts in %s read right', (encoding) => {
  for (const text of SHORT_TEXTS) {
    expect(decodeText(iconv.encode(text, encoding, { addBOM: encoding.startsWith('utf-16') }), 'it')).toBe(text);
  }
});

test('a Windows-1252 letter far into a file reads right', () => {
  const text = `${'412,ok\n'.repeat(20_000)}388,l’été`;
  expect(decodeText(iconv.encode(text, 'windows-1252'), 'it')).toBe(text);
});

test.each([
  ['utf-16le', 'rt\n412'],
  ['utf-16be', 'rt\n412'],
  ['windows-1251', 'время\n412'],
])('text in %s with no mark is refused', (encoding, text) => {
  expect(() => decodeText(iconv.encode(text, encoding), 'it')).toThrow('save it as UTF-8');
});

test('fit finds a Windows-1252 column with a curly apostrophe', async () => {
  const folder = scratch({ 'a.csv': iconv.encode('age,child’s time\n6,400\n7,500\n', 'windows-1252') });
  const { meanMs } = await fitFile(join(folder, 'a.csv'), { column: 'child’s time', models: ['empirical'] });
  expect(meanMs.value).toBe(450);
});

test('verify keeps a line whole across a Unicode line separator, and refuses unmarked UTF-16', async () => {
  const [line] = readFileSync(join(ROOT, 'test/stored/1/snap/endless.jsonl'), 'utf8').split('\n');
  const folder = scratch({
    a: JSON.stringify({ ...JSON.parse(line), note: 'a\u2028b' }),
    b: Buffer.from(line, 'utf16le'),
  });
  expect(await verifyFile(join(folder, 'a'))).toMatchObject({ accepted: 1, rejected: 0 });
  await expect(verifyFile(join(folder, 'b'))).rejects.toThrow('save it as UTF-8');
});

test("a whole write leaves a user's .tmp file alone", () => {
  const folder = scratch({ 'g.json': 'old', 'g.json.tmp': 'mine' });
  writeWhole(join(folder, 'g.json'), 'new');
  expect(contentsOf(folder)).toEqual({ 'g.json': 'new', 'g.json.tmp': 'mine' });
});

test.skipIf(process.platform === 'win32')('a write that is cut short fails, and keeps the old file', () => {
  const cwd = scratch({ 'a.yaml': 'games: 20', 'g.json': 'old' });
  const words = [process.execPath, CLI, 'baseline', 'a.yaml', '--out', 'g.json', '--force', '--workers', '1'];
  const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', ...words], {
    cwd,
    encoding: 'utf8',
  });
  expect({ status, stderr }).toEqual({ status: 3, stderr: expect.stringContaining('larger than the system allows') });
  expect(contentsOf(cwd)).toEqual({ 'a.yaml': 'games: 20', 'g.json': 'old' });
});

test.skipIf(process.platform === 'win32')('Ctrl-C during a whole write still ends the process', () => {
  const script = `
    import fs from 'node:fs';
    import { writeWhole } from './src/base/files.ts';
    fs.fsyncSync = () => process.kill(process.pid, 'SIGINT');
    writeWhole(process.argv[1], 'new');
    setTimeout(() => {}, 2000);`;
  const folder = scratch();
  const words = ['--import', 'tsx', '--input-type=module', '-e', script, join(folder, 'a')];
  expect(spawnSync(process.execPath, words, { cwd: ROOT }).signal).toBe('SIGINT');
  expect(contentsOf(folder)).toEqual({ a: 'new' });
});

test.each([
  ['win32', 'EPERM', 3],
  ['win32', 'ENOSPC', 1],
  ['linux', 'EPERM', 1],
])('on %s, a step that fails twice with %s is tried %i times', (platform, code, tries) => {
  vi.stubGlobal('process', { ...process, platform });
  const step = vi.fn(() => {
    if (step.mock.calls.length < 3) throw Object.assign(new Error(code), { code });
  });
  if (tries === 1) expect(() => retryWhileBusy(step)).toThrow(code);
  else retryWhileBusy(step);
  expect(step).toHaveBeenCalledTimes(tries);
});

test.skipIf(process.platform === 'win32')(
  'after a whole write, passing the limit on file size is still an error',
  () => {
    const script = `
    import { writeFileSync } from 'node:fs';
    import { writeWhole } from './src/base/files.ts';
    writeWhole(process.argv[1], 'new');
    try {
      writeFileSync(process.argv[1], Buffer.alloc(5e6));
    } catch (error) {
      console.log(error.code);
    }`;
    const words = [process.execPath, '--import', 'tsx', '--input-type=module', '-e', script, join(scratch(), 'f.txt')];
    const result = spawnSync('sh', ['-c', 'ulimit -f 2000; exec "$@"', 'sh', ...words], {
      cwd: ROOT,
      encoding: 'utf8',
    });
    expect(result).toMatchObject({ signal: null, status: 0, stdout: 'EFBIG\n' });
  },
);
