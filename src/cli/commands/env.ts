import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { InputError, messageOf } from '../../base/errors.js';
import { pickName } from '../../base/names.js';
import { createJsonFrame, readFrames } from '../../learn/frames.js';
import { ENCODINGS, type Encoding } from '../../learn/protocol.js';
import { serveEnvironment } from '../../study/environment.js';
import { addCandidateFlags, addFieldFlag, type FieldFlag } from '../candidate-flags.js';
import { type TableFlags, tableInput } from '../flags.js';
import { write } from '../output.js';
import { warn } from '../work.js';

interface Flags extends TableFlags, FieldFlag {
  readonly tables?: string;
  readonly illegal?: string;
  readonly allSeats?: boolean;
  readonly observation?: string;
  readonly autoreset?: string;
  readonly protocol?: string;
  readonly encoding?: string;
  readonly strategyTimeout?: string;
}

/** Resolves once a frame or a line is with the system, so that a slow reader holds the environment back. */
function send(message: object): Promise<void> {
  return new Promise((resolve) =>
    write(message instanceof Uint8Array ? message : `${JSON.stringify(message)}\n`, resolve),
  );
}

function pickEncoding({ protocol = '1', encoding }: Flags): Encoding {
  if (pickName(protocol, ['1', '2'], 'value for --protocol') === '1') {
    return pickName(encoding ?? ENCODINGS[0], ENCODINGS, 'value for --encoding');
  }
  if (encoding === undefined) return 'frames';
  throw new InputError('--encoding is for --protocol 1, and protocol 2 always sends bytes; remove one of them');
}

async function* readLines(): AsyncGenerator<string> {
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim() !== '') yield line;
  }
}

export function define(command: Command): void {
  addCandidateFlags(command, {
    game: 'exploding-snap (default), or the path of a rules file with choices',
    players: "table size (default: the game's own; 4 in exploding-snap)",
    seats: 'rotate: the learner plays each deal from every seat (default); fixed: it sits in seat 1',
    player: false,
    games: false,
  });
  addFieldFlag(command)
    .option('--all-seats', 'the learner plays every seat, and seats are fixed by default')
    .option('--tables <n>', 'games in progress at once (default: 1)')
    .option('--observation <version>', '1: the position (default); 2: also the public history, in exploding-snap')
    .option('--autoreset <when>', 'when a table deals again: same-step (default), next-step or disabled')
    .option('--illegal <how>', 'refuse: an illegal action is an error (default); forfeit: it loses that game')
    .option('--protocol <version>', '1: one JSON object a line (default); 2: binary frames, which are faster')
    .option('--encoding <how>', 'in protocol 1, observations as JSON lists (default) or in base64')
    .option('--strategy-timeout <seconds>', 'stop when a strategy takes longer over one answer (default: 30)')
    .addHelpText('after', '\nIt talks to a program on stdin and stdout; see docs/learning.md.')
    .action(async (flags: Flags) => {
      const { field, tables, illegal, allSeats, observation, autoreset, strategyTimeout } = flags;
      const encoding = pickEncoding(flags);
      const options = { field, tables, illegal, allSeats, observation, autoreset, strategyTimeout, onWarning: warn };
      const session = await serveEnvironment({ ...tableInput(flags), ...options }, encoding);
      // The greeting is a line in every version, so that a client can tell which one it has met.
      let sendsFrames = false;
      try {
        await send(await session.respond(null));
        sendsFrames = encoding === 'frames';
        for await (const request of sendsFrames ? readFrames(process.stdin) : readLines()) {
          await send(await session.respond(request));
        }
      } catch (error) {
        const message = { type: 'error', message: messageOf(error), fatal: true };
        await send(sendsFrames ? createJsonFrame(message) : message);
        throw error;
      } finally {
        await session.close();
      }
    });
}
