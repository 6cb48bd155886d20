/** The JSON lines that `snaplab env` speaks. docs/learning.md gives the protocol. */
import { describeValue } from '../base/describe.js';
import { InputError } from '../base/errors.js';
import { pickName, similarName } from '../base/names.js';
import { VERSION } from '../base/package.js';
import type { Format } from '../base/stored.js';
import { quote } from '../base/text.js';
import type { Environment, EnvironmentStep } from './environment.js';

export const PROTOCOL: Format = { format: 'snaplab-env', format_version: 1 };
export const ENCODINGS = ['lists', 'base64'] as const;
export type Encoding = (typeof ENCODINGS)[number];

const REQUESTS = 'send {"type":"reset"} or {"type":"step","actions":[...]}';

export function greeting(environment: Environment, encoding: Encoding): object {
  const { game, players, rules, entrants, seed, seats, max_turns, deal } = environment.table;
  return {
    ...{ type: 'hello', ...PROTOCOL, snaplab_version: VERSION, encoding, tables: environment.tables },
    ...{ game, players, rules, seed, seats, max_turns, deal },
    field: entrants.slice(1).map(({ label, traits }) => ({ label, cheats: traits.cheats })),
    actions: environment.actions,
    observation_size: environment.observationSize,
    observation_layout: environment.observationLayout,
  };
}

function readRequest(line: string): Record<string, unknown> {
  try {
    // `trim` also takes off a byte-order mark.
    const request = JSON.parse(line.trim());
    if (typeof request?.type === 'string') return request;
  } catch {
    // Refused below, like any other line that is no request.
  }
  throw new InputError(`${quote(line)} is not a JSON object with a "type"; ${REQUESTS}`);
}

const FIELDS = { reset: 'seed', step: 'actions' } as const;

/** A client may add fields of its own, such as an id, but not one that looks meant for snaplab. */
function checkFields(request: Record<string, unknown>, type: keyof typeof FIELDS): void {
  for (const [key, value] of Object.entries(request)) {
    const meant = key === FIELDS[type] || value === null ? undefined : similarName(key, Object.values(FIELDS));
    if (meant !== undefined) throw new InputError(`a ${type} takes "${FIELDS[type]}", not ${quote(key)}; ${REQUESTS}`);
  }
}

function perform(environment: Environment, request: Record<string, unknown>): EnvironmentStep {
  const { seed, actions } = request;
  const type = pickName(String(request.type), ['reset', 'step'], 'type');
  checkFields(request, type);
  if (type === 'step') {
    const isNested = (value: unknown): boolean => typeof value === 'object' && value !== null;
    if (Array.isArray(actions) ? actions.some(isNested) : isNested(actions)) {
      throw new InputError(`"actions" must be a list of numbers, one for each table, not ${describeValue(actions)}`);
    }
    return environment.step(actions as number[]);
  }
  if (seed === undefined || seed === null) return environment.reset();
  // A larger number has already lost digits in JSON.parse, so two seeds could pass for one.
  if (typeof seed === 'string' || Number.isSafeInteger(seed)) return environment.reset(String(seed));
  throw new InputError(
    `"seed" must be text or a whole number below 2^53, not ${describeValue(seed)}; put it in quotes`,
  );
}

function encodeRows(bytes: Uint8Array, size: number, encoding: Encoding): string | number[][] {
  if (encoding === 'base64') return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64');
  return Array.from({ length: bytes.length / size }, (_, i) => Array.from(bytes.subarray(i * size, (i + 1) * size)));
}

/** The final observations of the tables whose game has ended, in their order. */
function finalRows({ finalObservations, terminated, truncated }: EnvironmentStep, size: number): Uint8Array {
  const rows = new Uint8Array(finalObservations.length);
  let length = 0;
  for (let at = 0; at < terminated.length; at++) {
    if (terminated[at] + truncated[at] === 0) continue;
    rows.set(finalObservations.subarray(at * size, (at + 1) * size), length);
    length += size;
  }
  return rows.subarray(0, length);
}

/** The reply to one line. A request that is refused changes nothing; a strategy's failure is thrown. */
export function replyTo(environment: Environment, line: string, encoding: Encoding): object {
  let step: EnvironmentStep;
  try {
    step = perform(environment, readRequest(line));
  } catch (error) {
    if (error instanceof InputError) return { type: 'error', message: error.message, fatal: false };
    throw error;
  }
  const size = environment.observationSize;
  return {
    type: 'state',
    observations: encodeRows(step.observations, size, encoding),
    masks: encodeRows(step.masks, environment.actions.length, encoding),
    games: Array.from(step.games),
    seats: Array.from(step.seats),
    rewards: Array.from(step.rewards),
    terminated: Array.from(step.terminated),
    truncated: Array.from(step.truncated),
    forfeited: Array.from(step.forfeited),
    final_observations: encodeRows(finalRows(step, size), size, encoding),
  };
}
