/** The text of the files that `snaplab new` writes, for each family of games. */
import type { Family } from '../players/strategy.js';

export interface StarterFacts {
  readonly name: string;
  readonly game: string;
  /** A command that tries the file. */
  readonly command: string;
  /** Whether the file may hold type annotations. */
  readonly typed: boolean;
  /** Whether the game is a user's rules file, in which equal ranks need not be a match. */
  readonly isVariant: boolean;
}

function header({ command }: StarterFacts): string {
  return `// Try it:  ${command}
//
// The guide is docs/strategies.md in the snaplab package. Two rules keep results repeatable: take all chance from
// \`random\` (never Math.random or the clock), and carry nothing from one game to the next.`;
}

function explodingStarter(facts: StarterFacts): string {
  const as = (type: string): string => (facts.typed ? `: ${type}` : '');
  const types = facts.typed ? ', type ExplodingView, type Move' : '';
  return `${header(facts)}
import { DERVISH, DRAW, defineStrategy, suitOf${types} } from 'snaplab/strategy';

/** How much this player likes a move. Change this first. */
function score(move${as('Move')}, view${as('ExplodingView')}, keepDervish${as('number')})${as('number')} {
  if (view.wins(move)) return 1000;
  if (move === DRAW) return -1000; // offered only under --rule mustPlay=false
  if (move === DERVISH) return -keepDervish;
  // Staying in a long suit leaves something to play next time.
  // The view also has top, leader, handSize(seat), stockSize and pileCard(i).
  return view.hand().filter((card) => suitOf(card) === suitOf(move)).length;
}

export default defineStrategy({
  name: '${facts.name}',
  description: 'Wins when it can, and otherwise plays from its longest suit.',
  family: 'exploding-snap',
  // Set one by adding :keepDervish=2 to the file's name; "snaplab tune" searches the range.
  params: {
    keepDervish: { type: 'number', default: 1, min: -5, max: 5, help: 'how much it prefers to save a Dervish' },
  },
  // Makes one player, which plays many games.
  create: ({ params }) => ({
    // Asked when there are two or more legal moves. Returns one of them.
    choose(view, random) {
      const moves = view.moves();
      const scores = moves.map((move) => score(move, view, params.keepDervish));
      const best = moves.filter((_, i) => scores[i] === Math.max(...scores));
      return best[random.below(best.length)];
    },
    // To remember things, add these two:
    // reset(view, random) {},   a new game has been dealt: forget the last one
    // observe(event, view) {},  somebody played, drew or refilled, or the pile was reshuffled
  }),
});
`;
}

function snapStarter(facts: StarterFacts): string {
  return `${header(facts)}
import { defineStrategy, foreseesMatch, NO_CALL } from 'snaplab/strategy';

export default defineStrategy({
  name: '${facts.name}',
  description: 'Calls blind when it remembers that a match is coming, and otherwise after a log-normal time.',
  family: 'snap', // plays snap, speed-snap and easy-snap
  // True promises that it calls blind only on a sure match, which lets its games be proved endless.
  guessesRight: ${!facts.isVariant},
  // Set one by adding :median=400 to the file's name; "snaplab tune" searches the ranges.
  params: {
    nerve: { type: 'number', default: 0.5, min: 0, max: 1, help: 'chance of calling blind on a match that it foresees' },
    median: { type: 'number', default: 450, min: 100, max: 1500, help: 'median time to call, ms' },
    miss: { type: 'number', default: 0.01, min: 0, max: 1, help: 'chance of overlooking a match' },
    falseCall: { type: 'number', default: 0.001, min: 0, max: 1, help: 'chance of a wrong call at each look' },
  },
  // Makes one player, which plays many games.
  create: ({ params }) => ({
    // The decision, asked before each turn. True calls as the card lands: that wins a race, but is a wrong call if
    // there is no match. The view also has next(seat), remembered(seat), laid(seat), top(seat) and quietTurns.
    guess: (view, random) => foreseesMatch(view) && random.chance(params.nerve),
    // Asked in each race in which it has not called blind. Returns the time to call, in ms.
    // Delete this and the next for the default player's reflexes.
    react(_view, random) {
      if (random.chance(params.miss)) return NO_CALL;
      return params.median * Math.exp(0.2 * random.normal());
    },
    // How many looks with no match pass before its next wrong call.
    looksUntilWrongCall: (_view, random) => random.geometric(params.falseCall),
    // To remember things, add these two:
    // reset(view, random) {},   a new game has been dealt: forget the last one
    // observe(event, view) {},  a card was turned, a race was run, piles moved, or somebody is out
  }),
});
`;
}

function choicesStarter(facts: StarterFacts): string {
  return `${header(facts)}
import { defineStrategy } from 'snaplab/strategy';

export default defineStrategy({
  name: '${facts.name}',
  description: 'Picks evenly among its legal moves.',
  family: 'choices', // plays any game with choices
  create: () => ({
    // Returns one of view.moves(), whose names are in view.actions.
    // The view also has size(pile, seat), cards(pile, seat), counter(name, seat) and sample(random).
    choose: (view, random) => view.move(random.below(view.moveCount)),
  }),
});
`;
}

export const STARTERS: Record<Family, (facts: StarterFacts) => string> = {
  snap: snapStarter,
  'exploding-snap': explodingStarter,
  choices: choicesStarter,
};
