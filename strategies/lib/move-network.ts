/** Plays Exploding Snap by a network that scores each legal move from its features. */
import type { ExplodingPlayer, ExplodingView, Move } from 'snaplab/strategy';
import { MoveFeatures } from './move-features.js';
import { winningMove } from './move-judge.js';
import type { Network } from './network.js';
import { beliefsFor, readingPlayer } from './reading.js';

/** Wins at once if it can, and otherwise plays the first move with the highest score. */
export function moveNetworkPlayer(network: Network): ExplodingPlayer {
  const beliefs = beliefsFor({ readDraws: true, readPlays: true });
  const features = new MoveFeatures(beliefs);
  const rate = (move: Move, view: ExplodingView): number => network.apply(features.of(move, view))[0];
  return readingPlayer(beliefs, {
    choose(view) {
      const win = winningMove(view);
      if (win >= 0) return win;
      features.begin(view);
      let best = view.move(0);
      let bestScore = -Infinity;
      for (let i = 0, count = view.moveCount; i < count; i++) {
        const score = rate(view.move(i), view);
        if (score > bestScore) {
          best = view.move(i);
          bestScore = score;
        }
      }
      return best;
    },
    score(move, view) {
      if (winningMove(view) >= 0) return null;
      features.begin(view);
      return rate(move, view);
    },
  });
}
