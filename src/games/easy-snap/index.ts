import type { Game } from '../../engine/game.js';
import { createGame } from '../create-game.js';
import { SNAP_FAMILY } from '../snap-family/built-in.js';
import { ENDING, ENDINGS } from '../snap-family/endings.js';
import { SnapKernel } from '../snap-family/kernel/index.js';
import rules from './easy-snap.js';

export const easySnap: Game = {
  ...createGame('easy-snap', rules, {
    ...SNAP_FAMILY,
    version: 1,
    title: 'Easy Snap',
    description: 'One central pile; the first to call two cards of a rank in a row takes it.',
    endings: ENDINGS.slice(0, ENDING.closedClass + 1),
    createTheory: () => ({ proofs: [], ranksAreInterchangeable: true }),
  }),
  createKernel: (setup, seating, deal) => new SnapKernel(easySnap, setup, seating, deal),
};
