import { expect, test } from 'vitest';
import { ReplayShortener } from '../../src/report/terminal/shorten-replay.js';
import { succeed } from '../support/cli.js';

const CAPPED = ['replay', '--player', 'ex-gaussian:miss=0.9999', '--max-turns', 6000];
const turns = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => ({ type: 'turn', turn: from + i }));

function shorten(entries) {
  const kept = [];
  const shortener = new ReplayShortener((entry) => kept.push(entry));
  for (const entry of entries) shortener.add(entry);
  shortener.flush();
  return kept;
}

test('a capped game is listed without its middle, unless all turns are asked for', { tags: ['slow'] }, () => {
  const text = succeed(CAPPED);
  expect(text).toMatch(/^ 5000 .*\n {2}\.\.\. {2}Turns 5,001 to 5,980 are left out; --all-turns shows them\.\n 5981 /m);
  expect(text).toMatch(/^ 6000 .*\n\nCapped after 6,000 turns/m);
  const { entries } = JSON.parse(succeed([...CAPPED, '--json']));
  const all = JSON.parse(succeed([...CAPPED, '--json', '--all-turns'])).entries;
  expect(all).toHaveLength(6002);
  expect(entries).toEqual([...all.slice(0, 5001), { type: 'gap', from_turn: 5001, to_turn: 5980 }, ...all.slice(5981)]);
});

test('a game that just fits is whole, and so is the lap after a long way in', () => {
  expect(shorten(turns(1, 5020))).toEqual(turns(1, 5020));
  const lap = [{ type: 'trap', turn: 5021 }, ...turns(5022, 10_021)];
  expect(shorten([...turns(1, 5021), ...lap])).toEqual([
    ...turns(1, 5000),
    { type: 'gap', from_turn: 5001, to_turn: 5001 },
    ...turns(5002, 5021),
    ...lap,
  ]);
});
