/** Edits to the text of the built-in rules files, such as users make. An edit that finds no place changes nothing. */
import { readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import * as kit from 'snaplab/rules';
import { createVariant } from '../../src/games/index.js';

export const sourceOf = (name) => readFileSync(new URL(`../../src/games/${name}/${name}.ts`, import.meta.url), 'utf8');

export function compile(source) {
  const module = { exports: {} };
  const { code } = transformSync(source, { loader: 'ts', format: 'cjs', banner: '"use strict";' });
  new Function('module', 'require', code)(module, () => kit);
  return createVariant('edited', module.exports.default);
}

const swap = (from, to) => (source) => source.replace(from, to);
const inWrongCall = (line) => swap(/function wrongCall\(.*\): void \{/, `$&\n${line}`);

/** Each makes another game. */
export const CHANGES = {
  sandwich: swap('isMatch = sameRank(card, pool.fromTop(1))', '$& || sameRank(card, pool.fromTop(2))'),
  jacks: swap('isMatch = sameRank(card, pool.fromTop(1))', '$& || card.rank === 2'),
  'winner leads': swap(/\((\w*[wW]inner) \?\? mover\)\.left/, '$1?.isIn ? $1 : mover.left'),
  'no pool': swap(/if \(tied\) pool\.gather.*/, ''),
  'pool first': swap('piles.push(pool)', 'piles.unshift(pool)'),
  'wrong call burns a card': swap(/caller\.down\.moveTop\(other\.down\)/, "caller.down.moveTop(other.down, 'top')"),
  'wrong call also costs a card': inWrongCall('if (!caller.down.isEmpty) caller.down.moveTop(caller.left.down);'),
  'wrong call also shuffles': inWrongCall('caller.down.shuffle();'),
  'shuffle after a win': swap(/(\w+\.down)\.gather\((piles|pool), .*\);/, '{ $1.gather($2); $1.shuffle(); }'),
  'sevens restart': swap('rank === 5 ||', 'rank === 7 || $&'),
  'play goes right': swap('table.mover = mover.left', 'table.mover = mover.right'),
  'draw two': swap('draw(table.stock, 1,', 'draw(table.stock, 2,'),
};

const reverseKeys = (key) =>
  swap(
    new RegExp(`(  ${key}: \\{ )(.*)( \\},)`),
    (_, open, keys, close) => open + keys.split(', ').reverse().join(', ') + close,
  );

/** The options that a file reads itself, and what they may be renamed to. */
export const NEW_NAMES = { overturn: 'flipping', penalty: 'fine', pickup: 'taking', handSize: 'dealt' };

/** Each writes the same game in another way. */
export const SPELLINGS = {
  'each in another order': reverseKeys('each'),
  'shared in another order': reverseKeys('shared'),
  'endings in another order': reverseKeys('endings'),
  'a spare pile first': swap('shared: { pool', "shared: { spare: 'face-up', pool"),
  'options renamed': (source) => source.replace(/\b(overturn|penalty|pickup|handSize)\b/g, (name) => NEW_NAMES[name]),
  'piles renamed': (source) =>
    source.replace(/(?<![-'\w])(down|up)\b/g, '$1Pile').replace("to: 'down'", "to: 'downPile'"),
  'a shuffle in two calls': swap(
    /if \((\w+)\.isEmpty\) \1\.gather\((\w+), (.*)\);/,
    'if ($1.isEmpty) { $1.gather($2); if ($3) $1.shuffle(); }',
  ),
  'the usual end named': swap(/moveTop\((\w+\.up\w*|pool)\)/, "moveTop($1, 'top')"),
  'the top card named': swap(/(caller\.down\w*)\.moveTop\(/, '$1.move($1.top, '),
  'piles gathered one by one': swap(/pool\.gather\((findPiles.*)\);/, 'for (const pile of $1) pool.gather(pile);'),
};
