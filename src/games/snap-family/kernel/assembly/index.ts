/** The kernel of Snap, Speed Snap and Easy Snap. `../instance.ts` declares these exports for JavaScript. */
export { GIVEN_CARDS, GIVEN_SIZES } from '../../../../kernel/assembly/given-deal';
export { setKey } from '../../../../kernel/assembly/random';
export { ZIGGURATS } from '../../../../kernel/assembly/ziggurat';
export { deal, hasUsedRandom, setPack } from './deal';
export { EVENT_LOG, setEvents } from './event-log';
export { play, RESULT } from './game';
export { GAME, POOL, pilesShowing, SEATS } from './memory';
export { setEntrant, setExGaussian } from './players';
export { TIMES } from './race';
export { setRules } from './setup';
