/** Tries a rules file under random play, in this thread. */

import { InputError, InterruptedError } from '../base/errors.js';
import { resolveOptions, type Values } from '../base/options.js';
import { keyOf } from '../random/keys.js';
import { Random } from '../random/random.js';
import type { Rules } from './definition.js';
import { RulesError, unrepeatable } from './errors.js';
import type { Game } from './game.js';
import { guardCall, RulesTimeout } from './guard.js';
import { checkPackSuffices, settleAutoOptions } from './pack.js';
import { parseRules } from './parse.js';
import { CardDealer } from './state/deal.js';
import { decode, snapshot } from './state/position.js';
import { RandomScript } from './state/random-script.js';
import { GOING_ON, State } from './state/state.js';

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
class CheckingScript extends RandomScript {
  override choose(state: State): number {
    const move = super.choose(state);
    state.wins(move);
    return move;
  }
}

class RandomGames {
  /** Turns are played on one state and again on another, so that nothing left behind on either goes unnoticed. */
  readonly state: State;
  private readonly twin: State;
  private readonly random = new Random();
  private readonly key;

  constructor(rules: Rules, options: Values, players: number, seed: string) {
    this.state = new State(rules, options, players);
    this.twin = new State(rules, options, players);
    this.state.script = this.twin.script = new CheckingScript(this.random);
    this.key = keyOf(seed);
  }

  play(index: number, maxTurns: number): void {
    const { state, twin } = this;
    const positions = [this.deal(state, index)];
    const results: string[] = [];
    while (state.ending === GOING_ON && state.turn < maxTurns) {
      results.push(this.playTurn(state, index));
      if (state.ending === GOING_ON) positions.push(snapshot(state));
    }
    // Backwards, so that whatever the rules remember from the turn before is wrong.
    for (let turn = results.length - 1; turn >= 0; turn--) {
      decode(twin, positions[turn]);
      twin.turn = turn;
      if (this.repeatTurn(index) !== results[turn]) throw unrepeatable();
    }
    if (this.deal(twin, index).join() !== positions[0].join()) throw unrepeatable();
  }

  private deal(state: State, index: number): Int32Array {
    this.random.rekey(this.key, index, 0);
    new CardDealer(state).dealShuffled(this.random);
    state.start();
    return snapshot(state);
  }

  /** Null if the turn now fails, as it did not the first time. */
  private repeatTurn(index: number): string | null {
    try {
      return this.playTurn(this.twin, index);
    } catch (error) {
      if (error instanceof RulesError) return null;
      throw error;
    }
  }

  /** Returns all that came of the turn. */
  private playTurn(state: State, index: number): string {
    this.random.rekey(this.key, index * 2 ** 30 + state.turn, 1);
    const { counted } = state;
    const goesOn = state.playTurn();
    const cards = state.piles.reduce((sum, { size }) => sum + size, 0);
    if (cards !== state.pack.length) {
      throw new RulesError(`${cards < state.pack.length ? 'lose' : 'double'} a card in turn ${state.turn}`, null, true);
    }
    const seats = state.table.players.map(({ seat }) => seat);
    if (seats.join() !== state.seats.flatMap(({ seat, isIn }) => (isIn ? [seat] : [])).join()) {
      throw new RulesError('change the list table.players; change a copy of it', null, true);
    }
    const outcome = goesOn ? snapshot(state).join() : `${state.ending} ${state.winner}`;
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
      guardCall(() => {
        if (trial === undefined) checkPackSuffices(rules, options, players);
        trial ??= new RandomGames(rules, options, players, String(seed));
        trial.play(index, maxTurns);
        const { state } = trial;
        check.turns += state.turn;
        if (state.ending === GOING_ON) check.unfinished++;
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

/**
 * Looks, in about `turns` turns of random play, for a fault that would spoil results in silence. A turn that throws or
 * never returns is left to the real games, which can be replayed.
 */
export function findHiddenFault(game: Game, players: number, options: Values, turns = PROBE.turns): HiddenFault | null {
  let trial: RandomGames | undefined;
  let { seconds } = PROBE;
  for (let index = 0, played = 0; played < turns; index++) {
    const cpu = process.cpuUsage();
    try {
      guardCall(() => {
        trial ??= new RandomGames(game.createModel(players, options).state.rules, options, players, 'probe');
        trial.play(index, Math.min(turns, PROBE.turnsInGame));
      }, seconds);
    } catch (error) {
      if (error instanceof RulesError && error.isSilent) return { what: error.what, details: error.details };
      if (error instanceof InterruptedError) throw error;
      if (error instanceof RulesTimeout) {
        // On a busy machine the time may have gone to other programs, which must not end the probe.
        if (process.cpuUsage(cpu).user > 1e6 || seconds >= PROBE.maxSeconds) return null;
        seconds *= 2;
        trial = undefined;
        continue;
      }
      if (trial === undefined) return null;
    }
    // A game counts for a few turns, however short it is.
    played += 10 + (trial?.state.turn ?? 0);
  }
  return null;
}
