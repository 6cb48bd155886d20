/** Holds a certificate's assumptions to what is known of the built-in strategies that it names. */
import { quote } from '../../base/text.js';
import type { Certificate, SeatAssumptions } from '../../engine/certificate.js';
import type { Game } from '../../engine/game.js';
import { whyCannotPlay } from '../../games/strategy-fit.js';
import { builtInNames, loadBuiltIn } from '../../plugins/strategy.js';
import { readPosition } from '../../rules/state/position.js';
import { FalseClaim } from './claim.js';

export function isBuiltIn({ strategy, module }: SeatAssumptions): boolean {
  return module !== true && builtInNames().includes(strategy);
}

function isStillIn({ players, rules, position }: Certificate, game: Game, seat: number): boolean {
  const { state } = game.createModel(players, rules);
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
