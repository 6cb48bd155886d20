/** The kernel of Exploding Snap. `../instance.ts` declares these exports for JavaScript. */
export { GIVEN_CARDS, GIVEN_SIZES } from '../../../../kernel/assembly/given-deal';
export { KINDS } from './cards';
export { settleStock } from './deal';
export { resumeGame, runGame, setCap, startAndRunGame, startGame } from './game';
export * from './imagined';
export { setWeight } from './judge';
export { copyPosition, FIRST_SLOT, setRules } from './memory';
export { countRandomNumbers, setEntrants, setGameKey } from './seats';
