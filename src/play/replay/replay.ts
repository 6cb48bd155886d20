/** Plays one game of a table in this thread, and reports it turn by turn. */

import type { Certificate } from '../../engine/certificate.js';
import { UNDECIDED } from '../../engine/engine.js';
import type { GameResult } from '../../plugins/observer.js';
import { listPiles } from '../../rules/state/position.js';
import { certify } from '../certify.js';
import { createFault, StrategyError } from '../fault.js';
import type { Match } from '../match.js';
import { playBatch } from '../play-batch.js';
import { tryProof } from '../probe/proof-trial.js';
import { unitSize } from '../table.js';
import type { ReplayEntry, ReplayScope } from './entries.js';
import { TurnRecorder } from './turn-recorder.js';

/** A lap can be astronomically long, so only this much of it is shown. */
const MAX_LAP_TURNS = 5000;

/** What a replay in a worker thread reports: an entry or an answer, or something that a strategy printed. */
export type ReplayMessage<Item> = { readonly item: Item } | { readonly output: string };

/** Plays game `index` for the engine's listener. Null if it is not decided within `lastTurn` turns. */
function playUpTo(match: Match, index: number, lastTurn: number): GameResult | null {
  const { engine } = match;
  engine.lastTurn = lastTurn;
  try {
    return engine.playGame(index) === UNDECIDED ? null : match.describeEngine(index);
  } finally {
    engine.lastTurn = Infinity;
  }
}

/**
 * The certificate of a game, if it is proved endless within `lastTurn` turns. A fault is left for the replay, which
 * shows the turns before it.
 */
export function findCertificate(match: Match, index: number, lastTurn: number): Certificate | null {
  try {
    if (lastTurn < Infinity) match.engine.listener = {};
    const result = playUpTo(match, index, lastTurn);
    return result?.outcome === 'endless' ? certify(match, index, result.reason) : null;
  } catch {
    match.seating.answered(0);
    return null;
  } finally {
    match.engine.listener = null;
  }
}

type Emit = (entry: ReplayEntry) => void;

function narrate(
  match: Match,
  index: number,
  certificate: Certificate | null,
  scope: ReplayScope,
  emit: Emit,
): GameResult | null {
  const { game, table } = match;
  const lapTurns = Number(certificate?.loop_turns ?? 0);
  const lastTurn = certificate === null ? Infinity : certificate.turns_in + Math.min(lapTurns, MAX_LAP_TURNS);
  const { engine } = match;
  const { state } = engine;
  const recorder = new TurnRecorder(game, state, scope);
  const markTrap = (turn: number): void => {
    if (turn !== certificate?.turns_in) return;
    emit({ type: 'trap', turn, position: certificate.position, loop_turns: certificate.loop_turns });
  };
  engine.listener = {
    dealt(deal) {
      emit({
        type: 'deal',
        deal: game.formatDeal(deal),
        entrants: table.entrants.map((_, i) => match.entrantAt(i + 1, index)),
        opening: listPiles(state).filter(({ kind, cards }) => kind === 'face-up' && cards.length > 0),
        card_names: state.kinds.map(({ name }) => name),
      });
      recorder.begin(1);
      markTrap(0);
    },
    event: (event) => recorder.addEvent(event),
    chose: (seat, legal, move) => recorder.addChoice(seat, legal, move),
    turnEnded(turn) {
      if (turn <= lastTurn && recorder.isShown) emit(recorder.toEntry(engine.cardsHeld()));
      markTrap(turn);
      recorder.begin(turn + 1);
    },
  };
  try {
    const result = playUpTo(match, index, scope.to);
    if (result === null) return null;
    while (certificate !== null && recorder.turn <= Math.min(lastTurn, scope.to)) engine.playTurn();
    engine.listener = null;
    if (certificate !== null) tryProof(match, index, certificate.reason);
    emit({
      type: 'end',
      result,
      counter: game.counter && certificate === null ? { [game.counter]: state.counted } : {},
      explanation: certificate && game.explain(certificate.reason),
      lap_cut_short: lapTurns > MAX_LAP_TURNS,
      meaning: game.meanings[result.reason] ?? null,
    });
    return result;
  } catch (error) {
    const fault = createFault(error, match.seating.currentCall);
    if (recorder.isShown && (scope.hands || !recorder.isEmpty)) emit(recorder.toEntry(null));
    throw new StrategyError(table, fault);
  } finally {
    engine.listener = null;
  }
}

/** Shows the observer the unit that holds the game, so that a fault of its own comes back too. */
function showObserver(match: Match, index: number): void {
  const { table } = match;
  const from = index - (index % unitSize(table));
  const result = playBatch(match, { table, from, to: from + unitSize(table), wants: {} });
  if ('fault' in result && result.fault.index === index) throw new StrategyError(table, result.fault);
}

/** Reports game `index`, given what `findCertificate` found. Null if it goes on after the last turn that is shown. */
export function streamReplay(
  match: Match,
  index: number,
  certificate: Certificate | null,
  scope: ReplayScope,
  emit: Emit,
): GameResult | null {
  const result = narrate(match, index, certificate, scope, emit);
  if (match.observer !== null && result !== null) showObserver(match, index);
  return result;
}
