/** The kernel of Snap, Speed Snap and Easy Snap. `../module.ts` declares these exports for TypeScript. */
export { setKey } from '../../../../kernel/assembly/random';
export { ZIGGURATS } from '../../../../kernel/assembly/ziggurat';
export { setTriesEveryOutcome } from './chance';
export { deal, hasUsedRandom, PACK, SHARES, setPack } from './deal';
export { EVENT_LOG, setEvents } from './event-log';
export { play, RESULT } from './game';
export * from './look-ahead';
export { setEntrant, setExGaussian } from './players';
export { TIMES } from './race';
export { setRules } from './rules';
export { pilesShowing } from './table';
export * from './view';
