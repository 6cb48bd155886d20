import type { Deal } from '../../engine/game.js';
import { explodingSnap } from './index.js';

export const parseDeal = (text: string): Deal => explodingSnap.parseDeal(text, {});
