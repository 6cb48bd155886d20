/** Writes docs/options.md from the declarations of the games and the built-in strategies: `npm run docs`. */
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describeRange, type Options } from '../src/base/options.js';
import { listOf } from '../src/base/text.js';
import { catalogue } from '../src/study/catalogue.js';

const code = (text: unknown): string => (text === '' ? 'empty' : `\`${text}\``);

/** Makes tables of options. One that an earlier table had, just the same, is only named. */
function tableMaker(): (owner: string, options: Options) => string[] {
  const owners = new Map<string, string>();
  return (owner, options) => {
    const rows: string[] = [];
    const shared = new Map<string, string[]>();
    for (const [key, option] of Object.entries(options)) {
      const usual = option.default === undefined ? 'required' : code(option.default);
      const row = `| ${code(key)} | ${usual} | ${describeRange(option)} | ${option.help} |`;
      const earlier = owners.get(row);
      if (earlier === undefined) rows.push(row);
      else shared.set(earlier, [...(shared.get(earlier) ?? []), code(key)]);
      owners.set(row, earlier ?? owner);
    }
    return [
      ...(rows.length > 0
        ? [['| name | default | values | meaning |', '| --- | --- | --- | --- |', ...rows].join('\n')]
        : []),
      ...Array.from(shared, ([earlier, keys]) => `As in [${earlier}](#${earlier}): ${listOf(keys)}.`),
    ];
  };
}

export async function optionsDoc(): Promise<string> {
  const { games, strategies } = await catalogue();
  const cellTable = tableMaker();
  // Defaults come first, so that the options which others share are found under them.
  const isDefault = (name: string): number => Number(games.some((game) => game.default_strategy === name));
  const paragraphs = [
    '# Options',
    '`npm run docs` writes this page from the declarations, and `snaplab list --all` prints the same.',
    '## Games',
    'Set a rule with `--rule KEY=VALUE`. [The rules](rules.md) say exactly what each does.',
    ...games.flatMap(({ name, description, players: { min, max }, rules }) => [
      `### ${name}`,
      `${description} For ${min === max ? min : `${min} to ${max}`} players.`,
      ...cellTable(name, rules),
    ]),
    '## Strategies',
    'Set a parameter with `--player NAME:key=value,key=value`.',
    ...strategies
      .toSorted((a, b) => isDefault(b.name) - isDefault(a.name))
      .flatMap(({ name, description, games: plays, cheats, params }) => [
        `### ${name}`,
        `${description} It plays ${listOf(plays.map(code))}${cheats ? ', and **cheats**' : ''}.`,
        ...cellTable(name, params),
      ]),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(new URL('../docs/options.md', import.meta.url), await optionsDoc());
}
