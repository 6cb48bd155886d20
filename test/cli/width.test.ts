/** @module-tag slow */
/** Every command's help, and the example in it, in a terminal of 80 columns. */
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/commands.js';
import { displayWidth } from '../../src/report/terminal/wrap.js';
import { scratch } from '../support/cli.js';
import { describeInTerminal, runScriptInTerminal } from '../support/terminal.js';

const LONG = `名前-${'long'.repeat(25)}`;
const PLAYERS = `--player ${LONG}=fixed --player 'ex-gaussian:mu=351.25,sigma=41.25,tau=101.25,miss=0.0125,falseCall=0.00125'`;

async function expectToFit(lines) {
  const { status, screen } = await runScriptInTerminal(['set -e', ...lines].join('\n'), { cwd: scratch() });
  expect(status, screen).toBe(0);
  expect(screen.split('\n').filter((line) => displayWidth(line) > 80)).toEqual([]);
  return screen;
}

describeInTerminal('in 80 columns', () => {
  test.each(Object.entries(COMMANDS))('%s: its help, and its example', async (name, { example }) => {
    // A worker needs a server, and terminal.test.ts starts one for it. The lines of env and call are for a program.
    const lines =
      {
        worker: [],
        call: [`${example.at(-1)} | grep -c '"type":"result"'`],
        env: [`${example.at(-1)} | grep -c '"type":"state"'`],
      }[name] ?? example;
    const screen = await expectToFit([`snaplab ${name} --help`, ...lines]);
    expect(screen).toContain(`Example:\n  ${example.join('\n  ')}\n`);
  });

  test.each([
    'snaplab --help; snaplab list; snaplab list --all',
    `snaplab run ${PLAYERS} --games 20 --seed ${LONG} --out ${LONG}; snaplab report ${LONG}; snaplab replay ${LONG}`,
    `snaplab compare ${PLAYERS} --games 20`,
    `snaplab tournament ${PLAYERS} --player adult --games 60`,
    `snaplab diff ${PLAYERS} --change tieMs=200 --games 20`,
    'snaplab search --goal endless --games 400 --top 2',
    `snaplab run --player ./${LONG}.ts || test $? = 2`,
  ])('long lines: %s', (line) => expectToFit([line]));
});
