/** Checks every claim of one certificate against a game's rules. docs/proofs.md lists the claims. */
import { isDeepStrictEqual } from 'node:util';
import { LIMITS } from '../../base/limits.js';
import { parseOption } from '../../base/options.js';
import { grouped, listOf, quote } from '../../base/text.js';
import type { Certificate } from '../../engine/certificate.js';
import type { Game } from '../../engine/game.js';
import { provesNoTransfer } from '../../engine/no-transfer.js';
import { CLOSED_CLASS, CYCLE, NO_TRANSFER } from '../../engine/prover.js';
import type { Proof, Theory } from '../../engine/theory.js';
import { writePosition } from '../../rules/state/position.js';
import { Landmark } from '../../rules/state/repeats.js';
import type { State } from '../../rules/state/state.js';
import { checkAssumptions, createPurityCheck } from './assumptions.js';
import { blaming, FalseClaim } from './claim.js';
import { checkClosedClass } from './closed-class.js';
import { type AnswerListener, StepResponder, sameCards } from './step-responder.js';
import { Walk } from './walk.js';

/** A certificate's game as it is played from the steps. */
interface Trial {
  readonly state: State;
  readonly theory: Theory;
  readonly onAnswer: AnswerListener;
}

function checkTable({ players, rules, deal, deal_source }: Certificate, game: Game): void {
  const { min, max } = game.players;
  if (players < min || players > max) throw new FalseClaim('players', `${game.title} is not played by ${players}`);
  const stranger = Object.keys(rules).find((key) => !Object.hasOwn(game.ruleOptions, key));
  if (stranger !== undefined) throw new FalseClaim('rules', `${game.title} has no rule ${quote(stranger)}`);
  for (const [key, option] of Object.entries(game.ruleOptions)) {
    if (!Object.hasOwn(rules, key)) throw new FalseClaim('rules', `rule ${key} is missing`);
    const value = blaming('rules', () => parseOption(option, rules[key], `rule ${key}`));
    if (value !== rules[key]) throw new FalseClaim('rules', `rule ${key} should be written ${JSON.stringify(value)}`);
  }
  const given = deal_source === 'given' ? blaming('deal', () => game.parseDeal(deal, rules)) : null;
  const resolved = blaming('rules', () => game.resolveRules(rules, players, given));
  const open = Object.keys(rules).find((key) => resolved[key] !== rules[key]);
  if (open !== undefined) throw new FalseClaim('rules', `rule ${open} should be resolved to ${resolved[open]}`);
}

/** Deals the cards, and starts the game. */
function checkDeal({ deal: text, deal_source, players, rules, shares }: Certificate, game: Game, state: State): void {
  const { dealer } = state;
  const deal = blaming('deal', () => game.parseDeal(text, rules));
  if (game.formatDeal(deal) !== text) {
    throw new FalseClaim('deal', `it should be written ${quote(game.formatDeal(deal))}`);
  }
  if (deal.length !== dealer.piles.length) {
    throw new FalseClaim('deal', `it should have ${dealer.piles.length} piles, and has ${deal.length}`);
  }
  dealer.dealGiven(deal);
  state.start();
  if (shares !== undefined) {
    if (deal_source === 'given' || !Array.isArray(shares))
      throw new FalseClaim('shares', 'only a shuffled deal has them, as a list');
    blaming('shares', () => game.checkShares(shares, players, rules));
  }
  if (deal_source === 'given') return;
  if (!sameCards(deal.flat(), state.pack)) throw new FalseClaim('deal', 'its cards are not those of the pack');
  const sizes: readonly number[] = shares ?? dealer.usualShares;
  if (sizes.some((size, i) => size !== deal[i].length)) {
    throw new FalseClaim('deal', `the players should be dealt ${sizes.join(', ')} cards`);
  }
}

