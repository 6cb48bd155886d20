/** Tries a rules file under random play, in this thread. */

import { createContext, Script } from 'node:vm';
import { codeOf, InputError } from '../base/errors.js';
import { resolveOptions, type Values } from '../base/options.js';
import { replaceProperty, startSpying, trueTime } from '../base/spies.js';
import { plural } from '../base/text.js';
import { seedKey } from '../random/keys.js';
import { Random } from '../random/random.js';
import { RulesError, refuseOutsideChance, unrepeatable } from '../rules/errors.js';
import { whileListsAreStrict } from '../rules/known-names.js';
import { checkPackSuffices, settleAutoOptions } from '../rules/pack.js';
import { parseRules } from '../rules/parse.js';
import { positionKey, readPosition } from '../rules/state/position.js';
import { RandomResponder } from '../rules/state/random-responder.js';
import { State } from '../rules/state/state.js';
import type { Snapshot } from '../rules/state/turn-log.js';
import type { Game, Position } from './game.js';

/** Makes a call that reaches a rules file, in a way that lets a watchdog time it. */
export type Guard = <Result>(call: () => Result) => Result;

export const UNGUARDED: Guard = (call) => call();

export interface RulesCheckOptions {
  /** The game's default number, unless given. */
  readonly players?: number;
  /** Rule options, as `--rule` sets them. */
  readonly rules?: Readonly<Record<string, unknown>>;
  /** 100 by default. */
  readonly games?: number;
  /** The turns after which a game is left unfinished; 2,000 by default. */
  readonly maxTurns?: number;
  readonly seed?: string | number;
  /** The seconds after which one game is taken never to return; 10 by default. */
  readonly timeout?: number;
}

export interface RulesCheck {
  readonly games: number;
  readonly turns: number;
  /** How many games ended for each declared reason. */
  readonly endings: Readonly<Record<string, number>>;
  readonly unfinished: number;
}

/** Also consults `wins` at each choice, so that the turn is held to it. */
class CheckingResponder extends RandomResponder {
  override choose(state: State): number {
    const move = super.choose(state);
    if (state.definition.wins === undefined) return move;
    const before = positionKey(state);
    state.wins(move);
    if (positionKey(state) === before) return move;
    throw new RulesError('change the table in "wins", which may only look at it', null, true);
  }
}

/** Nobody calls wrongly, so a game can fall into a trap and stay there. */
class FlawlessResponder extends RandomResponder {
  override look(): number {
    return 0;
  }
}

/** Nobody calls at all. */
class SilentResponder extends FlawlessResponder {
  override race({ times }: State): void {
    times.fill(Infinity);
  }
}

/** How one game is played: up to `maxTurns`, in stretches of `stride` turns, each of which is then played again. */
interface GamePlan {
  readonly maxTurns: number;
  readonly stride?: number;
  readonly responder?: typeof RandomResponder;
  /** Where play starts, if not at the deal. */
  readonly position?: Position;
  /** The `trueTime()` after which no further stretch is begun. */
  readonly deadline?: number;
}

function countCards({ piles }: State): number {
  return piles.reduce((sum, { size }) => sum + size, 0);
}

class RandomGames {
  /** Turns are played on one state and again on another, so that nothing left behind on either goes unnoticed. */
  readonly state: State;
  private readonly twin: State;
  private readonly random = new Random();
  private readonly key;
  /** How many cards the present game has, which no turn may change. */
  private cards = 0;

  constructor(
    state: State,
    seed: string,
    private readonly guard = UNGUARDED,
  ) {
    this.state = state;
    this.twin = state.createBlank();
    this.key = seedKey(seed);
  }

  play(index: number, { maxTurns, stride = 1, responder = CheckingResponder, position, deadline }: GamePlan): void {
    const { state, twin } = this;
    state.responder = twin.responder = new responder(this.random);
    const dealt = this.deal(state, index);
    if (position !== undefined) readPosition(state, position);
    this.cards = position === undefined ? state.pack.length : countCards(state);
    const stretches: { start: Snapshot; result: string }[] = [];
    while (!state.isOver && state.turn < maxTurns && !(deadline && trueTime() > deadline)) {
      stretches.push({ start: state.save(), result: this.playStretch(state, index, stride) });
    }
    // Backwards, so that whatever the rules remember from the turn before is wrong.
    for (let i = stretches.length - 1; i >= 0; i--) {
      twin.restore(stretches[i].start);
      if (this.repeatStretch(index, stride) !== stretches[i].result) throw unrepeatable();
    }
    if (this.deal(twin, index) !== dealt) throw unrepeatable();
  }

  private deal(state: State, index: number): string {
    this.random.rekey(this.key, index, 0);
    state.dealer.dealShuffled(this.random);
    this.guard(() => state.start());
    return positionKey(state);
  }

  /** Null if the turns now fail, as they did not the first time. */
  private repeatStretch(index: number, turns: number): string | null {
    try {
      return this.playStretch(this.twin, index, turns);
    } catch (error) {
      if (error instanceof RulesError) return null;
      throw error;
    }
  }

