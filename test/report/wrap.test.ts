import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { shellCommand } from '../../src/base/text.js';
import { command, grid } from '../../src/report/document.js';
import { fittedText } from '../../src/report/terminal/render.js';
import { displayWidth, fitMessage } from '../../src/report/terminal/wrap.js';

const fitted = (block, isTerminal) => fittedText({ body: [block] }, isTerminal);
const widest = (text) => Math.max(...text.split('\n').map(displayWidth));
const squeezed = (text) => text.replace(/\s/g, '');
const PATH = `/${'folder/'.repeat(20)}file.ts`;

test('a sentence is wrapped under its own start, and loses nothing', () => {
  const line = `   12  ${'seat 1 plays 名前 '.repeat(12)}${PATH}`;
  const text = fitted(line, true);
  expect(widest(text)).toBeLessThanOrEqual(80);
  expect(squeezed(text)).toBe(squeezed(line));
  for (const later of text.split('\n').slice(1)) expect(later).toMatch(/^ {9}\S/);
});

test('a script gets commands and paths whole', () => {
  const line = `snaplab replay --player ${PATH} --index 3`;
  expect(fitted([PATH, command('To see it: ', line)], false)).toBe(`${PATH}\nTo see it: ${line}`);
});

test.skipIf(process.platform === 'win32')('a shell reads a wrapped command as the same words', () => {
  const words = [
    'replay',
    '--player',
    PATH,
    '--deal',
    'A 2 3 4/'.repeat(30),
    '--seed',
    "it's $HOME  \\ ".repeat(9),
    '',
    '--hands',
  ];
  const line = shellCommand(['snaplab', ...words]);
  const text = fitted(command('To see it: ', line), true);
  expect(fitMessage(`To see it: ${line}`)).toBe(text);
  const [lead, ...lines] = text.split('\n');
  expect(lead).toBe('To see it:');
  expect(widest(lines.join('\n'))).toBeLessThanOrEqual(80);
  const printed = execFileSync('sh', ['-c', `snaplab() { printf '%s\\n' "$@"; }\n${lines.join('\n')}`], {
    encoding: 'utf8',
  });
  expect(printed).toBe(`${words.join('\n')}\n`);
});

test('a table wraps its text, never its figures, and moves on the columns that cannot fit', () => {
  const figure = '0.0026% (0.0018% to 0.0038%)';
  const figures = ['a', 'b', 'c'].map((head) => [head, () => ['0.0026%', '0.0018% to 0.0038%']]);
  const text = fitted(grid(['名'.repeat(60)], [['name', (name) => name], ...figures]), true);
  expect(widest(text)).toBeLessThanOrEqual(80);
  expect(text.split(figure)).toHaveLength(4);
  const parts = text.split('\n\n');
  expect(parts).toHaveLength(2);
  for (const part of parts) expect(part.match(/名/g)).toHaveLength(60);
});

test("a user's text cannot drive the terminal, wherever it stands", () => {
  const text = 'a\u001b[2J\nb';
  const body = [
    text,
    command('', text),
    grid(
      [text],
      [
        [text, (cell) => cell],
        ['n', () => 1],
      ],
    ),
  ];
  const shown = fittedText({ answer: text, body, warnings: [text] }, true);
  expect(shown.split('a\\u001b[2J\\u000ab')).toHaveLength(7);
});
