import { StrategyViolation } from 'snaplab/strategy';

/** So many playouts in a row that do not end are no bad luck. */
const MAX_UNENDED = 50;

/** Stops a searching player none of whose playouts end, since it would only be playing at random. */
export function checkHorizon(name: string, unended: number, horizon: number, most: number): void {
  if (unended < MAX_UNENDED || horizon >= most) return;
  throw new StrategyViolation(
    `saw none of ${unended} playouts end within ${horizon} turns, so it cannot tell its moves apart; raise its horizon, as in ${name}:horizon=${Math.min(10 * horizon, most)}`,
  );
}
