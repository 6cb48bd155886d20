/**
 * A probe before the run cannot reach what users' code does only rarely or late. So after each batch a few games are
 * played again, and must come out as they did. Nothing here reaches a result.
 */

import { trueTime } from '../../base/spies.js';
import { quote } from '../../base/text.js';
import type { Ending } from '../../engine/game.js';
import type { Records } from '../../engine/records.js';
import { StrategyViolation } from '../../players/seating.js';
import { unrepeatable } from '../../rules/errors.js';
import { isUserCode } from '../entrant.js';
import { createFault, type Fault, ObserverFault, SAME_SEED } from '../fault.js';
import type { Match } from '../match.js';
import { measureGame, Observation, SMALLEST_SCALE } from '../observation.js';
import { isSampled, restsOnUserCode, tryProof } from './proof-trial.js';

/** The first games that a thread plays at a table are the ones that it repeats. */
const REPEATED_GAMES = 8;
/** Repeating takes this share of a thread's time, and may run this far ahead of it. */
const REPEATS = { share: 0.02, headStartMs: 100 };
/** The games in which a measure must show a value that is large enough to be summed. */
const GAMES_FOR_SCALE = 200;
/** No proof plays ahead of a shorter game. */
const LONG_GAME = 512;
/** A prime, so that it is seldom a whole number of laps. */
const TURNS_PAST_PROOF = 251;

let spareMs = REPEATS.headStartMs;
const audits = new WeakMap<Match, Audit>();

export class Audit {
  private readonly firstGames: number[] = [];
  /** How each of those went when it was first repeated. */
  private readonly known: { readonly result: string; readonly measures: string }[] = [];
  /** Games of the present batch that are to be tried. */
  private sampled: (Ending & { readonly index: number; readonly turns: number })[] = [];
  private readonly scaledMeasures = new Set<string>();

  private constructor(private readonly match: Match) {}

  static of(match: Match): Audit {
    const audit = audits.get(match) ?? new Audit(match);
    audits.set(match, audit);
    return audit;
  }

  /** To be told of every game: `games` from index `first`, which lie in `records` from entry `at`. */
  note(first: number, games: number, records: Records, at: number): void {
    const { match } = this;
    const { endings, isVariant } = match.game;
    for (let i = 0; i < games && this.firstGames.length < REPEATED_GAMES; i++) this.firstGames.push(first + i);
    if (!restsOnUserCode(match) && match.observer === null) return;
    for (let i = 0; i < games; i++) {
      const { outcome, reason } = endings[records.ending[at + i]];
      const turns = records.turns[at + i];
      const isInDoubt = outcome === 'endless' || (isVariant && outcome !== 'capped' && turns >= LONG_GAME);
      if (isInDoubt && isSampled(match, reason)) this.sampled.push({ index: first + i, outcome, reason, turns });
    }
  }

  /** Ends a batch that took `milliseconds`. Returns the fault, if users' code has spoilt its results. */
  finish(observation: Observation | null, milliseconds: number): Fault | null {
    const { match, sampled } = this;
    this.sampled = [];
    let spansGames = true;
    try {
      for (const name of observation?.listTinyMeasures() ?? []) this.checkScale(name);
      spareMs = Math.min(spareMs + REPEATS.share * milliseconds, REPEATS.headStartMs);
      // No probe has tried an observer, so its first games are played twice at once.
      const isNewObserver = match.observer !== null && this.known.length < REPEATED_GAMES;
      if (isNewObserver) this.repeatGames(true);
      this.repeatGames(isNewObserver);
      for (const { index, outcome, turns } of sampled) {
        if (outcome === 'endless') this.checkSettled(index);
        else this.checkLength(index, turns);
      }
      // A replay makes this trial too.
      spansGames = false;
      for (const { index, outcome, reason } of sampled) if (outcome === 'endless') tryProof(match, index, reason);
      return null;
    } catch (error) {
      return { ...createFault(error, match.seating.currentCall), spansGames };
    }
  }

  /** With `isUntimed` it plays them all, whatever time there is to spare. */
  private repeatGames(isUntimed: boolean): void {
    const { match, known } = this;
    for (const [at, index] of this.firstGames.entries()) {
      if (!isUntimed && spareMs <= 0) return;
      const started = trueTime();
      const measures = match.observer === null ? '' : measureGame(match, index);
      const { ending, seat, losers, turns } = match.observer === null ? match.playOnKernel(index) : match.lastRecord;
      const result = `${ending[0]} ${seat[0]} ${losers[0]} ${turns[0]}`;
      if (!isUntimed) spareMs -= trueTime() - started;
      known[at] ??= { result, measures };
      if (known[at].result !== result) throw this.blameForResult(index);
      if (known[at].measures === measures) continue;
      // A batch that is played for a fingerprint ignores its fault, so the next batch must find it again.
      known.length = 0;
      throw new ObserverFault(
        `measured one game in two ways, ${SAME_SEED}; keep all that it remembers inside create(), and ignore the clock`,
      );
    }
  }

  private blameForResult(index: number): Error {
    const { table, seating } = this.match;
    const suspects = seating.seats.filter((seat) =>
      isUserCode(table.entrants[this.match.entrantAt(seat.index + 1, index) - 1]),
    );
    if (suspects.length === 0) return unrepeatable();
    seating.asking(suspects[0].index, 0);
    const who = suspects.length > 1 || table.game_file ? 'or other code of yours at this table, ' : '';
    return new StrategyViolation(
      `${who}played this game in another way later in the run, ${SAME_SEED}; ignore the clock, and clear in reset() all that it remembers`,
    );
  }

  /** Rules that count turns outside the kit also count those that a proof only tries out, and so end a game early. */
  private checkLength(index: number, turns: number): void {
    const { engine } = this.match;
    engine.begin(index);
    let played = 1;
    while (engine.playTurn() && played <= turns) played++;
    if (played !== turns) throw unrepeatable();
  }

  /** The moment at which a game is proved endless is no property of the game, so no measure may depend on it. */
  private checkSettled(index: number): void {
    const { match } = this;
    const { observer, engine } = match;
    if (observer === null) return;
    const [atProof, later] = [0, TURNS_PAST_PROOF].map((turns) => {
      const observation = new Observation(match, engine);
      engine.listener = observation;
      try {
        const result = match.play(index);
        for (let played = 0; played < turns; played++) if (!engine.playTurn()) break;
        return observation.endLoneGame(result);
      } finally {
        engine.listener = null;
      }
    });
    const name = Object.keys(observer.measures).find((_, i) => atProof[i] !== later[i]);
    if (name === undefined) return;
    throw new ObserverFault(
      `gives ${quote(name)} for an endless game, where it depends on how long the game is watched; give null for it when result.turns is null`,
    );
  }

  private checkScale(name: string): void {
    const { match, scaledMeasures } = this;
    if (scaledMeasures.has(name) || match.observer === null) return;
    const observation = new Observation(match);
    for (let index = 0; index < GAMES_FOR_SCALE && observation.findLargest(name) < SMALLEST_SCALE; index++) {
      measureGame(match, index, observation);
    }
    if (observation.findLargest(name) >= SMALLEST_SCALE) {
      scaledMeasures.add(name);
      return;
    }
    throw new ObserverFault(
      `gives values of ${quote(name)} below ${SMALLEST_SCALE}, too small to be summed exactly; scale them up, as by giving them in parts per billion`,
    );
  }
}
