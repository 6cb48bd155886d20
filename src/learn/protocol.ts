/** The greeting and requests of `snaplab env`, and the replies of version 1. docs/learning.md gives them. */
import { describeValue } from '../base/describe.js';
import { InputError } from '../base/errors.js';
import { pickName, similarName } from '../base/names.js';
import { VERSION } from '../base/package.js';
import type { Format } from '../base/stored.js';
import { quote } from '../base/text.js';
import type { Environment, EnvironmentStep } from './environment.js';

export const ENCODINGS = ['lists', 'base64'] as const;
/** `frames` is version 2. */
export type Encoding = (typeof ENCODINGS)[number] | 'frames';

const REQUESTS = 'send {"type":"reset"} or {"type":"step","actions":[...]}';

export function greeting(environment: Environment, encoding: Encoding): object {
  const { game, players, rules, entrants, seed, seats, max_turns, deal } = environment.table;
  const { allSeats, observation, autoreset } = environment.settings;
  const protocol: Format = { format: 'snaplab-env', format_version: encoding === 'frames' ? 2 : 1 };
  return {
    ...{ type: 'hello', ...protocol, snaplab_version: VERSION, encoding, tables: environment.tables },
    ...{ game, players, rules, seed, seats, max_turns, deal },
    field: entrants.slice(environment.learners).map(({ label, traits }) => ({ label, cheats: traits.cheats })),
    actions: environment.actions,
    observation_size: environment.observationSize,
    observation_layout: environment.observationLayout,
    observation_family: environment.observationFamily,
    observation_version: observation,
    all_seats: allSeats,
    autoreset,
  };
}

export function readRequest(line: string): Record<string, unknown> {
  try {
    // `trim` also takes off a byte-order mark.
    const request = JSON.parse(line.trim());
    if (typeof request?.type === 'string') return request;
  } catch {
    // Refused below, like any other line that is no request.
  }
  throw new InputError(`${quote(line)} is not a JSON object with a "type"; ${REQUESTS}`);
}

const FIELDS: Record<string, readonly string[]> = {
  reset: ['seed', 'mask'],
  step: ['actions'],
  observe: [],
  render: [],
  save: [],
  restore: ['snapshot'],
};
const ALL_FIELDS = Object.values(FIELDS).flat();

/** A client may add fields of its own, such as an id, but not one that looks meant for snaplab. */
function checkFields(request: Record<string, unknown>, type: string): void {
  const own = FIELDS[type];
  for (const [key, value] of Object.entries(request)) {
    const meant = own.includes(key) || value === null ? undefined : similarName(key, ALL_FIELDS);
    // "task" is one letter from "mask", and a likely name for a client's own field.
    if (meant === undefined || key === 'task') continue;
    const takes = own.includes(meant) ? meant : own[0];
    throw new InputError(
      `a request to ${type} takes ${takes ? `"${takes}"` : 'no field'}, not ${quote(key)}; ${REQUESTS}`,
    );
  }
}

/** A state; for `observe` the observations; or for `save` and `render` the whole reply. */
type Answer =
  | EnvironmentStep
  | Uint8Array
  | { readonly type: 'snapshot'; readonly snapshot: string }
  | { readonly type: 'text'; readonly tables: readonly string[] };

export function perform(environment: Environment, request: Record<string, unknown>): Answer {
  const { seed, actions } = request;
  const mask = (request.mask ?? undefined) as number[] | undefined;
  const type = pickName(String(request.type), Object.keys(FIELDS), 'type');
  checkFields(request, type);
  if (type === 'observe') return environment.observe();
  if (type === 'render') return { type: 'text', tables: environment.render() };
  if (type === 'save') return { type: 'snapshot', snapshot: environment.save() };
  if (type === 'restore') return environment.restore(request.snapshot as string);
  if (type === 'step') {
    const isNested = (value: unknown): boolean => typeof value === 'object' && value !== null;
    if (Array.isArray(actions) ? actions.some(isNested) : isNested(actions)) {
      throw new InputError(`"actions" must be a list of numbers, one for each table, not ${describeValue(actions)}`);
    }
    return environment.step(actions as number[]);
  }
  if (seed === undefined || seed === null) return environment.reset(undefined, mask);
  // A larger number has already lost digits in JSON.parse, so two seeds could pass for one.
  if (typeof seed === 'string' || Number.isSafeInteger(seed)) return environment.reset(String(seed), mask);
  throw new InputError(
    `"seed" must be text or a whole number below 2^53, not ${describeValue(seed)}; put it in quotes`,
  );
}

function encodeRows(bytes: Uint8Array, size: number, encoding: Encoding): string | number[][] {
  if (encoding === 'base64') return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64');
  return Array.from({ length: bytes.length / size }, (_, i) => Array.from(bytes.subarray(i * size, (i + 1) * size)));
}

/** Lists the final observations of the tables whose game has ended, in their order. Returns how many bytes it wrote. */
export function copyFinalRows(step: EnvironmentStep, size: number, to: Uint8Array): number {
  const { finalObservations, terminated, truncated } = step;
  let length = 0;
  to.set(finalObservations);
  for (let at = 0; at < terminated.length; at++) {
    if (terminated[at] + truncated[at] === 0) continue;
    to.copyWithin(length, at * size, (at + 1) * size);
    length += size;
  }
  return length;
}

/** The reply to a request that was refused. Any other error is thrown on. */
export function refusal(error: unknown): object {
  if (error instanceof InputError) return { type: 'error', message: error.message, fatal: false };
  throw error;
}

/** The reply to one line. A request that is refused changes nothing; a strategy's failure is thrown. */
export function replyTo(environment: Environment, line: string, encoding: Encoding): object {
  let step: Answer;
  try {
    step = perform(environment, readRequest(line));
  } catch (error) {
    return refusal(error);
  }
  const size = environment.observationSize;
  if (step instanceof Uint8Array) return { type: 'observations', observations: encodeRows(step, size, encoding) };
  if ('type' in step) return step;
  const finals = new Uint8Array(step.finalObservations.length);
  return {
    type: 'state',
    observations: encodeRows(step.observations, size, encoding),
    masks: encodeRows(step.masks, environment.actions.length, encoding),
    games: Array.from(step.games),
    seats: Array.from(step.seats),
    rewards: environment.settings.allSeats
      ? encodeRows(step.rewards, environment.learners, 'lists')
      : Array.from(step.rewards),
    terminated: Array.from(step.terminated),
    truncated: Array.from(step.truncated),
    forfeited: Array.from(step.forfeited),
    final_observations: encodeRows(finals.subarray(0, copyFinalRows(step, size, finals)), size, encoding),
  };
}
