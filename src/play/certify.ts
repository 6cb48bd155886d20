/** Writes down why one game never ends, by playing it again on the engine. */

import { CERTIFICATE_FORMAT, type Certificate } from '../engine/certificate.js';
import { Engine } from '../engine/engine.js';
import type { Deal, Position, Step } from '../engine/game.js';
import type { Trap } from '../engine/prover.js';
import { CLOSED_CLASS, CYCLE } from '../engine/prover.js';
import { builtInNames } from '../plugins/strategy.js';
import { unrepeatable } from '../rules/errors.js';
import { encode, MAX_WORDS, writePosition } from '../rules/state/position.js';
import { Landmark } from '../rules/state/repeats.js';
import type { State } from '../rules/state/state.js';
import { strategiesOf } from './entrant.js';
import type { Match } from './match.js';

const WORDS = new Int32Array(MAX_WORDS);

/** 53 bits of the position. They only suggest where a loop begins; the positions themselves then confirm it. */
function hashPosition(state: State): number {
  const length = encode(state, WORDS);
  let [a, b] = [length, length];
  for (let i = 0; i < length; i++) {
    a = Math.imul(a ^ (a >>> 15) ^ WORDS[i], 0x2c1b3c6d);
    b = Math.imul(b ^ (b >>> 13), 0x297a2d39) + WORDS[i] + 1;
  }
  return (a >>> 0) * 2 ** 21 + (b >>> 11);
}

/** Plays on until the position is back, and returns how many turns that took. No lap is longer than `maxTurns`. */
function playLap(engine: Engine, maxTurns: number): number {
  const start = new Landmark(engine.state).set();
  for (let turns = 1; turns <= maxTurns && engine.playTurn(); turns++) if (start.isBack()) return turns;
  throw unrepeatable(
    'keep state outside the kit, unless a player that declares itself pure is not, for a game did not repeat its cycle',
  );
}

/** For a game that has stopped on a cycle: plays it again, and stops at the first position of the loop. */
function goToLoop(engine: Engine, index: number, hashes: readonly number[]): void {
  const stopped = engine.state.turn;
  const lap = playLap(engine, stopped);
  let turnsIn = stopped;
  while (turnsIn > 0 && hashes[turnsIn - 1] === hashes[turnsIn - 1 + lap]) turnsIn--;
  engine.begin(index);
  while (engine.state.turn < turnsIn) engine.playTurn();
}

const TAKES = new Set(['take']);

/** The last turn in which a race is won, or 0. A kernel finds it in less time than trying the proofs after each race takes. */
function findLastTake(match: Match, index: number): number {
  const { kernel } = match;
  if (kernel instanceof Engine) return 0;
  let last = 0;
  kernel.listener = {
    eventTypes: TAKES,
    dealt() {},
    turnEnded() {},
    event({ type, turn }) {
      if (TAKES.has(type)) last = turn;
    },
  };
  try {
    match.playOnKernel(index);
  } finally {
    kernel.listener = null;
  }
  return last;
}

interface PlayedProof extends Omit<Trap, 'loopTurns'> {
  readonly deal: Deal;
  readonly steps: readonly Step[];
  /** The moment from which the game cannot end. */
  readonly entry: { readonly turn: number; readonly counted: number; readonly position: Position };
  readonly lapTurns: bigint | null;
  readonly lapCount: number | null;
}

/** Plays game `index` as far as its proof needs. For a cycle that is one lap past the first position on it. */
function playProof(match: Match, index: number, reason: string): PlayedProof {
  const { engine } = match;
  const { state } = engine;
  const hashes: number[] = [];
  const noteTurn = (): void => {
    if (reason === CYCLE) hashes[state.turn] = hashPosition(state);
  };
  let deal: Deal = [];
  let steps: Step[] = [];
  const knownCallTurn = reason === CYCLE ? 0 : findLastTake(match, index);
  engine.listener = {
    dealt(cards) {
      [deal, steps] = [cards, []];
      noteTurn();
    },
    step: (step) => steps.push(step),
    turnEnded: noteTurn,
    knownCallTurn,
  };
  try {
    engine.playGame(index);
    const { loopTurns, ...seats } = engine.prover.describeTrap();
    if (reason === CYCLE) goToLoop(engine, index, hashes);
    const entry = { turn: state.turn, counted: state.counted, position: writePosition(state) };
    const lapTurns = reason === CYCLE ? BigInt(playLap(engine, hashes.length)) : loopTurns;
    const lapCount = reason === CYCLE ? state.counted - entry.counted : null;
    return { deal, steps, entry, lapTurns, lapCount, ...seats };
  } finally {
    engine.listener = null;
  }
}

/** The certificate of game `index`, which is endless for the given reason. */
export function certify(match: Match, index: number, reason: string): Certificate {
  const { game, table, engine } = match;
  const { deal, steps, entry, lapTurns, lapCount, neverCallWrongly, guesses } = playProof(match, index, reason);
  const shares = engine.unequalShares;
  return {
    ...CERTIFICATE_FORMAT,
    game: game.name,
    index,
    players: table.players,
    rules: table.rules,
    deal_source: table.deal === null ? 'shuffled' : 'given',
    deal: game.formatDeal(deal),
    ...(shares && { shares }),
    assumptions: Array.from({ length: table.players }, (_, i) => {
      const seat = i + 1;
      const entrant = table.entrants[match.entrantAt(seat, index) - 1];
      const { module, traits } = entrant;
      const strategy = strategiesOf(entrant)
        .map((part) => part.strategy)
        .join('+');
      const never_calls_wrongly = neverCallWrongly.includes(seat);
      const isNamesake = module !== null && builtInNames().includes(strategy);
      return {
        seat,
        strategy,
        ...(isNamesake && { module: true }),
        pure: traits.pure,
        never_calls: traits.neverCalls,
        never_calls_wrongly,
        ...(guesses[i] && { guesses: guesses[i] }),
      };
    }),
    reason,
    turns_in: entry.turn,
    way_in: steps.filter(({ turn }) => turn <= entry.turn),
    position: entry.position,
    loop_turns: lapTurns === null ? null : lapTurns > Number.MAX_SAFE_INTEGER ? String(lapTurns) : Number(lapTurns),
    lap: steps.filter(({ turn }) => turn > entry.turn),
    ...(reason === CLOSED_CLASS && { closed_class: engine.prover.describeClass() }),
    ...(game.counter && { [`${game.counter}_in`]: entry.counted, [`loop_${game.counter}`]: lapCount }),
  };
}
