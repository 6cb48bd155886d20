/** Sizes up a chain from a sample of games, so that one that is far too large is refused before it is built. */

import { Random } from '../../random/random.js';
import { dealProblem, type Problem } from './chain.js';
import { States } from './states.js';
import { Stretch } from './stretch.js';

const VISITS_PER_GAME = 100;

export interface Size {
  readonly states: number;
  readonly edges: number;
}

/**
 * Chao's estimate of the number of kinds in a population, from those met in just one game and in just two.
 * It errs low when some states are much rarer than others, so a table that it finds too large really is.
 */
export function estimateSize(problem: Problem, sampleVisits: number): Size {
  const { theory, racers, deal } = problem;
  // A table of its own, since the chain may be in the middle of a state.
  const state = problem.state.createBlank();
  const random = Random.of(1);
  const stretch = new Stretch(state, theory, racers, random);
  const pack = deal ? [] : [...state.pack];
  const states = new States(state, theory, deal?.flat() ?? pack);
  const gamesThatMet: number[] = [];
  let [visits, branches] = [0, 0];
  while (visits < sampleVisits) {
    random.shuffle(pack);
    const met = new Set<number>();
    dealProblem({ ...problem, state }, pack);
    for (let visit = 0; visit < VISITS_PER_GAME; visit++) {
      met.add(states.add());
      const turns = stretch.play();
      visits++;
      // Knuth's unbiased estimate of the number of branches.
      branches += stretch.ways;
      if (turns === 0 || state.isOver) break;
    }
    for (const number of met) gamesThatMet[number] = (gamesThatMet[number] ?? 0) + 1;
  }
  const [once, twice] = [1, 2].map((games) => gamesThatMet.filter((count) => count === games).length);
  const estimate = states.size + (once * (once - 1)) / (2 * (twice + 1));
  return { states: estimate, edges: (estimate * branches) / visits };
}