function playWayIn({ way_in, turns_in, position }: Certificate, { state, theory, onAnswer }: Trial): Walk {
  if (turns_in < 0 || turns_in > LIMITS.turns) {
    throw new FalseClaim('turns_in', `a game has from 0 to ${grouped(LIMITS.turns)} turns`);
  }
  const steps = new StepResponder(state, way_in, onAnswer);
  const walk = new Walk(state, theory, steps, turns_in, { steps: 'way_in', turns: 'turns_in' });
  walk.playToEnd();
  walk.checkAllUsed();
  if (!isDeepStrictEqual(writePosition(state), position)) {
    const reached = JSON.stringify(writePosition(state));
    const shown = reached.length > 400 ? `${reached.slice(0, 397)}...` : reached;
    throw new FalseClaim('position', `the deal and the steps lead in ${turns_in} turns to another: ${shown}`);
  }
  return walk;
}

function checkPriority({ position, assumptions, reason }: Certificate, earlier: readonly Proof[]): void {
  const better = earlier.find((proof) => proof.whyNotProved(position, assumptions) === null);
  if (better) throw new FalseClaim('reason', `${better.reason} holds too, and comes before ${reason}`);
}

/** A proof that is read off the position. */
function checkProof(certificate: Certificate, proof: Proof, wayIn: Walk): void {
  const { position, assumptions, turns_in, loop_turns } = certificate;
  const whyNot = proof.whyNotProved(position, assumptions);
  if (whyNot !== null) throw new FalseClaim('reason', `${proof.reason} does not hold: ${whyNot}`);

  const lap = proof.lap?.(position);
  if (lap === null) throw new FalseClaim('position', 'it leads into the loop, but does not lie on it');
  const written = lap === undefined ? null : lap > Number.MAX_SAFE_INTEGER ? String(lap) : Number(lap);
  if (loop_turns !== written) throw new FalseClaim('loop_turns', `it should be ${JSON.stringify(written)}`);

  const rival = proof.rivalLap?.(position, assumptions) ?? null;
  if (rival !== null && rival <= turns_in) {
    throw new FalseClaim('reason', `a cycle of ${rival} turns holds too, and comes before ${proof.reason}`);
  }
  // With a rival, the position is wherever the run gave up waiting for the cycle to close.
  if (rival !== null) return;

  const lastCall = certificate.way_in.findLast((step) => 'race' in step || 'wrong' in step)?.turn ?? 0;
  const justEntered = wayIn.beforeLast !== null && proof.lap?.(wayIn.beforeLast) === null;
  if (turns_in > lastCall && !justEntered) throw new FalseClaim('turns_in', 'the game was in this trap a turn earlier');
}

function checkPurity({ assumptions, lap }: Certificate, steps: StepResponder): void {
  if (steps.firstChance !== null) throw new FalseClaim('lap', `chance is drawn in turn ${steps.firstChance}`);
  for (const { seat, pure, never_calls, never_calls_wrongly, guesses } of assumptions) {
    const callsWrongly = lap.some((step) => 'wrong' in step && step.wrong === seat);
    const alwaysSilent = never_calls && lap.every((step) => !('move' in step));
    if (!pure && (callsWrongly || (steps.acted.has(seat) && !alwaysSilent))) {
      throw new FalseClaim('assumptions', `seat ${seat} acts in the lap, and is not assumed to be pure`);
    }
    // A player counts the looks until its next wrong call, so one lap without any does not rule out a later one.
    if (steps.looked.has(seat) && !callsWrongly && !never_calls_wrongly && !(pure && guesses === 'only-blind')) {
      throw new FalseClaim('assumptions', `seat ${seat} is not assumed never to call wrongly`);
    }
  }
}

