/** Parses the command line and runs it. */
import { CommanderError, Option, Command as Parser } from 'commander';
import { boolean, type CallOption, checkOptions, flagOf, helpOf } from '../base/arguments.js';
import { EXIT, InputError } from '../base/errors.js';
import { pickName } from '../base/names.js';
import { VERSION } from '../base/package.js';
import { hidePassword, quote } from '../base/text.js';
import { COMMANDS, type Command, GROUPS } from './commands.js';
import { write } from './output.js';

export async function runCommand(words: string[]): Promise<void> {
  const program = new Parser('snaplab')
    .description('Simulates Snap, Speed Snap, Easy Snap and Exploding Snap, and ranks strategies for them.')
    .version(VERSION)
    .exitOverride()
    .configureOutput({ writeOut: write, outputError: () => {} })
    .configureHelp({ subcommandTerm: (command) => command.name(), minWidthToWrap: 20 })
    .addHelpText('after', '\nStart with:  snaplab run --game snap --games 1M --out results/first');
  const at = words[0] === 'help' ? 1 : 0;
  const isNamed = words[at] !== undefined && !words[at].startsWith('-');
  if (isNamed) words[at] = pickName(words[at], Object.keys(COMMANDS), 'command');
  for (const [group, commands] of Object.entries(GROUPS)) {
    for (const [name, command] of Object.entries(commands)) {
      const parser = program.command(name).description(command.description).helpGroup(group);
      if (name === words[at]) define(parser, command);
    }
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

function createFlag(key: string, option: CallOption): Option {
  const flag = flagOf(key, option);
  const value = option.type === boolean ? undefined : (option.value ?? option.type.value ?? '<name>');
  const parser = new Option(value === undefined ? flag : `${flag} ${value}`, helpOf(option))
    .makeOptionMandatory(option.required === true)
    .hideHelp(option.refused !== undefined);
  if (value === undefined) return parser;
  if (option.type.isList) return parser.argParser((item, earlier: string[] = []) => [...earlier, item]);
  // Commander would keep the last value, and say nothing.
  return parser.argParser((typed, earlier: string = typed) => {
    if (earlier === typed) return typed;
    const values = key === 'queue' ? '' : `, as ${quote(earlier)} and ${quote(typed)}`;
    throw new InputError(`${flag} takes one value, and is given twice${values}; keep one`);
  });
}

function define(parser: Parser, { argument, options, isServer, example, perform }: Command): void {
  if (argument !== undefined) parser.argument(...argument);
  const flags = Object.entries(options)
    .filter(([, { help }]) => help !== undefined)
    .map(([key, option]) => [key, createFlag(key, option)] as const);
  for (const [, flag] of flags) parser.addOption(flag);
  if (!isServer) parser.option('--json', 'print one JSON document in place of the text');
  parser.addHelpText('after', ['', 'Example:', ...example.map((line) => `  ${line}`)].join('\n'));
  parser.action(() => {
    const typed = Object.fromEntries(flags.map(([key, flag]) => [key, parser.getOptionValue(flag.attributeName())]));
    refuseStrayUrl(parser, typed);
    const checked = checkOptions(options, typed, parser.name()) as never;
    return perform({ args: parser.processedArgs, options: checked, json: parser.getOptionValue('json') === true });
  });
}

/** As a seed or the name of a folder, a queue's URL would be printed and stored, with its password. */
function refuseStrayUrl(parser: Parser, { queue: _, ...others }: Record<string, unknown>): void {
  const isUrl = (value: unknown): boolean => /^(?:-*[\w-]+=)?rediss?:\/\//i.test(String(value));
  if (![...parser.args, ...Object.values(others).flat()].some(isUrl)) return;
  throw new InputError(`the URL of a queue is not where it belongs; see "snaplab ${parser.name()} --help"`);
}

function usageError({ message }: CommanderError, command: string): InputError {
  const cause = hidePassword(message.replace(/^(error: unknown option '[^=]*)=.*'/s, "$1'"))
    .replace(/^error: /, '')
    .replace(/\.?\n/g, ' ')
    .replace(/\.$/, '');
  return new InputError(`${cause}; see "${command} --help"`);
}
