/** Plays entrant 1 of two tables on the same deals, until it is known which does better. */
import { type Pair, PairedTally } from '../../play/paired-tally.js';
import { type Table, unitSize } from '../../play/table.js';
import { summariseGame } from '../../plugins/load-game.js';
import { type PairedScores, totalOf } from '../../stats/paired-scores.js';
import type { Runner } from '../../workers/runner.js';
import { type PairedGames, playPaired } from '../paired-games.js';
import { type Judgement, judgeFor, type Test } from './judge.js';

/** A block is this many times smaller than all that came before it, so a stop comes at most 0.4% late. */
const BLOCKS_SO_FAR = 256;
const QUANTITIES = { wins: 'entrant:1', unwon: 'unwon', score: 'score:1', capped: 'outcome:capped' };

/** What is judged for each side: its wins, the games that nobody won, and its score. */
type Judged<Value> = Readonly<Record<'wins' | 'unwon' | 'score', Value>>;

function forEachJudged<Value>(make: (quantity: keyof Judged<Value>) => Value): Judged<Value> {
  return { wins: make('wins'), unwon: make('unwon'), score: make('score') };
}

export interface Duel {
  readonly counts: Judged<PairedScores>;
  readonly judgements: Judged<Judgement>;
  /** Over both tables: how many games hit the cap, and the longest that did not. */
  readonly capped: number;
  readonly longest: number;
}

export type PairListener = (games: PairedGames) => void;

/** The longest game before index `end` that did not hit the cap, at either of two tables of one game. */
function findLongest(table: Table, { from, records }: PairedGames, end: number): number {
  const isCapped = summariseGame(table).endings.map(({ outcome }) => outcome === 'capped');
  let longest = 0;
  for (const { ending, turns } of records) {
    for (let at = 0; at < end - from; at++) if (turns[at] > longest && !isCapped[ending[at]]) longest = turns[at];
  }
  return longest;
}

/**
 * Plays until the test of the score stops, or for `most` games. The judges are given blocks whose ends depend on
 * nothing but the number of units.
 */
export async function playDuel(
  runner: Runner,
  tables: Pair<Table>,
  most: number,
  test: Test,
  onGames?: PairListener,
): Promise<Duel> {
  const size = unitSize(tables[0]);
  const judges = forEachJudged(() => judgeFor(test));
  const whole = new PairedTally({ tables, quantities: QUANTITIES });
  const block = new PairedTally(whole.plan);
  let [counted, blockEnd, longest, isDecided] = [0, size, 0, false];
  for await (const games of playPaired(runner, tables, 0, most)) {
    while (counted < games.to && !isDecided) {
      const end = Math.min(blockEnd, games.to);
      block.addGames(games.records, counted - games.from, end - games.from);
      counted = end;
      if (end < blockEnd) break;
      isDecided = forEachJudged((quantity) => judges[quantity].add(block.of(quantity))).score;
      whole.add(block);
      block.clear();
      blockEnd = Math.min(most, end + size * Math.max(1, Math.floor(end / size / BLOCKS_SO_FAR)));
    }
    longest = Math.max(longest, findLongest(tables[0], games, counted));
    onGames?.({ ...games, to: counted });
    if (isDecided) break;
  }
  const counts = forEachJudged((quantity) => whole.of(quantity));
  return {
    counts,
    judgements: forEachJudged((quantity) => judges[quantity].conclude(counts[quantity])),
    capped: totalOf(whole.of('capped'), ({ a, b }) => a + b),
    longest,
  };
}
