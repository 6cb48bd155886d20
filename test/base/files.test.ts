import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, renameSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { afterEach, expect, test, vi } from 'vitest';
import { decodeText } from '../../src/base/encoding.js';
import { rename, writeWhole } from '../../src/base/files.js';
import { fitFile, verifyFile } from '../../src/index.js';
import { CLI, contentsOf, ROOT, scratch } from '../support/cli.js';

vi.mock('node:fs', async (importOriginal) => {
  const fs = await importOriginal();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});

afterEach(() => {
  vi.unstubAllGlobals();
  vi.resetAllMocks();
});

const SHORT_TEXTS = [
  'é',
  'rt’s\n412\n',
  'Größe;Zeit\r\nZoë;412',
  'title: Café – “l’été” à 5 €',
  'niño,ação\n1,2',
  'µs',
];

test.each([
  ['utf-8', false],
  ['utf-8', true],
  ['utf-16le', true],
  ['utf-16be', true],
  ['windows-1252', false],
])('short texts in %s read right (byte-order mark: %s)', (encoding, addBOM) => {
  for (const text of SHORT_TEXTS) expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toBe(text);
});

test.each(['utf-8', 'windows-1252'])('a letter in %s far into a file reads right', (encoding) => {
  const text = `${'412,ok\n'.repeat(60_000)}388,l’été`;
  expect(decodeText(iconv.encode(text, encoding)).slice(-20)).toBe(text.slice(-20));
});

test.each([
  ['utf-16le', 'rt\n412\n388\n'],
  ['utf-16be', 'rt\n412\n388\n'],
  ['shift_jis', '参加者,反応時間\n山田さん,412\nたなかさん,388\n'],
])('so does text in %s with no mark', (encoding, text) => {
  expect(decodeText(iconv.encode(text, encoding))).toBe(text);
});

test('fit finds a Windows-1252 column with a curly apostrophe', async () => {
  const folder = scratch({ 'a.csv': iconv.encode('age,child’s time\n6,400\n7,500\n', 'windows-1252') });
  const { meanMs } = await fitFile(join(folder, 'a.csv'), { column: 'child’s time', models: ['empirical'] });
  expect(meanMs.value).toBe(450);
});

test('verify keeps lines whole across a Unicode line separator and across chunks, and reads unmarked UTF-16', async () => {
  const [line] = readFileSync(join(ROOT, 'test/stored/1/snap/endless.jsonl'), 'utf8').split('\n');
  const folder = scratch({
    a: JSON.stringify({ ...JSON.parse(line), note: 'a\u2028b' }),
    b: Buffer.from(line, 'utf16le'),
    // A file is read 65,536 bytes at a time, so the first chunk is ASCII, and ends within a line end.
    c: `${' '.repeat(65_535)}\r\n${line.replace('"snap"', '"snäp"')}`,
  });
  for (const name of 'ab') expect(await verifyFile(join(folder, name))).toMatchObject({ accepted: 1, rejected: 0 });
  await expect(verifyFile(join(folder, 'c'))).rejects.toThrow(/line 2 .*"snäp"/);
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

test.skipIf(process.platform === 'win32')(
  'a whole write keeps a link, permissions, and the signals as they were',
  () => {
    const folder = scratch({ real: 'old' });
    chmodSync(join(folder, 'real'), 0o600);
    symlinkSync('real', join(folder, 'link'));
    const listen = vi.spyOn(process, 'on');
    writeWhole(join(folder, 'link'), 'new');
    expect(listen).not.toHaveBeenCalled();
    expect(contentsOf(folder)).toEqual({ link: 'new', real: 'new' });
    expect(statSync(join(folder, 'real')).mode & 0o777).toBe(0o600);
  },
);

test.each([
  ['win32', 'EPERM', 3],
  ['win32', 'ENOSPC', 1],
  ['linux', 'EPERM', 1],
])('on %s, a rename that fails twice with %s is tried %i times', (platform, code, tries) => {
  vi.stubGlobal('process', { ...process, platform });
  const step = vi.mocked(renameSync).mockImplementation(() => {
    if (step.mock.calls.length < 3) throw Object.assign(new Error(code), { code });
  });
  if (tries === 1) expect(() => rename('a', 'b')).toThrow(code);
  else rename('a', 'b');
  expect(step).toHaveBeenCalledTimes(tries);
});
