/** The kernel of Exploding Snap. `../instance.ts` declares these exports for JavaScript. */
export { KINDS } from './cards';
export { GIVEN_DEAL, settleStock } from './deal';
export { hasUsedRandom, playGames, RESULTS, resumeGame, runGame, setGameKey, setUpGame, startGame } from './game';
export { setWeight } from './judge';
export { finishPlayout, startPlayout, suggestMove } from './playout';
export { allocateSlots, copyPosition, setRules } from './table';
export { HIDDEN_CARDS, HOLDERS, placeHiddenCards, setOwnHand, setUpWorld, stepWorld } from './world';
