/** Why a change of rules may do nothing. */
import { whenRuleMatters, whyRuleIsIdle } from '../../games/snap-family/idle-rules.js';
import { isUserCode } from '../../play/entrant.js';
import type { Pair } from '../../play/paired-tally.js';
import type { Table } from '../../play/table.js';
import type { Tally } from '../../play/tally.js';
import { findWrongCallChances } from '../../results/interval-warnings.js';

/**
 * A sentence for each of the changed rules `keys` that cannot matter to these players. If no game changed, the others
 * get one on when they would matter. Without `tallies`, a user's player is taken to make wrong calls.
 */
export function explainIdleRules(
  tables: Pair<Table>,
  keys: readonly string[],
  isUnchanged: boolean,
  tallies?: Pair<Tally>,
): string[] {
  const chances = tables.map((table, side) => findWrongCallChances(table, tallies?.[side]));
  if (chances.includes(null)) return [];
  const [before, after] = tables;
  const entrants = [...before.entrants, ...after.entrants];
  const callers = {
    anyCalls: entrants.some(({ traits }) => !traits.neverCalls),
    anyCallsWrongly: chances.flat().some(Boolean) || (tallies === undefined && entrants.some(isUserCode)),
  };
  if (before.game_file !== undefined || after.game_file !== undefined) {
    const isUntried = isUnchanged && !callers.anyCallsWrongly;
    return isUntried ? ['These players never call wrongly here, so no rule about wrong calls came into play.'] : [];
  }
  if (before.game !== after.game) return [];
  return keys.flatMap(
    (key) =>
      whyRuleIsIdle(before.game, key, before.rules, after.rules, callers) ??
      (isUnchanged ? whenRuleMatters(key, before.rules, after.rules) : null) ??
      [],
  );
}
