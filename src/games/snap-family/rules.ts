/** The rule options of the Snap family, as Snap's rules file declares them. Easy Snap has some of them. */
import type { ValuesOf } from '../../base/options.js';
import snap from '../snap/snap.js';

export const SNAP_RULES = snap.options as NonNullable<typeof snap.options>;

/** Rules after `resolveRules`. */
export type SnapRules = ValuesOf<typeof SNAP_RULES> & { readonly decks: number };

export function packSize({ ranks, copies, decks }: SnapRules): number {
  return ranks * copies * decks;
}
