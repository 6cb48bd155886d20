/** Parses the command line and runs it. Only the command that was asked for is loaded, so that starting stays quick. */
import { Command, CommanderError } from 'commander';
import { EXIT, InputError } from '../base/errors.js';
import { pickName } from '../base/names.js';
import { VERSION } from '../base/package.js';
import { hidePassword, quote } from '../base/text.js';
import { COMMANDS } from './command-list.js';
import { write } from './output.js';

export async function runCommand(words: string[]): Promise<void> {
  const program = new Command('snaplab')
    .description('Simulates Snap, Speed Snap, Easy Snap and Exploding Snap, and ranks strategies for them.')
    .version(VERSION)
    .exitOverride()
    .configureOutput({ writeOut: write, outputError: () => {} })
    .configureHelp({ subcommandTerm: (command) => command.name(), minWidthToWrap: 20 })
    .addHelpText('after', '\nStart with:  snaplab run --game snap --games 1M --out results/first');
  const at = words[0] === 'help' ? 1 : 0;
  const isNamed = words[at] !== undefined && !words[at].startsWith('-');
  if (isNamed) words[at] = pickName(words[at], Object.keys(COMMANDS), 'command');
  for (const [name, { group, description, example }] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(description).helpGroup(group);
    if (name !== words[at]) continue;
    // This path also holds from the chunk that the build puts this file in.
    (await import(`../cli/commands/${name}.js`)).define(command);
    command.addHelpText('after', ['', 'Example:', ...example.map((line) => `  ${line}`)].join('\n'));
    refuseRepeatedFlags(command);
    command.hook('preAction', refuseStrayUrl);
  }
  program.commandsGroup('Get help:').helpCommand('help [command]', "show a command's flags, and an example");
  try {
    await program.parseAsync(words, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.code === 'commander.help' && error.exitCode !== 0) process.exitCode = EXIT.badInput;
    else if (error.exitCode !== 0) throw usageError(error, isNamed ? `snaplab ${words[at]}` : 'snaplab');
  }
}

/** Commander keeps the last value of a flag that takes only one, and says nothing. */
function refuseRepeatedFlags(command: Command): void {
  for (const option of command.options.filter(({ required, parseArg }) => required && parseArg === undefined)) {
    let earlier: string | undefined;
    command.on(`option:${option.name()}`, (value: string) => {
      if (earlier !== undefined && earlier !== value) {
        const values = option.name() === 'queue' ? '' : `, as ${quote(earlier)} and ${quote(value)}`;
        throw new InputError(`${option.long} takes one value, and is given twice${values}; keep one`);
      }
      earlier = value;
    });
  }
}

/** As a seed or the name of a folder, a queue's URL would be printed and stored, with its password. */
function refuseStrayUrl(command: Command): void {
  const { queue: _, ...others } = command.opts();
  const isUrl = (value: unknown): boolean => /^(?:-*[\w-]+=)?rediss?:\/\//i.test(String(value));
  if (![...command.args, ...Object.values(others).flat()].some(isUrl)) return;
  throw new InputError(`the URL of a queue is not where it belongs; see "snaplab ${command.name()} --help"`);
}

function usageError({ message }: CommanderError, command: string): InputError {
  const cause = hidePassword(message.replace(/^(error: unknown option '[^=]*)=.*'/s, "$1'"))
    .replace(/^error: /, '')
    .replace(/\.?\n/g, ' ')
    .replace(/\.$/, '');
  return new InputError(`${cause}; see "${command} --help"`);
}
