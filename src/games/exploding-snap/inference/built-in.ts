import { StrategyViolation } from '../../../players/seating.js';

/** Refuses a rules file. `tool` reasons by the built-in rules, any of which the file may have changed. */
export function requireBuiltInGame({ isVariant }: { readonly isVariant?: boolean }, tool: string): void {
  if (!isVariant) return;
  throw new StrategyViolation(
    `uses ${tool}, which knows only the built-in Exploding Snap and cannot follow a rules file; play the built-in game, or declare family: 'choices' and use view.sample()`,
  );
}
