import { expect, test } from 'vitest';
import { parseStored } from '../../src/base/stored.js';
import { readCertificates } from '../../src/exact/verify/read.js';
import { parseTimes } from '../../src/fit/read/times.js';
import { write } from '../fit/support.js';

const parse = (text) => parseStored(text, { format: 'x', format_version: 1 }, 'the file');

test.each([
  ['```json\n{}\n```', 'line 1 of the file has a Markdown code fence'],
  ['{\r\n"a": "http://b #\\" ,]",\r\n// why\r\n"c": 1}', 'line 3 of the file has a comment'],
  ['{"a": [1,\n2,\n]}', 'line 2 of the file has a comma before a closing bracket'],
  ['{"NaN": -Infinity}', 'has Infinity'],
  ['{"a": NaN}', 'has NaN'],
  ['{\n<<<<<<< HEAD\n}', 'line 2 of the file has the marker of a merge conflict'],
  [' \n', 'the file is empty'],
  ['{"a": "b // c', 'cut short'],
  ['title: a # b', "is not snaplab's"],
  ['{"format": "x", "format_version": "1"}', 'damaged at "format_version"'],
])('a stored file that holds %j is refused with its cause', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test.each([
  ['```json\n{}\n```\n', /line 1 .* has a Markdown code fence/],
  ['{"format":"snaplab-certificate","index":NaN}\n', /line 1 .* has NaN/],
  ['[\n{"format":"snaplab-certificate"}\n]\n', /starts a JSON array/],
  ['[{"format":"snaplab-certificate"}]\n', /starts a JSON array/],
])('so is a file of certificates that holds %j', async (text, message) => {
  await expect(readCertificates(write('endless.jsonl', text)).next()).rejects.toThrow(message);
});

test('and a file of times, in which NaN is allowed', async () => {
  await expect(parseTimes('[{"rt": NaN},\n{"rt": 400}, // slow\n{"rt": 5}]')).rejects.toThrow('line 2 has a comment');
});
