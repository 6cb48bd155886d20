/** Writes down why one game never ends, by playing it again under a watcher. */

import { CERTIFICATE_FORMAT, type Certificate } from '../engine/certificate.js';
import type { Deal, Engine, Position, Step } from '../engine/game.js';
import { builtInNames } from '../plugins/strategy.js';
import type { Match } from './match.js';

interface Snapshot {
  readonly position: Position;
  readonly count: number;
}

interface Recording {
  readonly deal: Deal;
  readonly steps: readonly Step[];
}

/** Plays a game with `atTurn` called after the deal, as turn 0, and after each turn. */
function record(
  match: Match,
  engine: Engine,
  index: number,
  atTurn: (turn: number) => void,
  knownCallTurn = 0,
): Recording {
  const recording = { deal: [] as Deal, steps: [] as Step[] };
  const { watcher } = engine;
  engine.watcher = {
    dealt(deal) {
      recording.deal = deal;
      atTurn(0);
    },
    step: (step) => recording.steps.push(step),
    turnEnded: atTurn,
    knownCallTurn,
  };
  try {
    match.play(index, engine);
  } finally {
    engine.watcher = watcher;
  }
  return recording;
}

const WORDS = new Int32Array(2048);

/** 53 bits of the position. They only suggest where a lap lies; the positions themselves then confirm it. */
function fingerprint(engine: Engine): number {
  const length = engine.encode(WORDS);
  let [a, b] = [length, length];
  for (let i = 0; i < length; i++) {
    a = Math.imul(a ^ (a >>> 15) ^ WORDS[i], 0x2c1b3c6d);
    b = Math.imul(b ^ (b >>> 13), 0x297a2d39) + WORDS[i] + 1;
  }
  return (a >>> 0) * 2 ** 21 + (b >>> 11);
}

/** Where a game that is known to cycle first reaches its loop, and how long one lap is. */
function locateCycle(match: Match, engine: Engine, index: number): { turnsIn: number; lapTurns: number } {
  const prints: number[] = [];
  record(match, engine, index, () => prints.push(fingerprint(engine)));
  const last = prints.length - 1;
  let turnsIn = prints.lastIndexOf(prints[last], last - 1);
  const lapTurns = last - turnsIn;
  while (turnsIn > 0 && prints[turnsIn - 1] === prints[turnsIn - 1 + lapTurns]) turnsIn--;
  return { turnsIn, lapTurns };
}

interface Proof extends Recording {
  readonly engine: Engine;
  readonly turnsIn: number;
  readonly entry: Snapshot;
  readonly lapTurns: bigint | null;
  readonly lapCount: number | null;
}

function takeSnapshot(engine: Engine): Snapshot {
  return { position: engine.position(), count: engine.count };
}

function proveCycle(match: Match, index: number): Proof {
  // A cycle is entered by the cap, and its lap is no longer than the cap.
  const engine = match.createEngine(2 * match.table.max_turns);
  const { turnsIn, lapTurns } = locateCycle(match, engine, index);
  const moments: Snapshot[] = [];
  const { deal, steps } = record(match, engine, index, (turn) => {
    if (turn === turnsIn || turn === turnsIn + lapTurns) moments.push(takeSnapshot(engine));
  });
  const [entry, back] = moments;
  if (JSON.stringify(entry?.position) !== JSON.stringify(back?.position ?? null)) {
    throw new Error(`game ${index} did not repeat its cycle, so a player that declares itself pure is not`);
  }
  const inProof = steps.filter(({ turn }) => turn <= turnsIn + lapTurns);
  return {
    engine,
    deal,
    steps: inProof,
    turnsIn,
    entry,
    lapTurns: BigInt(lapTurns),
    lapCount: back.count - entry.count,
  };
}

const TAKES = new Set(['take']);

/** The last turn in which a race is won, or 0. A kernel finds it in less time than trying the proofs after each race takes. */
function findLastTake(match: Match, index: number): number {
  const { game, kernel } = match;
  if (game.createKernel === undefined) return 0;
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

function proveTrap(match: Match, index: number): Proof {
  const { engine, table } = match;
  let turnsIn = 0;
  // At the cap an engine may look ahead, which leaves it in a later position.
  let atCap: Snapshot | undefined;
  const atTurn = (turn: number): void => {
    turnsIn = turn;
    atCap = turn === table.max_turns ? takeSnapshot(engine) : undefined;
  };
  const recording = record(match, engine, index, atTurn, findLastTake(match, index));
  const entry = atCap ?? takeSnapshot(engine);
  return { ...recording, engine, turnsIn, entry, lapTurns: engine.trap?.().loopTurns ?? null, lapCount: null };
}

/** The certificate of game `index`, which is endless for the given reason. */
export function certify(match: Match, index: number, reason: string): Certificate {
  const { game, table } = match;
  const proof = reason === 'cycle' ? proveCycle(match, index) : proveTrap(match, index);
  const { turnsIn, lapTurns, entry, steps } = proof;
  const harmless = proof.engine.trap?.().neverCallWrongly;
  const shares = proof.engine.unequalShares?.();
  return {
    ...CERTIFICATE_FORMAT,
    game: game.name,
    index,
    players: table.players,
    rules: table.rules,
    deal_source: table.deal === null ? 'shuffled' : 'given',
    deal: game.formatDeal(proof.deal),
    ...(shares && { shares }),
    assumptions: Array.from({ length: table.players }, (_, i) => {
      const seat = i + 1;
      const { strategy, module, traits } = table.entrants[match.entrantAt(seat, index) - 1];
      const never_calls_wrongly = harmless?.includes(seat) ?? true;
      const isNamesake = module !== null && builtInNames().includes(strategy);
      return {
        seat,
        strategy,
        ...(isNamesake && { module: true }),
        pure: traits.pure,
        never_calls: traits.neverCalls,
        never_calls_wrongly,
      };
    }),
    reason,
    turns_in: turnsIn,
    way_in: steps.filter(({ turn }) => turn <= turnsIn),
    position: entry.position,
    loop_turns: lapTurns === null ? null : lapTurns > Number.MAX_SAFE_INTEGER ? String(lapTurns) : Number(lapTurns),
    lap: steps.filter(({ turn }) => turn > turnsIn),
    ...(reason === 'closed-class' && { closed_class: proof.engine.closedClass?.() }),
    ...(game.counter && { [`${game.counter}_in`]: entry.count, [`loop_${game.counter}`]: proof.lapCount }),
  };
}
