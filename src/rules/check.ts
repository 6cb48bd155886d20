/** Tries a rules file under random play, in this thread. */
import { runInNewContext } from 'node:vm';
import { codeOf, InputError } from '../base/errors.js';
import { resolveOptions, type Values } from '../base/options.js';
import { plural } from '../base/text.js';
import { keyOf } from '../random/keys.js';
import { Random } from '../random/random.js';
import type { Rules } from './definition.js';
import { RulesError, unrepeatable } from './errors.js';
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

/** Runs `play` with the usual sources of chance and time made to throw. */
function withoutOutsideChance(play: () => void): void {
  const sources = [
    [Math, 'random', 'draw their own random numbers, from Math.random; take chance from shuffles'],
    [globalThis.crypto, 'getRandomValues', 'draw their own random numbers, from crypto; take chance from shuffles'],
    [Date, 'now', 'read the clock; they may depend on nothing but the table'],
  ] as unknown as [Record<string, unknown>, string, string][];
  const originals = sources.map(([owner, name]) => owner[name]);
  for (const [owner, name, what] of sources) {
    owner[name] = () => {
      throw new RulesError(what);
    };
  }
  try {
    play();
  } finally {
    for (const [i, [owner, name]] of sources.entries()) owner[name] = originals[i];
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
      if (this.playTurn(twin, index) !== results[turn]) throw unrepeatable();
    }
    if (this.deal(twin, index).join() !== positions[0].join()) throw unrepeatable();
  }

  private deal(state: State, index: number): Int32Array {
    this.random.rekey(this.key, index, 0);
    new CardDealer(state).dealShuffled(this.random);
    state.start();
    return snapshot(state);
  }

  /** Returns all that came of the turn. */
  private playTurn(state: State, index: number): string {
    this.random.rekey(this.key, index * 2 ** 30 + state.turn, 1);
    const { counted } = state;
    const goesOn = state.playTurn();
    const cards = state.piles.reduce((sum, { size }) => sum + size, 0);
    if (cards !== state.pack.length) {
      throw new RulesError(`${cards < state.pack.length ? 'lose' : 'double'} a card in turn ${state.turn}`, null);
    }
    const seats = state.table.players.map(({ seat }) => seat);
    if (seats.join() !== state.seats.flatMap(({ seat, isIn }) => (isIn ? [seat] : [])).join()) {
      throw new RulesError('change the list table.players; change a copy of it', null);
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
  const context = { play(): void {} };
  for (let index = 0; index < games; index++) {
    context.play = () => {
      if (trial === undefined) checkPackSuffices(rules, options, players);
      trial ??= new RandomGames(rules, options, players, String(seed));
      trial.play(index, maxTurns);
      const { state } = trial;
      check.turns += state.turn;
      if (state.ending === GOING_ON) check.unfinished++;
      else endings[state.reasons[state.ending]]++;
    };
    try {
      // Only a script's timeout can stop a loop in this thread.
      withoutOutsideChance(() => runInNewContext('play()', context, { timeout: Math.ceil(timeout * 1000) }));
    } catch (error) {
      if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT')
        throw error instanceof RulesError ? error.inGame(index) : error;
      const what = `did not return from turn ${trial?.state.turn ?? 0} within ${plural(timeout, 'second')}; look for a loop that never ends`;
      throw new RulesError(what, null).inGame(index);
    }
  }
  return check;
}
