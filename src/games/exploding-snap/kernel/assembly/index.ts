/** The kernel of Exploding Snap. `../instance.ts` declares these exports for JavaScript. */
export { playGames } from './batch';
export { KINDS } from './cards';
export { GIVEN_DEAL, settleStock } from './deal';
export { resumeGame, runGame, setCap, startAndRunGame, startGame } from './game';
export { setWeight } from './judge';
export { finishPlayout, startPlayout, suggestMove } from './playout';
export { RESULTS } from './results';
export { hasUsedRandom, setEntrants, setGameKey } from './seats';
export { copyPosition, FIRST_SLOT, setRules } from './table';
export { HIDDEN_CARDS, HOLDERS, placeHiddenCards, setOwnHand, setUpWorld, stepWorld } from './world';
