/** Checks every claim of one certificate against a game's rules. docs/proofs.md lists the claims. */
import { LIMITS } from '../../base/limits.js';
import { parseOption } from '../../base/options.js';
import { grouped, listOf, quote } from '../../base/text.js';
import type { Certificate } from '../../engine/certificate.js';
import type { Game, Position, Step } from '../../engine/game.js';
import type { Model, Proof } from '../../engine/model.js';
import { CLOSED_CLASS, CYCLE } from '../../engine/prover.js';
import { sameJson } from '../same.js';
import { type AnswerListener, StepScript } from '../step-script.js';
import { blaming, FalseClaim } from './claim.js';
import { checkClosedClass } from './closed-class.js';
import { createPurityCheck } from './purity.js';
import { Walk } from './walk.js';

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

/** Assumptions are taken on trust, unless the certificate's own steps belie them. */
function checkAssumptions({ assumptions, players, way_in, lap }: Certificate): void {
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

/** Returns the first position. */
function checkDeal(
  { deal: text, deal_source, players, rules, shares }: Certificate,
  game: Game,
  model: Model,
): Position {
  const deal = blaming('deal', () => game.parseDeal(text, rules));
  if (game.formatDeal(deal) !== text)
    throw new FalseClaim('deal', `it should be written ${quote(game.formatDeal(deal))}`);
  const start = blaming('deal', () => model.start(deal));
  if (shares !== undefined) {
    if (deal_source === 'given' || !Array.isArray(shares))
      throw new FalseClaim('shares', 'only a shuffled deal has them, as a list');
    blaming('shares', () => game.checkShares(shares, players, rules));
  }
  if (deal_source === 'shuffled') blaming('deal', () => model.checkShuffled(deal, shares));
  return start;
}

function playWayIn(certificate: Certificate, model: Model, start: Position, onAnswer: AnswerListener): Walk {
  const { way_in, turns_in, position } = certificate;
  if (turns_in < 0 || turns_in > LIMITS.turns) {
    throw new FalseClaim('turns_in', `a game has from 0 to ${grouped(LIMITS.turns)} turns`);
  }
  const walk = new Walk(model, start, new StepScript(way_in, 0, onAnswer), { steps: 'way_in', turns: 'turns_in' });
  walk.playTo(turns_in);
  walk.checkAllUsed();
  if (!sameJson(walk.position, position)) {
    const reached = JSON.stringify(walk.position);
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
  if (certificate.lap.length > 0) throw new FalseClaim('lap', 'only a cycle has steps in its lap');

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
  const justEntered = wayIn.previous !== null && proof.lap?.(wayIn.previous) === null;
  if (turns_in > lastCall && !justEntered) throw new FalseClaim('turns_in', 'the game was in this trap a turn earlier');
}

function checkPurity({ assumptions, lap }: Certificate, script: StepScript): void {
  if (script.firstChance !== null) throw new FalseClaim('lap', `chance is drawn in turn ${script.firstChance}`);
  for (const { seat, pure, never_calls, never_calls_wrongly } of assumptions) {
    const callsWrongly = lap.some((step) => 'wrong' in step && step.wrong === seat);
    const alwaysSilent = never_calls && lap.every((step) => !('move' in step));
    if (!pure && (callsWrongly || (script.acted.has(seat) && !alwaysSilent))) {
      throw new FalseClaim('assumptions', `seat ${seat} acts in the lap, and is not assumed to be pure`);
    }
    // A player counts the looks until its next wrong call, so one lap without any does not rule out a later one.
    if (script.looked.has(seat) && !callsWrongly && !never_calls_wrongly) {
      throw new FalseClaim('assumptions', `seat ${seat} is not assumed never to call wrongly`);
    }
  }
}

/** Plays one lap, and returns what it adds to the game's second measure of length. */
function checkCycle(certificate: Certificate, model: Model, wayIn: Walk, onAnswer: AnswerListener): number {
  const { turns_in, loop_turns } = certificate;
  if (typeof loop_turns !== 'number' || loop_turns < 1 || loop_turns > LIMITS.turns) {
    throw new FalseClaim('loop_turns', `the lap of a cycle has from 1 to ${grouped(LIMITS.turns)} turns`);
  }
  const script = new StepScript(certificate.lap, turns_in, onAnswer);
  const walk = new Walk(model, wayIn.position, script, { steps: 'lap', turns: 'loop_turns' });
  for (let turns = 1; turns <= loop_turns; turns++) {
    walk.playTurn();
    // A lap that proves nothing is not played to its end, which a forger may put very far off.
    if ((turns & (turns - 1)) === 0) checkPurity(certificate, script);
    const back = sameJson(walk.position, wayIn.position);
    if (back === (turns === loop_turns)) continue;
    throw new FalseClaim('loop_turns', `the position ${back ? 'is already' : 'is not'} back after ${turns} turns`);
  }
  walk.checkAllUsed();
  checkPurity(certificate, script);
  if (wayIn.previous !== null && sameJson(wayIn.previous, walk.previous)) {
    throw new FalseClaim('turns_in', 'the game was on this loop a turn earlier');
  }
  return walk.count;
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
  const model = game.createModel(certificate.players, certificate.rules);
  const { proofs } = model;
  const proof = proofs.find(({ reason }) => reason === certificate.reason);
  const isClass = certificate.reason === CLOSED_CLASS;
  const isCycle = certificate.reason === CYCLE;
  if (proof === undefined && !isCycle && !isClass) {
    const known = listOf([...proofs.map(({ reason }) => reason), CYCLE, CLOSED_CLASS]);
    throw new FalseClaim('reason', `${quote(certificate.reason)} is no proof in ${game.title}, which has ${known}`);
  }
  const onAnswer = createPurityCheck(certificate.assumptions);
  const wayIn = playWayIn(certificate, model, checkDeal(certificate, game, model), onAnswer);
  checkPriority(
    certificate,
    proof ? proofs.slice(0, proofs.indexOf(proof)) : proofs.filter((other) => isClass || other.outranksCycle),
  );
  if (isClass !== (certificate.closed_class !== undefined)) {
    throw new FalseClaim('reason', `a certificate lists a closed_class exactly when its reason is ${CLOSED_CLASS}`);
  }
  if (proof) checkProof(certificate, proof, wayIn);
  if (isClass) checkClosedClass(certificate, model, onAnswer);
  checkCounts(certificate, game, wayIn.count, isCycle ? checkCycle(certificate, model, wayIn, onAnswer) : null);
}