/** Plays one lap, and returns what it adds to the game's second measure of length. */
function checkCycle(certificate: Certificate, { state, theory, onAnswer }: Trial, wayIn: Walk): number {
  const { turns_in, loop_turns } = certificate;
  if (typeof loop_turns !== 'number' || loop_turns < 1 || loop_turns > LIMITS.turns) {
    throw new FalseClaim('loop_turns', `the lap of a cycle has from 1 to ${grouped(LIMITS.turns)} turns`);
  }
  const steps = new StepResponder(state, certificate.lap, onAnswer);
  const walk = new Walk(state, theory, steps, turns_in + loop_turns, { steps: 'lap', turns: 'loop_turns' });
  const [start, { counted }] = [new Landmark(state).set(), state];
  for (let turns = 1; turns <= loop_turns; turns++) {
    walk.playTurn();
    // A lap that proves nothing is not played to its end, which a forger may put very far off.
    if ((turns & (turns - 1)) === 0) checkPurity(certificate, steps);
    const back = start.isBack();
    if (back === (turns === loop_turns)) continue;
    throw new FalseClaim('loop_turns', `the position ${back ? 'is already' : 'is not'} back after ${turns} turns`);
  }
  walk.checkAllUsed();
  checkPurity(certificate, steps);
  if (isDeepStrictEqual(wayIn.beforeLast, walk.beforeLast)) {
    throw new FalseClaim('turns_in', 'the game was on this loop a turn earlier');
  }
  return state.counted - counted;
}

/** The second measure of length, such as `tricks_in` and `loop_tricks`: present exactly when the game has one. */
function checkCounts(certificate: Certificate, game: Game, wayIn: number, lap: number | null): void {
  const counts = new Map<string, unknown>([
    ['way_in', certificate.way_in],
    ['turns_in', certificate.turns_in],
    ['loop_turns', certificate.loop_turns],
  ]);
  if (game.counter !== undefined) counts.set(`${game.counter}_in`, wayIn).set(`loop_${game.counter}`, lap);
  const stated = new Map(Object.entries(certificate).filter(([key]) => /^loop_|_in$/.test(key)));
  for (const [key, count] of counts) {
    if (stated.get(key) !== count) throw new FalseClaim(key, `it should be ${count}`);
  }
  const stranger = [...stated.keys()].find((key) => !counts.has(key));
  if (stranger !== undefined) throw new FalseClaim(quote(stranger), `${game.title} has no such count`);
}

/** Throws a `FalseClaim` at the first thing in a well-formed certificate that is not so. */
export function checkCertificate(certificate: Certificate, game: Game): void {
  checkTable(certificate, game);
  checkAssumptions(certificate);
  const state = game.createState(certificate.players, certificate.rules);
  const theory = game.createTheory(certificate.rules);
  const { proofs } = theory;
  const proof = proofs.find(({ reason }) => reason === certificate.reason);
  const { reason } = certificate;
  const [isClass, isCycle] = [reason === CLOSED_CLASS, reason === CYCLE];
  const known = [...proofs.map((one) => one.reason), CYCLE, CLOSED_CLASS, ...(game.isVariant ? [NO_TRANSFER] : [])];
  if (!known.includes(reason)) {
    throw new FalseClaim('reason', `${quote(reason)} is no proof in ${game.title}, which has ${listOf(known)}`);
  }
  const trial = { state, theory, onAnswer: createPurityCheck(certificate.assumptions) };
  checkDeal(certificate, game, state);
  const wayIn = playWayIn(certificate, trial);
  const { counted } = state;
  checkPriority(
    certificate,
    proof ? proofs.slice(0, proofs.indexOf(proof)) : proofs.filter((other) => isClass || other.outranksCycle),
  );
  if (isClass !== (certificate.closed_class !== undefined)) {
    throw new FalseClaim('reason', `a certificate lists a closed_class exactly when its reason is ${CLOSED_CLASS}`);
  }
  if (proof) checkProof(certificate, proof, wayIn);
  if (!isCycle && certificate.lap.length > 0) throw new FalseClaim('lap', 'only a cycle has steps in its lap');
  if (!isCycle && !proof && certificate.loop_turns !== null) throw new FalseClaim('loop_turns', 'it should be null');
  if (reason === NO_TRANSFER && !provesNoTransfer(state, certificate.assumptions)) {
    throw new FalseClaim('reason', `${NO_TRANSFER} cannot be proved from the position, with these assumptions`);
  }
  if (isClass) checkClosedClass(certificate, state, trial.onAnswer);
  checkCounts(certificate, game, counted, isCycle ? checkCycle(certificate, trial, wayIn) : null);
}
