/**
 * Some proofs take a user's word: that a player is pure, never calls or guesses right, or that rules remember nothing outside the kit.
 * Games that were proved so are played on, far past the point that the proof needed, and the word must hold.
 */

import { trueTime } from '../../base/spies.js';
import { grouped } from '../../base/text.js';
import { type Seat, StrategyViolation, showAnswer } from '../../players/seating.js';
import { tapPlayer } from '../../players/tap.js';
import { unrepeatable } from '../../rules/errors.js';
import { positionKey } from '../../rules/state/position.js';
import type { Entrant } from '../entrant.js';
import { modulesOf } from '../entrant.js';
import type { Match } from '../match.js';

const PROOFS_ON_TRUST = ['cycle', 'closed-class', 'no-caller', 'no-transfer'];
/** Every trial goes on to this many times the turns that the proof took. */
const TIMES_THE_PROOF = 10;
/** A thread's first few trials of each module or set of rules go further, unless play is slow. */
const LONG_TRIAL = {
  ofPlayer: { count: 4, turns: 100_000 },
  ofRules: { count: 1, turns: 1_000_000 },
  milliseconds: 5000,
};
const MAX_ANSWERS_KEPT = 10_000;

const passedTrials = new Map<string, number>();
const gamesSeen = new WeakMap<Match, Map<string, number>>();

function isTrusted(entrant: Entrant): boolean {
  const { pure, neverCalls, guessesRight = false } = entrant.traits;
  return modulesOf([entrant]).length > 0 && (pure || neverCalls || guessesRight);
}

/** Whether any of a table's proofs could rest on a user's word. */
export function restsOnUserCode({ game, table }: Match): boolean {
  return game.isVariant || table.entrants.some(isTrusted);
}

function increment(counts: Map<string, number>, key: string): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}

/** Holds pure players to one answer for each question. The engine itself stops one that calls after all. */
class AnswerLog {
  private readonly answers = new Map<string, unknown>();
  private turnStart = '';
  private questionsInTurn = 0;

  constructor(private readonly match: Match) {}

  beginTurn(): void {
    this.turnStart = positionKey(this.match.engine.state);
    this.questionsInTurn = 0;
  }

  /** A stand-in for the seat's player. */
  watch({ player, traits, index }: Seat): object {
    return tapPlayer(player, {
      answered: (answer, _view, question) => {
        if (traits.pure && question !== 'looksUntilWrongCall') this.check(index, answer);
        return answer;
      },
    });
  }

  private check(seat: number, answer: unknown): void {
    const question = `${seat} ${this.questionsInTurn++} ${this.turnStart} ${positionKey(this.match.engine.state)}`;
    const earlier = this.answers.get(question);
    if (earlier === undefined && this.answers.size < MAX_ANSWERS_KEPT) this.answers.set(question, answer);
    if (earlier === undefined || earlier === answer) return;
    throw new StrategyViolation(
      `declares that it is pure, but answered ${showAnswer(earlier)} and later ${showAnswer(answer)} in the same position; drop "pure", or whatever it uses besides the position`,
    );
  }
}

/** The turns after which the game ended, if it did. */
function playOn(match: Match, log: AnswerLog | null, longTurns: number): number | null {
  const { engine } = match;
  const leastTurns = TIMES_THE_PROOF * Math.max(1, engine.turns);
  const deadline = trueTime() + LONG_TRIAL.milliseconds;
  for (let turns = 1; turns < Math.max(leastTurns, longTurns); turns++) {
    if (turns >= leastTurns && turns % 64 === 0 && trueTime() > deadline) break;
    log?.beginTurn();
    if (!engine.playTurn()) return turns;
  }
  return null;
}

/** How many turns to play on for, while a module or the rules at this table still need a long trial. `keys` name those. */
function planLongTrial({ table }: Match, reason: string): { keys: string[]; turns: number } {
  const { ofPlayer, ofRules } = LONG_TRIAL;
  const trials = new Map(modulesOf(table.entrants.filter(isTrusted)).map(({ sha256 }) => [sha256, ofPlayer]));
  if (table.game_file !== undefined) trials.set(JSON.stringify([table.game_file.sha256, table.rules, reason]), ofRules);
  const due = [...trials].filter(([key, { count }]) => (passedTrials.get(key) ?? 0) < count);
  return { keys: due.map(([key]) => key), turns: Math.max(0, ...due.map(([, { turns }]) => turns)) };
}

/** Plays game `index` again, and on past its proof. Throws if a declared trait is false, or the rules keep state. */
export function tryProof(match: Match, index: number, reason: string): void {
  if (!(PROOFS_ON_TRUST.includes(reason) || match.seating.anyGuesses) || !restsOnUserCode(match)) return;
  const { seating, table, game } = match;
  match.play(index);
  const seats = seating.seats.filter((seat) => isTrusted(table.entrants[match.entrantAt(seat.index + 1, index) - 1]));
  const players = seats.map(({ player }) => player);
  const log = new AnswerLog(match);
  const long = planLongTrial(match, reason);
  try {
    for (const seat of seats) seat.player = log.watch(seat);
    const turns = playOn(match, seats.some(({ traits }) => traits.pure) ? log : null, long.turns);
    seating.checkPurity();
    if (turns === null) {
      for (const key of long.keys) increment(passedTrials, key);
      return;
    }
    const ended = `a game that was proved endless ended ${grouped(turns)} turns later`;
    const pure = seats.filter(({ traits }) => traits.pure);
    if (game.isVariant && pure.length === 0) throw unrepeatable(`keep state outside the kit, for ${ended}`);
    seating.asking((pure[0] ?? seats[0]).index, 0);
    const others = pure.length > 1 ? ' from it, or from the other player at fault' : '';
    const rules = game.isVariant ? ', unless the rules keep state outside the kit' : '';
    throw new StrategyViolation(`declares that it is pure, but ${ended}; drop "pure"${others}${rules}`);
  } finally {
    for (const [i, seat] of seats.entries()) seat.player = players[i];
  }
}

/** To be asked of every game that is in doubt. The 1st, 2nd, 4th, 8th and so on of each ending are tried, so the cost stays small. */
export function isSampled(match: Match, reason: string): boolean {
  const counts = gamesSeen.get(match) ?? new Map<string, number>();
  gamesSeen.set(match, counts);
  return Number.isInteger(Math.log2(increment(counts, reason)));
}

/** To be told of every endless game. */
export function sampleProof(match: Match, index: number, reason: string): void {
  if (isSampled(match, reason)) tryProof(match, index, reason);
}
