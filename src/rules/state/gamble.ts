/** Chance other than a shuffle. */
import { quote } from '../../base/text.js';
import type { Random } from '../../random/random.js';
import { RulesError } from '../errors.js';

export interface Gamble {
  /** Its outcomes are 0 and 1 for no and yes, the codes of a pile's cards, or seats. */
  readonly kind: 'chance' | 'card' | 'seat';
  readonly outcomes: readonly number[];
  /** In proportion to their probabilities. */
  readonly weights: readonly number[];
  /** The set of seats that see which card it is. */
  readonly viewers?: number;
}

export function checkProbability(probability: number): void {
  if (typeof probability === 'number' && probability >= 0 && probability <= 1) return;
  throw new RulesError(`gave table.chance() ${quote(probability)}; give a probability from 0 to 1, such as 1 / 6`);
}

export function totalWeight({ weights }: Gamble): number {
  return weights.reduce((sum, weight) => sum + weight, 0);
}

export function drawOutcome(gamble: Gamble, random: Random): number {
  const { outcomes, weights } = gamble;
  let rest = random.float() * totalWeight(gamble);
  let at = 0;
  for (; at < outcomes.length - 1 && rest >= weights[at]; at++) rest -= weights[at];
  return outcomes[at];
}

/** As a certificate writes it. */
export function nameOutcome({ kind }: Gamble, outcome: number, cardNames: readonly string[]): string {
  return kind === 'card' ? cardNames[outcome] : kind === 'seat' ? `seat ${outcome}` : outcome === 1 ? 'yes' : 'no';
}
