/** The loop that plays the millions. */
import { setFlagsFromString } from 'node:v8';
import type { Records } from '../rules/game.js';
import type { Match } from './match.js';

/** Plays `games` games from index `first` into `records` from entry `at`. */
export type GameLoop = (first: number, games: number, records: Records, at: number) => void;

/** It is copied as source text, so it may use nothing but its argument. */
function createLoop({ engine, seating }: Match): GameLoop {
  return function playGames(first, games, records, at) {
    for (let i = 0; i < games; i++) {
      seating.begin(first + i);
      records.ending[at + i] = engine.play();
      seating.checkPurity();
      records.seat[at + i] = engine.winner;
      records.turns[at + i] = engine.turns;
      records.counter[at + i] = engine.count;
    }
  };
}

/** A table gets a loop of its own once it has played this long. Compiling one would not repay a shorter run. */
const MS_BEFORE_OWN_LOOP = 100;

/** V8's usual limits leave most of a game as calls. These only guide its optimiser, and cannot change a result. */
const INLINING_LIMITS = [
  '--max-inlined-bytecode-size=1500',
  '--max-inlined-bytecode-size-cumulative=8000',
  '--max-inlined-bytecode-size-absolute=16000',
];

let areLimitsRaised = false;
let hasPlayed = false;
let copies = 0;

function raiseInliningLimits(): void {
  if (!areLimitsRaised) for (const limit of INLINING_LIMITS) setFlagsFromString(limit);
  areLimitsRaised = true;
}

/**
 * A copy of the loop that only this match uses. When a function has a single closure, V8 treats what it captured as
 * constants: it compiles the whole game into the loop, with this table's rules and players built in.
 */
function createOwnLoop(match: Match): GameLoop {
  raiseInliningLimits();
  try {
    // The number keeps V8 from recognising the text and sharing one compiled loop between matches.
    return new Function(`return ${createLoop} // ${copies++}`)()(match);
  } catch {
    // Node was started with code generation from strings turned off.
    return createLoop(match);
  }
}

const loops = new WeakMap<Match, { loop: GameLoop; milliseconds: number }>();

/** The loop to play a match's next batch with. */
export function getGameLoop(match: Match): GameLoop {
  const { kernel } = match;
  if (kernel !== null) return kernel.playGames.bind(kernel);
  return loops.get(match)?.loop ?? createLoop(match);
}

export function notePlayingTime(match: Match, milliseconds: number): void {
  if (match.kernel !== null) return;
  // A second table means a study. Its tables may all be too short for a loop of their own, and then share a better one.
  if (hasPlayed && !loops.has(match)) raiseInliningLimits();
  hasPlayed = true;
  const entry = loops.get(match) ?? { loop: createLoop(match), milliseconds: 0 };
  const isDue = entry.milliseconds < MS_BEFORE_OWN_LOOP && entry.milliseconds + milliseconds >= MS_BEFORE_OWN_LOOP;
  loops.set(match, {
    loop: isDue ? createOwnLoop(match) : entry.loop,
    milliseconds: entry.milliseconds + milliseconds,
  });
}
