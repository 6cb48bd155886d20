/** Tries a rules file under random play, in this thread. */

import { InputError } from '../base/errors.js';
import { resolveOptions, type Values } from '../base/options.js';
import { seedKey } from '../random/keys.js';
import { Random } from '../random/random.js';
import { RulesError, unrepeatable } from '../rules/errors.js';
import { whileListsAreStrict } from '../rules/known-names.js';
import { checkPackSuffices, settleAutoOptions } from '../rules/pack.js';
import { parseRules } from '../rules/parse.js';
import { positionKey, readPosition } from '../rules/state/position.js';
import { RandomResponder } from '../rules/state/random-responder.js';
import { State } from '../rules/state/state.js';
import type { Snapshot } from '../rules/state/turn-log.js';
import type { Game, Position } from './game.js';
import { guardCall, RulesTimeout } from './guard.js';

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
  /** The `performance.now()` after which no further stretch is begun. */
  readonly deadline?: number;
}

function countCards({ piles }: State): number {
  return piles.reduce((sum, { size }) => sum + size, 0);
}

function guardTrial(call: () => void, seconds: number): void {
  whileListsAreStrict(() => guardCall(call, seconds));
}

class RandomGames {
  /** Turns are played on one state and again on another, so that nothing left behind on either goes unnoticed. */
  readonly state: State;
  private readonly twin: State;
  private readonly random = new Random();
  private readonly key;
  /** How many cards the present game has, which no turn may change. */
  private cards = 0;

  constructor(state: State, seed: string) {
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
    while (!state.isOver && state.turn < maxTurns && !(deadline && performance.now() > deadline)) {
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
    state.start();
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
    let goesOn = true;
    for (let left = turns; goesOn && left > 0; left--) goesOn = state.playTurn();
    const cards = countCards(state);
    if (cards !== this.cards) {
      throw new RulesError(`${cards < this.cards ? 'lose' : 'double'} a card in turn ${state.turn}`, null, true);
    }
    const seats = state.table.players.map(({ seat }) => seat);
    if (seats.join() !== state.seats.flatMap(({ seat, isIn }) => (isIn ? [seat] : [])).join()) {
      throw new RulesError('change the list table.players; change a copy of it', null, true);
    }
    const outcome = goesOn ? positionKey(state) : `${state.ending} ${state.winner} ${state.turn}`;
    return `${outcome} ${state.counted - counted} ${this.random.int32()}`;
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
  for (let index = 0; index < games; index++) {
    try {
      guardTrial(() => {
        if (trial === undefined) checkPackSuffices(rules, options, players);
        trial ??= new RandomGames(new State(rules, options, players), String(seed));
        trial.play(index, { maxTurns });
        const { state } = trial;
        check.turns += state.turn;
        if (!state.isOver) check.unfinished++;
        else endings[state.reasons[state.ending]]++;
      }, timeout);
    } catch (error) {
      if (!(error instanceof RulesTimeout)) throw error instanceof RulesError ? error.inGame(index) : error;
      const what = error.what.replace('return', `return from turn ${trial?.state.turn ?? 0}`);
      throw new RulesError(what, null).inGame(index);
    }
  }
  return check;
}

export type HiddenFault = Pick<RulesError, 'what' | 'details'>;

const PROBE = { turns: 4000, turnsInGame: 500, seconds: 3, maxSeconds: 24 };
/** The search ends after so many games, or so many turns in all. A game also stops after so many milliseconds. */
const LONG_PROBE = { games: 100, turns: 2_000_000, turnsInGame: 1_000_000, stride: 500, milliseconds: 1000 };

export interface FaultSearch {
  /** About how many turns of short games to play. */
  readonly turns?: number;
  /** Also plays very long games, for work that has no real games to play on. The first starts from `position`. */
  readonly long?: { readonly position?: Position };
}

/**
 * Looks, in random play, for a fault that would spoil results in silence. A turn that throws or never returns is left to
 * the real games, which can be replayed.
 */
export function findHiddenFault(
  game: Game,
  players: number,
  options: Values,
  search: FaultSearch = {},
): HiddenFault | null {
  const { turns = PROBE.turns, long } = search;
  let trial: RandomGames | undefined;
  let { seconds } = PROBE;
  /** Returns how many turns were played, or Infinity if the search cannot go on. */
  const play = (index: number, plan: GamePlan): number => {
    const cpu = process.cpuUsage();
    try {
      guardTrial(() => {
        trial ??= new RandomGames(game.createState(players, options), 'probe');
        trial.play(index, plan);
      }, seconds);
    } catch (error) {
      if (error instanceof RulesError && error.isSilent) throw error;
      if (!(error instanceof RulesTimeout)) return trial?.state.turn ?? Infinity;
      // On a busy machine the time may have gone to other programs, which must not end the probe.
      if (process.cpuUsage(cpu).user > 1e6 || seconds >= PROBE.maxSeconds) return Infinity;
      seconds *= 2;
      trial = undefined;
    }
    return trial?.state.turn ?? 0;
  };
  try {
    let played = 0;
    // A game counts for a few turns, however short it is.
    for (let index = 0; played < turns; index++)
      played += 10 + play(index, { maxTurns: Math.min(turns, PROBE.turnsInGame) });
    const { games, turnsInGame: maxTurns, stride, milliseconds } = LONG_PROBE;
    for (let index = 0; long !== undefined && index < games && played < LONG_PROBE.turns; index++) {
      const responder = index === 1 ? SilentResponder : FlawlessResponder;
      const position = index === 0 ? long.position : undefined;
      const deadline = performance.now() + milliseconds;
      const length = play(index, { maxTurns, stride, responder, position, deadline });
      // A game that was still going after a whole stretch counts in full, even if the deadline cut it short.
      const wasStillGoing = trial?.state.isOver === false && length % stride === 0;
      played += wasStillGoing ? Math.max(length, maxTurns) : length;
    }
    return null;
  } catch (error) {
    // `play` lets only a silent fault of the rules through.
    const { what, details } = error as RulesError;
    return { what, details };
  }
}
