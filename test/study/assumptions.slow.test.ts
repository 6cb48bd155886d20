/** @module-tag slow */
/** What a proof, a player or a sum assumes of users' code is enforced, however late or rarely the code breaks it. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sourceOf } from '../rules/edits.js';
import { ROOT, refuse, scratch, snaplab, succeed } from '../support/cli.js';

const SNAP = sourceOf('snap');
const EXPLODING = sourceOf('exploding-snap');
const TURN_COUNTER = `export default { name: 'o', measures: { m: 'turns' }, events: ['turn-end'], create() {
  let m = 0;
  return { observe() { m++; }, finish: () => ({ m }) };
} };`;
const words = (line) => line.split(' ');
const json = (line, cwd) => JSON.parse(succeed([...words(line), '--json'], { cwd }));

function fail(line, cwd) {
  const { status, stdout, stderr } = snaplab(words(line), { cwd });
  expect({ status, stdout }, stderr).toEqual({ status: 3, stdout: '' });
  return stderr;
}

describe('rules that count turns in a variable', () => {
  const withLimit = (limit, reset = 'false') =>
    SNAP.replace('  overturn(table, mover);\n', `  if (++turns >= ${limit}) return table.end('nobody-left');\n$&`)
      .replace('  table.dropEmptyHanded();', `  if (${reset}) turns = 0;\n$&`)
      .replace('{ turn, wrongCall });', '{ turn, wrongCall, start() { turns = 0; } });\nlet turns = 0;');
  const OUTSIDE = /keep state outside the kit.*declare counters in "each" or "shared"/;

  test.each([
    ['from the deal', withLimit(1200)],
    ['from the last race', withLimit(50_000, 'matches.length > 0')],
  ])('%s are refused by run, verify and solve', (_, source) => {
    const cwd = scratch({ 'mine.ts': SNAP });
    succeed(words('run --game ./mine.ts --games 40 --out proved'), { cwd });
    writeFileSync(join(cwd, 'mine.ts'), source);
    expect(fail('run --game ./mine.ts --games 200', cwd)).toMatch(OUTSIDE);
    expect(fail('run --game ./mine.ts --games 200 --workers 1 --out new', cwd)).toMatch(OUTSIDE);
    expect(fail('verify proved --game ./mine.ts', cwd)).toMatch(OUTSIDE);
    expect(fail('solve --game ./mine.ts --rule ranks=3 --rule copies=2', cwd)).toMatch(OUTSIDE);
  });

  test('are refused where nothing is proved, but a search for a proof would shorten games', () => {
    const line = 'run --game ./mine.ts --games 2 --rule overturn=shuffled --deal';
    const { status, stderr } = snaplab([...words(line), 'A 2 3 4 5/6 7 8 9 10'], {
      cwd: scratch({ 'mine.ts': withLimit(1200) }),
    });
    expect([status, stderr]).toEqual([3, expect.stringMatching(OUTSIDE)]);
  });
});

test('diff refuses a mistyped option, and one that nothing reads', () => {
  const easy = sourceOf('easy-snap');
  const cwd = scratch({
    'typo.ts': easy.replace('options.pickup', 'options.pickUp'),
    'renamed.ts': easy.replace(' ties: {', ' onTie: {'),
  });
  expect(fail('diff --game ./typo.ts --change pickup=shuffled --games 20', cwd)).toMatch(/"pickUp".*known: ranks, /);
  expect(refuse(words('diff --game ./renamed.ts --change onTie=random --games 20'), { cwd })).toMatch(
    /onTie would change nothing.*only the names turnMs, tieMs, ties/,
  );
});

test('a wrongCall that can never come is refused, and so is a misspelt looksUntilWrongCall', () => {
  const cwd = scratch({
    'mine.ts': sourceOf('easy-snap').replace('if (!isMatch) table.allow', '// $&'),
    's.mjs':
      "export default { name: 's', family: 'snap', create: () => ({ react: () => 400, looksUntilWrongcall: () => 9 }) };",
  });
  expect(refuse(words('run --game ./mine.ts'), { cwd })).toContain('call table.allowWrongCalls()');
  expect(refuse(words('run --player ./s.mjs'), { cwd })).toContain('name it looksUntilWrongCall');
});

test('a rules file may name its data in "uses", and an edit to that is noticed', () => {
  const cwd = scratch({
    'mine.ts': SNAP.replace('{ turn, wrongCall }', "{ turn, wrongCall, uses: () => ['a.txt'] }"),
    'a.txt': '1',
  });
  succeed(words('run --game ./mine.ts --games 20 --out out'), { cwd });
  succeed(words('run --game ./mine.ts --games 40 --out out --resume'), { cwd });
  writeFileSync(join(cwd, 'a.txt'), '2');
  expect(refuse(words('run --game ./mine.ts --games 60 --out out --resume'), { cwd })).toContain('mine.ts');
});

describe('a built-in player', () => {
  const OVERTURN = /down\.gather\(up, .*\);/;
  const duel = (game, rules = '') =>
    `run --game ${game} --rule pickup=shuffled ${rules}--player card-counter --player ex-gaussian --games 1000`;

  test('remembers nothing through a shuffle that is written in two calls', () => {
    const cwd = scratch({ 'mine.ts': SNAP.replace(OVERTURN, '{ down.gather(up); down.shuffle(); }') });
    const { wins } = json(`${duel('./mine.ts')} --max-turns 5000`, cwd);
    const builtIn = json(`${duel('snap', '--rule overturn=shuffled ')} --max-turns 5000`, cwd);
    expect(wins.map((row) => row.wins)).toEqual(builtIn.wins.map((row) => row.wins));
    expect(Math.abs(wins[0].win_rate - wins[1].win_rate)).toBeLessThan(0.1);
  });

  test.each([
    ['cards that are drawn', SNAP.replace('mover.down.moveTop(mover.up)', 'mover.up.draw(mover.down)')],
    [
      'a card that is taken from within',
      SNAP.replace('moveTop(mover.up)', 'move(mover.down.cards().at(-1), mover.up)'),
    ],
    [
      'two piles of one kind',
      SNAP.replace("{ pool: 'face-up'", "$&, bin: 'face-up'").replace('pool.gather(find', 'table.bin.gather(find'),
    ],
  ])('says that it cannot follow %s', (what, source) => {
    expect(fail(duel('./mine.ts'), scratch({ 'mine.ts': source }))).toContain(`cannot follow ${what}`);
  });

  test('says what to raise when no playout ends', () => {
    const cwd = scratch({
      'long.ts': EXPLODING.replace("leader: 'player'", "$&, turns: 'number'")
        .replace('const { rank } = pile.top as CardFace;', 'if (turns < 400) return null;\n$&')
        .replace('findWin({ leader,', '$& turns,')
        .replace('table.mover = mover.left;', '$&\ntable.turns = Math.min(table.turns + 1, 400);'),
    });
    const line = 'run --game ./long.ts --players 2 --games 2 --player monte-carlo';
    expect(fail(line, cwd)).toMatch(/none of \d+ playouts end within 200 turns.*monte-carlo:horizon=2000/);
    expect(json(`${line}:horizon=2000,samples=1`, cwd).summary.wins).toBe(2);
  });

  test.each(['ex-gaussian:sigma=1e308,tau=1e308', 'mixture:delay=1e308', 'adult:ownCard=-1e308'])(
    '%s is refused',
    (spec) => {
      expect(refuse(['run', '--player', spec])).toContain('1,000,000,000');
    },
  );
});

test('World and Beliefs refuse a rules file', () => {
  const cwd = scratch({
    'mine.ts': EXPLODING.replace('table.end(win, mover)', 'table.end(win, mover.left)'),
    'reader.ts': `import { Beliefs } from 'snaplab/strategy';
      export default { name: 'reader', family: 'exploding-snap', create: () => ({ reset: (view) => new Beliefs().reset(view), choose: (view) => view.move(0) }) };`,
  });
  const lookahead = join(ROOT, 'examples/strategies/lookahead.ts');
  expect(refuse(['run', '--game', './mine.ts', '--player', lookahead], { cwd })).toContain(
    'uses World, which knows only',
  );
  expect(fail('run --game ./mine.ts --player ./reader.ts', cwd)).toContain('uses Beliefs, which knows only');
});

describe.each([1, 2])('with %i workers', (workers) => {
  const run = (flags, files) => [`run --games 20k --workers ${workers} ${flags}`, scratch(files)];
  const observer = (value, top = '') => ({
    'o.mjs': `${top} export default { name: 'o', measures: { m: 'm' }, events: ['race'], create: () => ({ observe() { if (typeof races === 'number') races++; }, finish: (result) => { const { index } = result; return { m: ${value} }; } }) };`,
  });
  const racer = (extra, top = '') => ({
    's.mjs': `${top} export default { name: 's', family: 'snap', create: () => ({ react: (view, random) => 400 + 200 * random.float() + (${extra}) }) };`,
  });

  test.each([
    [/observer "o" measured one game in two ways/, observer('races', 'let races = 0;')],
    [/gives "m" for an endless game, where it depends on how long/, { 'o.mjs': TURN_COUNTER }],
    [/read result.winner, which is not there; .*winnerSeat/, observer('result.winner === 1')],
    [/observer "o" uses Math.random/, observer('index === 15000 ? Math.random() : 0')],
    [/observer "o" gives values of "m" below 0.000001.*scale them up/, observer('index % 2 ? 2e-10 : 1e-10')],
    [/observer "o" gives values of "m" below/, observer('index === 15000 ? 1e-15 : 0')],
  ])('%s', (message, files) => {
    expect(fail(...run(`--observer ./o.mjs${workers === 1 ? ' --out out' : ''}`, files))).toMatch(message);
  });

  test('no replay is offered of a fault that one game cannot show', () => {
    expect(fail(...run('--observer ./o.mjs', observer('races', 'let races = 0;')))).not.toContain('snaplab replay');
  });

  test('a measure that is tiny only in some games is summed', () => {
    const { measures } = json(...run('--observer ./o.mjs', observer('index % 2 ? 1 : 1e-17')));
    expect(measures[0].mean).toBe(0.5);
  });

  test('a strategy that draws from Math.random only in a rare long game is refused', () => {
    expect(fail(...run('--player ./s.mjs', racer('view.turn > 1200 ? Math.random() : 0')))).toContain(
      'uses Math.random',
    );
  });

  test('a strategy that changes after many games is refused', () => {
    const files = racer('view.seat === 1 && ++races > 100000 ? 300 : 0', 'let races = 0;');
    expect(fail(...run('--player ./s.mjs', files))).toContain('in another way later in the run');
  });
});

test.each([
  ['tieMs=500', 'give the chance of a tie with --tie'],
  ['turn-ms=100', 'nobody misses a match'],
  ['penalty=2', 'nobody calls wrongly'],
])('solve refuses the rule %s, which it would ignore', (rule, cure) => {
  expect(refuse(['solve', '--rule', 'ranks=2', '--rule', rule])).toContain(cure);
});

test('a control character in the name of a card is printed as text', () => {
  const cwd = scratch({
    'mine.ts': SNAP.replace('cards: RANKS_ONLY', 'cards')
      .replace(/pack: .*/, 'pack: () => cards.kinds,')
      .replace('  defineGame,', '  defineCards,\n$&')
      .replace(
        'const game =',
        "const cards = defineCards([{ name: '\\x1b[2J', rank: 1 }, { name: 'B', rank: 2 }]);\n$&",
      ),
  });
  const shown = succeed(words('replay --game ./mine.ts --hands'), { cwd });
  expect(shown).toMatch(/Deal: .*\\u001b\[2J[\s\S]*trapped[\s\S]*\\u001b\[2J/);
  expect(shown).not.toContain('\x1b');
});
