/** `snaplab env` and `openEnvironment`: from options to an environment, under the guards that a run has. */

import { InputError } from '../base/errors.js';
import { pickName } from '../base/names.js';
import { GAMES } from '../games/index.js';
import { gameHasRaces } from '../games/strategy-fit.js';
import { createEnvironment, type Environment, type EnvironmentSettings } from '../learn/environment.js';
import type { Encoding } from '../learn/protocol.js';
import { openSession, type Session } from '../learn/session.js';
import { runsProgram } from '../play/entrant.js';
import { hasUserCode, type Table } from '../play/table.js';
import { checkDeterminism } from '../workers/check-determinism.js';
import { resolveLimits } from '../workers/limits.js';
import { openGame } from '../workers/open-game.js';
import { openWatchedSession } from '../workers/watched-session.js';
import { type OptionsOf, readOptions } from './signatures.js';
import { resolveField } from './table/candidates.js';

const DEFAULT_GAME = GAMES.find(({ strategies }) => strategies?.method === 'choose')?.name;
/** A learner that might yet call blind keeps any game from being proved endless, so such games must be cut short. */
const MAX_TURNS_OF_GUESSES = 2000;
/** A program plays one game at a time, so every seat of every table needs a process of its own. */
const MAX_PROGRAMS = 64;

export interface EnvironmentOptions extends OptionsOf<'openEnvironment'> {}

async function resolveEnvironment(given: EnvironmentOptions): Promise<[Table, EnvironmentSettings]> {
  const options = readOptions('openEnvironment', given);
  const { tables, illegal, autoreset, allSeats = false, game = DEFAULT_GAME } = options;
  if (allSeats && options.field?.length) {
    throw new InputError('--all-seats leaves no seat for a field; remove it, or --field');
  }
  const { name, learning, strategies } = await openGame(game, options);
  if (learning === null) {
    throw new InputError(`in ${name} nobody decides anything, so there is nothing to learn; change --game`);
  }
  const versions = learning.observations.map(String);
  const observation = Number(
    pickName(String(options.observation ?? versions[0]), versions, `--observation for ${name}`),
  );
  // With one learner in every seat, rotating would only repeat each deal.
  const seats = options.seats ?? (allSeats ? 'fixed' : undefined);
  if (options.reflexes !== undefined && !gameHasRaces({ strategies })) {
    throw new InputError(`${name} has no races; leave out --reflexes`);
  }
  const maxTurns =
    given.maxTurns === undefined && strategies?.family === 'snap' ? MAX_TURNS_OF_GUESSES : options.maxTurns;
  const table = await resolveField({ ...options, game, seats, maxTurns }, 'learn', options.reflexes);
  if (
    options.reflexes !== undefined &&
    (table.entrants[0].guesses || (strategies?.reflexes && !table.entrants[0].is_reflexes))
  ) {
    throw new InputError('--reflexes takes a strategy that only races, such as adult');
  }
  const programs = tables * table.entrants.filter(runsProgram).length;
  if (programs > MAX_PROGRAMS) {
    throw new InputError(
      `exec needs a process for each of its seats, here ${programs}, and the limit is ${MAX_PROGRAMS}; lower --tables`,
    );
  }
  // The stand-in for the learner plays its seat in the probe.
  await checkDeterminism(table, options);
  return [table, { tables, forfeits: illegal === 'forfeit', allSeats, observation, autoreset }];
}

/** Its steps are synchronous, so the field plays in the caller's thread. It is loaded and probed in a watched one first. */
export async function openEnvironment(options: EnvironmentOptions = {}): Promise<Environment> {
  return createEnvironment(...(await resolveEnvironment(options)));
}

/** An environment that speaks the protocol. A field with users' code in it plays in a watched thread. */
export async function serveEnvironment(options: EnvironmentOptions, encoding: Encoding): Promise<Session> {
  const limits = resolveLimits(options);
  const [table, settings] = await resolveEnvironment(options);
  const all = { ...settings, encoding };
  return hasUserCode(table) ? openWatchedSession(table, all, limits) : openSession(table, all);
}
