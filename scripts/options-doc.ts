/** Writes docs/options.md from the declarations of the games and the built-in strategies: `npm run docs`. */
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Options } from '../src/base/options.js';
import { catalogue } from '../src/study/catalogue.js';
import { EFFECTS } from '../strategies/lib/effects.js';

const code = (text: unknown): string => `\`${text}\``;

const EFFECT_KEYS = Object.keys(EFFECTS).map(code).join(', ');

/** Makes lists of options with their defaults. Those that an earlier list had, just the same, are only named. */
function listMaker(): (owner: string, options: Options) => string[] {
  const owners = new Map<string, string>();
  return (owner, options) => {
    const own: string[] = [];
    const shared = new Map<string, string[]>();
    for (const [key, option] of Object.entries(options)) {
      const words = option.type === 'choice' ? option.values.filter((value) => value !== option.default) : [];
      const others = words.length > 0 ? ` (or ${words.map(code).join(', ')})` : '';
      const declaration = JSON.stringify([key, option]);
      const earlier = owners.get(declaration);
      if (earlier !== undefined) shared.set(earlier, [...(shared.get(earlier) ?? []), code(key)]);
      else
        own.push(option.default === undefined ? `${code(key)} (required)` : code(`${key}=${option.default}`) + others);
      owners.set(declaration, earlier ?? owner);
    }
    const borrowed = Array.from(shared, ([earlier, keys]) =>
      keys.join(', ') === EFFECT_KEYS
        ? '[The effects](reaction-times.md).'
        : `As in [${earlier}](#${earlier}): ${keys.join(', ').replace(EFFECT_KEYS, 'the effects')}.`,
    );
    const sentences = [...(own.length > 0 ? [`${own.join(', ')}.`] : []), ...borrowed];
    return sentences.length > 0 ? [sentences.join(' ')] : [];
  };
}

export async function optionsDoc(): Promise<string> {
  const { games, strategies } = await catalogue();
  const listOptions = listMaker();
  // Defaults come first, so that the options which others share are found under them.
  const isDefault = (name: string): number => Number(games.some((game) => game.default_strategy === name));
  const paragraphs = [
    '# Options',
    'These are all options, with their defaults. `snaplab list NAME` gives the meaning and the range of each. `npm run docs` writes this page.',
    '## Games',
    'Set a rule with `--rule KEY=VALUE`. [The rules](rules.md) say exactly what each does.',
    ...games.flatMap(({ name, description, players: { min, max }, rules }) => [
      `### ${name}`,
      `${description} For ${min === max ? min : `${min} to ${max}`} players.`,
      ...listOptions(name, rules),
    ]),
    '## Strategies',
    'Set a parameter with `--player NAME:key=value,key=value`. A strategy plays the Snap family unless its entry says otherwise.',
    ...strategies
      .toSorted((a, b) => isDefault(b.name) - isDefault(a.name))
      .flatMap(({ name, description, games: plays, cheats, params }) => [
        `### ${name}`,
        [
          description,
          plays.includes('exploding-snap') && (plays.includes('snap') ? 'For both families.' : 'For `exploding-snap`.'),
          cheats && '**Cheats.**',
        ]
          .filter(Boolean)
          .join(' '),
        ...listOptions(name, params),
      ]),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(new URL('../docs/options.md', import.meta.url), await optionsDoc());
}
