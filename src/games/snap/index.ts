import type { Game } from '../../engine/game.js';
import { createGame } from '../create-game.js';
import { createPileTheory, SNAP_FAMILY } from '../snap-family/built-in.js';
import { ENDINGS } from '../snap-family/endings.js';
import { SnapKernel } from '../snap-family/kernel/index.js';
import { deadLoop, neverTogether, noCaller, noMatch } from '../snap-family/proofs.js';
import rules from './snap.js';

export const snap: Game = {
  ...createGame('snap', rules, {
    ...SNAP_FAMILY,
    version: 1,
    title: 'Snap',
    description: 'Turn cards in turn onto your own pile; the first to call a match takes both piles.',
    endings: ENDINGS,
    createTheory: (options) => createPileTheory(options, [noMatch, deadLoop, neverTogether, noCaller]),
  }),
  createKernel: (setup, seating, deal) => new SnapKernel(snap, setup, seating, deal),
};
