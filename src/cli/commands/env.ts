import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { messageOf } from '../../base/errors.js';
import { pickName } from '../../base/names.js';
import { ENCODINGS } from '../../learn/protocol.js';
import { serveEnvironment } from '../../study/environment.js';
import { addCandidateFlags, addFieldFlag, type FieldFlag } from '../candidate-flags.js';
import { type TableFlags, tableInput } from '../flags.js';
import { write } from '../output.js';
import { warn } from '../work.js';

interface Flags extends TableFlags, FieldFlag {
  readonly tables?: string;
  readonly illegal?: string;
  readonly encoding?: string;
  readonly strategyTimeout?: string;
}

/** Resolves once the line is with the system, so that a slow reader holds the environment back. */
function send(message: object): Promise<void> {
  return new Promise((resolve) => write(`${JSON.stringify(message)}\n`, resolve));
}

export function define(command: Command): void {
  addCandidateFlags(command, {
    game: 'exploding-snap, the default and the only one',
    players: 'table size (default: 4)',
    seats: 'rotate: the learner plays each deal from every seat (default); fixed: it sits in seat 1',
    player: false,
    games: false,
  });
  addFieldFlag(command)
    .option('--tables <n>', 'games in progress at once (default: 1)')
    .option('--illegal <how>', 'refuse: an illegal action is an error (default); forfeit: it loses that game')
    .option('--encoding <how>', 'lists: observations as JSON lists (default); base64: as bytes, which is faster')
    .option('--strategy-timeout <seconds>', 'stop when a strategy takes longer over one answer (default: 30)')
    .addHelpText('after', '\nIt reads and writes one JSON object a line; see docs/learning.md.')
    .action(async (flags: Flags) => {
      const { field, tables, illegal, strategyTimeout } = flags;
      const encoding = pickName(flags.encoding ?? ENCODINGS[0], ENCODINGS, 'value for --encoding');
      const options = { ...tableInput(flags), field, tables, illegal, strategyTimeout, onWarning: warn };
      const session = await serveEnvironment(options, encoding);
      try {
        await send(await session.respond(null));
        for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
          if (line.trim() !== '') await send(await session.respond(line));
        }
      } catch (error) {
        await send({ type: 'error', message: messageOf(error), fatal: true });
        throw error;
      } finally {
        await session.close();
      }
    });
}
