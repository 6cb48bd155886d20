import type { SeatAssumptions } from '../../engine/certificate.js';
import { snapshot } from '../../rules/state/position.js';
import { hasSeat } from '../../rules/state/seat-set.js';
import type { State } from '../../rules/state/state.js';
import type { AnswerListener } from '../step-script.js';
import { isBuiltIn } from './built-ins.js';
import { FalseClaim } from './claim.js';

/** All that an answer may depend on. A racer cannot see hidden cards, but a player who chooses may be one that cheats. */
function describeQuestion(state: State, assumed: SeatAssumptions): string {
  const { seat, strategy } = assumed;
  if (strategy === 'fixed' && isBuiltIn(assumed)) return `${seat} has just turned: ${hasSeat(state.movers, seat)}`;
  if (state.moveCount === 0) return `${seat} races ${state.matchRank} ${state.movers} ${snapshot(state, seat)}`;
  return `${seat} picks ${state.moves.subarray(0, state.moveCount)} in ${snapshot(state)}`;
}

/** Refuses a certificate in which a player that is said to be pure answers one question in two ways. */
export function createPurityCheck(assumptions: readonly SeatAssumptions[]): AnswerListener {
  const known = new Map<string, { answer: unknown; turn: number }>();
  return (state, seat, answer, turn) => {
    if (!assumptions[seat - 1].pure) return;
    const question = describeQuestion(state, assumptions[seat - 1]);
    const first = known.get(question) ?? { answer, turn };
    known.set(question, first);
    if (first.answer === answer) return;
    const turns = first.turn === turn ? `twice in turn ${turn}` : `in turns ${first.turn} and ${turn}`;
    throw new FalseClaim(
      'assumptions',
      `seat ${seat} is said to be pure, but answers equal positions differently ${turns}`,
    );
  };
}
