/** Holds a certificate's assumptions to its own steps, and to what is known of the built-in strategies that it names. */
import { quote } from '../../base/text.js';
import type { Certificate, SeatAssumptions } from '../../engine/certificate.js';
import type { Game, Step } from '../../engine/game.js';
import { whyCannotPlay } from '../../games/strategy-fit.js';
import { builtInNames, loadBuiltIn } from '../../plugins/strategy.js';
import { positionKey, readPosition, seatKey } from '../../rules/state/position.js';
import { hasSeat } from '../../rules/state/seat-set.js';
import type { State } from '../../rules/state/state.js';
import { FalseClaim } from './claim.js';
import type { AnswerListener } from './step-responder.js';

function isBuiltIn({ strategy, module }: SeatAssumptions): boolean {
  return module !== true && builtInNames().includes(strategy);
}

/** Assumptions are taken on trust, unless the certificate's own steps belie them. */
export function checkAssumptions({ assumptions, players, way_in, lap }: Certificate): void {
  if (assumptions.length !== players || assumptions.some(({ seat }, i) => seat !== i + 1)) {
    throw new FalseClaim('assumptions', `they should list seats 1 to ${players}, in order`);
  }
  for (const { seat, never_calls, never_calls_wrongly } of assumptions) {
    const calls = (step: Step): boolean => 'race' in step && typeof step.race[seat - 1] === 'number';
    const call = never_calls ? (way_in.find(calls) ?? lap.find(calls)) : undefined;
    if (call) throw new FalseClaim('assumptions', `seat ${seat} is said never to call, and calls in turn ${call.turn}`);
    const wrong = never_calls_wrongly ? lap.find((step) => 'wrong' in step && step.wrong === seat) : undefined;
    if (wrong) {
      throw new FalseClaim('assumptions', `seat ${seat} is said not to call wrongly, and does in turn ${wrong.turn}`);
    }
  }
}

/** All that an answer may depend on. A racer cannot see hidden cards, but a player who chooses may be one that cheats. */
function describeQuestion(state: State, assumed: SeatAssumptions): string {
  const { seat, strategy } = assumed;
  if (strategy === 'fixed' && isBuiltIn(assumed)) return `${seat} has just turned: ${hasSeat(state.movers, seat)}`;
  if (state.moveCount === 0) return `${seat} races ${state.matchRank} ${state.movers} ${seatKey(state, seat)}`;
  return `${seat} picks ${state.moves.subarray(0, state.moveCount)} in ${positionKey(state)}`;
}

/** Refuses a certificate in which a player that is said to be pure answers one question in two ways. */
export function createPurityCheck(assumptions: readonly SeatAssumptions[]): AnswerListener {
  const known = new Map<string, { answer: unknown; turn: number }>();
  return (state, seat, answer) => {
    const { turn } = state;
    // A blind call depends on the position before the turn, which the race no longer shows.
    const { pure, guesses } = assumptions[seat - 1];
    if (!pure || (guesses !== undefined && answer === 0)) return;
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

function isStillIn({ players, rules, position }: Certificate, game: Game, seat: number): boolean {
  const state = game.createState(players, rules);
  readPosition(state, position);
  return state.seats[seat - 1].isIn;
}

/** Completes the sentence "the built-in ...". A certificate has no parameters, so any trait that some give is allowed. */
async function findObjection(certificate: Certificate, game: Game, assumed: SeatAssumptions): Promise<string | null> {
  const strategy = await loadBuiltIn(assumed.strategy);
  if (whyCannotPlay(strategy, game) !== null) return `cannot play ${game.name}`;
  if (assumed.pure && !strategy.pure) return 'is not pure';
  if (assumed.never_calls && !strategy.neverCalls) return 'has no way to promise that it never calls';
  const wrong = certificate.way_in.find((step) => 'wrong' in step && step.wrong === assumed.seat);
  // A program may do anything. The other built-ins have the same chance of a wrong call in every look.
  if (wrong === undefined || strategy.name === 'exec') return null;
  if (strategy.pure === true) return `never calls wrongly, as it is said to in turn ${wrong.turn}`;
  const isSaidToStop = assumed.never_calls_wrongly && isStillIn(certificate, game, assumed.seat);
  return isSaidToStop ? `would go on calling wrongly, as it did in turn ${wrong.turn}` : null;
}

/** For a certificate whose other claims are true. */
export async function checkBuiltIns(certificate: Certificate, game: Game): Promise<void> {
  for (const assumed of certificate.assumptions.filter(isBuiltIn)) {
    const objection = await findObjection(certificate, game, assumed);
    if (objection === null) continue;
    throw new FalseClaim(
      'assumptions',
      `seat ${assumed.seat} is the built-in ${quote(assumed.strategy)}, which ${objection}`,
    );
  }
}