  /** Returns all that came of the turns. */
  private playStretch(state: State, index: number, turns: number): string {
    this.random.rekey(this.key, index * 2 ** 30 + state.turn, 1);
    const { counted } = state;
    const playTurn = (): boolean => state.playTurn();
    let goesOn = true;
    for (let left = turns; goesOn && left > 0; left--) goesOn = this.guard(playTurn);
    const cards = countCards(state);
    if (cards !== this.cards) {
      throw new RulesError(`${cards < this.cards ? 'lose' : 'double'} a card in turn ${state.turn}`, null, true);
    }
    const seats = state.table.players.map(({ seat }) => seat);
    if (seats.join() !== state.seats.flatMap(({ seat, isIn }) => (isIn ? [seat] : [])).join()) {
      throw new RulesError('change the list table.players; change a copy of it', null, true);
    }
    const outcome = goesOn ? positionKey(state) : `${state.ending} ${state.winners} ${state.turn}`;
    return `${outcome} ${state.counted - counted} ${this.random.int32()}`;
  }
}

/** Does `work` with the guards that a worker thread has, in a thread that has none. `limit` stops a step that never returns. */
function withGuards(seconds: number, work: (limit: (step: () => void) => void) => void): void {
  const exit = (): never => {
    throw new RulesError('called process.exit; end a game with table.end', undefined, true);
  };
  // Only a script's timeout can stop a loop in this thread. `breakOnSigint` would take Ctrl-C from the whole process.
  const [script, context] = [new Script('step()'), createContext()];
  const timeout = Math.min(Math.ceil(seconds * 1000), 2 ** 31);
  const undoings = [startSpying({ onUse: refuseOutsideChance }), replaceProperty(process, 'exit', { value: exit })];
  try {
    whileListsAreStrict(() => work((step) => script.runInContext(Object.assign(context, { step }), { timeout })));
  } finally {
    for (const undo of undoings) undo();
  }
}

/**
 * Plays random games of a rules file's default export, and each of their turns twice. Throws an `InputError` if it is
 * malformed, and a `RulesError` if it throws, moves a card that is not there, never returns, draws its own random
 * numbers or keeps state outside the kit.
 */
export function checkRules(exported: unknown, given: RulesCheckOptions = {}): RulesCheck {
  const rules = parseRules(exported, 'the rules');
  const { players = rules.players.default, games = 100, maxTurns = 2000, seed = 0, timeout = 10 } = given;
  const { min, max } = rules.players;
  if (!(Number.isInteger(players) && players >= min && players <= max)) {
    throw new InputError(`these rules are for ${min} to ${max} players, not ${players}`);
  }
  const typed = resolveOptions(rules.options ?? {}, Object.entries(given.rules ?? {}), 'rule');
  const options = settleAutoOptions(rules, typed, players);
  const endings = Object.fromEntries(Object.keys(rules.endings).map((reason) => [reason, 0]));
  const check = { games, turns: 0, endings, unfinished: 0 };
  let trial: RandomGames | undefined;
  const play = (index: number): void => {
    if (trial === undefined) checkPackSuffices(rules, options, players);
    trial ??= new RandomGames(new State(rules, options, players), String(seed));
    trial.play(index, { maxTurns });
    const { state } = trial;
    check.turns += state.turn;
    if (!state.isOver) check.unfinished++;
    else endings[state.reasons[state.ending]]++;
  };
  withGuards(timeout, (limit) => {
    for (let index = 0; index < games; index++) {
      try {
        limit(() => play(index));
      } catch (error) {
        if (error instanceof RulesError) throw error.inGame(index);
        if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
        const what = `did not return from turn ${trial?.state.turn ?? 0} within ${plural(timeout, 'second')}`;
        throw new RulesError(`${what}; look for a loop that never ends`, null).inGame(index);
      }
    }
  });
  return check;
}

const PROBE = { turns: 4000, turnsInGame: 500 };
/** The search ends after so many games, or so many turns in all. A game also stops after so many milliseconds. */
const LONG_PROBE = { games: 100, turns: 2_000_000, turnsInGame: 1_000_000, stride: 500, milliseconds: 1000 };

export interface FaultSearch {
  /** About how many turns of short games to play. */
  readonly turns?: number;
  /** Also plays very long games, for work that has no real games to play on. The first starts from `position`. */
  readonly long?: { readonly position?: Position };
}

/**
 * Looks, in random play, for a fault that would spoil results in silence, and throws it as a `RulesError`. A turn that
 * throws anything else is left to the real games, which can be replayed.
 */
export function searchForHiddenFault(
  game: Game,
  players: number,
  options: Values,
  { turns = PROBE.turns, long }: FaultSearch,
  guard: Guard,
): void {
  const state = guard(() => game.createState(players, options));
  const trial = new RandomGames(state, 'probe', guard);
  /** Returns how many turns were played. */
  const play = (index: number, plan: GamePlan): number => {
    try {
      whileListsAreStrict(() => trial.play(index, plan));
    } catch (error) {
      if (error instanceof RulesError && error.isSilent) throw error;
    }
    return state.turn;
  };
  let played = 0;
  // A game counts for a few turns, however short it is.
  for (let index = 0; played < turns; index++)
    played += 10 + play(index, { maxTurns: Math.min(turns, PROBE.turnsInGame) });
  const { games, turnsInGame: maxTurns, stride, milliseconds } = LONG_PROBE;
  for (let index = 0; long !== undefined && index < games && played < LONG_PROBE.turns; index++) {
    const responder = index === 1 ? SilentResponder : FlawlessResponder;
    const position = index === 0 ? long.position : undefined;
    const length = play(index, { maxTurns, stride, responder, position, deadline: trueTime() + milliseconds });
    // A game that was still going after a whole stretch counts in full, even if the deadline cut it short.
    played += !state.isOver && length % stride === 0 ? Math.max(length, maxTurns) : length;
  }
}
