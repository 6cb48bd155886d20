/** The faults in a player's answers. The rules engine and the kernels report them in the same words. */
import { quote } from '../base/text.js';
import { StrategyViolation, showAnswer } from './seating.js';

export function badTime(ms: unknown): StrategyViolation {
  return new StrategyViolation(
    `gave the time ${showAnswer(ms)}; react must return milliseconds from 0 up, or NO_CALL (Infinity)`,
  );
}

export function badGap(gap: unknown): StrategyViolation {
  return new StrategyViolation(
    `returned ${showAnswer(gap)} from looksUntilWrongCall; it must be a whole number from 0 up, or Infinity`,
  );
}

export function badGuess(answer: unknown): StrategyViolation {
  return new StrategyViolation(`returned ${showAnswer(answer)} from guess; it must return true or false`);
}

export function wrongGuess(): StrategyViolation {
  return new StrategyViolation('declares "guessesRight", but called blind where there was no match; make that false');
}

export function undeclaredCall(): StrategyViolation {
  return new StrategyViolation('declares that it never calls, but called; drop "neverCalls"');
}

export function undeclaredPeek(): StrategyViolation {
  return new StrategyViolation('peeked at a hand without declaring "cheats: true"');
}

/** `nameMove` gives undefined for a number that is no move. `top` names the card to be followed, if there is one. */
export function illegalMove(
  move: unknown,
  legal: readonly number[],
  nameMove: (move: number) => string | undefined,
  top: string | undefined,
): StrategyViolation {
  const name = (typeof move === 'number' && nameMove(move)) || showAnswer(move);
  return new StrategyViolation(
    `made the illegal move ${name}${top ? ` on ${top}` : ''}; it must return one of view.moves(), here ${legal.map(nameMove).join(' ')}`,
  );
}

export function noSuchItem(what: string, i: number, count: number): StrategyViolation {
  return new StrategyViolation(`asked its view for ${what} ${String(i)}, but there are ${count}, counted from 0`);
}

export function noSuchPart(name: string, seat: number): StrategyViolation {
  const owner = seat === 0 ? 'the table' : `seat ${String(seat)}`;
  return new StrategyViolation(`asked its view for ${quote(name)} of ${owner}, which has no such pile or counter`);
}
