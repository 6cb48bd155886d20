import type { SmallTable } from '../../src/exact/solve/solve.js';
import { cellTable } from '../games/harness.js';

/** A table of one deck, as the solver takes it. `seats` is its size, or a deal. */
export async function smallTable(name: string, seats: number | string, rules: object = {}): Promise<SmallTable> {
  const table = await cellTable(name, seats, { decks: 1, ...rules });
  return { ...table, deal: typeof seats === 'string' ? seats : null };
}

/** Every combination of the choices among a game's rule options. */
export function allChoices({ game }: SmallTable): object[] {
  return Object.entries(game.ruleOptions).reduce<object[]>(
    (partial, [key, option]) =>
      option.type === 'choice'
        ? partial.flatMap((rules) => option.values.map((value) => ({ ...rules, [key]: value })))
        : partial,
    [{}],
  );
}
