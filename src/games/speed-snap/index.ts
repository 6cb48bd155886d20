import type { Game } from '../../engine/game.js';
import { createGame } from '../create-game.js';
import { createPileTheory, SNAP_FAMILY } from '../snap-family/built-in.js';
import { ENDING, ENDINGS } from '../snap-family/endings.js';
import { SnapKernel } from '../snap-family/kernel/index.js';
import { deadLoop, noCaller, noMatch } from '../snap-family/proofs.js';
import rules from './speed-snap.js';

export const speedSnap: Game = {
  ...createGame('speed-snap', rules, {
    ...SNAP_FAMILY,
    version: 1,
    title: 'Speed Snap',
    description: 'As Snap, but everybody turns a card at the same time.',
    endings: ENDINGS.slice(0, ENDING.noCaller + 1),
    createTheory: (options) => createPileTheory(options, [noMatch, deadLoop, noCaller]),
  }),
  createKernel: (setup, seating, deal) => new SnapKernel(speedSnap, setup, seating, deal),
};
