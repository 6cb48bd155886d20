/** Puts the help of each flag into the built types, so that an editor shows it for the library's option. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tsImport } from 'tsx/esm/api';

const OPTIONS_TYPE = /extends (OptionsOf<'(\w+)'>) \{/g;

export async function documentOptions(folder) {
  const { SIGNATURES, flagOf, helpOf } = {
    ...(await tsImport('../src/study/signatures.ts', import.meta.url)),
    ...(await tsImport('../src/base/arguments.ts', import.meta.url)),
  };
  const addMembers = (head, type, call) => {
    const members = Object.entries(SIGNATURES[call].options)
      .filter(([, option]) => option.help !== undefined)
      .map(([key, option]) => {
        const help = option.refused ?? helpOf(option);
        return `    /** \`${flagOf(key, option)}\`: ${help} */\n    readonly ${key}?: ${type}['${key}'];`;
      });
    return [head, ...members].join('\n');
  };
  for (const name of readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.d.ts'))) {
    const path = join(folder, name);
    writeFileSync(path, readFileSync(path, 'utf8').replace(OPTIONS_TYPE, addMembers));
  }
}
