/** Tallies one batch, without allocating. A short game takes a few hundred nanoseconds, so this must take far less. */
import type { Ending } from '../engine/game.js';
import type { Records } from '../engine/records.js';
import { hasSeveralSeats, lowestSeat } from '../rules/state/seat-set.js';
import { EXACT_UP_TO, forEachBin, HistogramBuilder } from '../stats/lengths.js';
import { ExactSum, MomentsBuilder, momentsOfFullUnits } from '../stats/sums.js';
import { scorersOf } from './score.js';
import type { MeasureTally, SumPair, Tally } from './tally.js';
import { entrantIn, UnitCounter } from './unit-counter.js';

/** One histogram serves every batch of a thread in turn: it is too large to make for each. */
let sharedLengths: HistogramBuilder | undefined;

/**
 * Most units are of a few kinds, so `build` counts one of each. A kind is a number with a digit for each game, which
 * gives its ending and the one seat that scored. A unit that has no such number below this is counted on its own.
 */
const KINDS = 1024;

type ExactPair = readonly [ExactSum, ExactSum];

const createPairs = (length: number): ExactPair[] => Array.from({ length }, () => [new ExactSum(), new ExactSum()]);
const inDecimal = ([first, second]: ExactPair): SumPair => [String(first), String(second)];

export class TallyBuilder {
  private games = 0;
  private readonly unit: UnitCounter;
  /** By ending: 1 if it is endless. */
  private readonly endless: Uint8Array;
  /** By key, up to the scores: the sum over units of its count, and of that count squared. */
  private readonly sums: Float64Array;
  private readonly squares: Float64Array;
  /** By entrant: the same of its points, which outgrow a float. */
  private readonly scores: ExactPair[];
  /** By kind: how many units were of it. */
  private readonly alike = new Float64Array(KINDS);
  private readonly turns = new MomentsBuilder();
  /** Of the lengths that the histogram does not keep exactly. */
  private readonly longSum = new ExactSum();
  private readonly longSquares = new ExactSum();
  private readonly counter = new MomentsBuilder();
  private readonly lengths: HistogramBuilder;
  private waits: ExactPair[] | undefined;

  /** `unit` games share a deal: one in each rotation of the entrants. */
  constructor(
    endings: readonly Ending[],
    players: number,
    unit: number,
    private readonly hasCounter: boolean,
  ) {
    this.unit = new UnitCounter(endings, players, unit);
    this.endless = Uint8Array.from(endings, ({ outcome }) => Number(outcome === 'endless'));
    this.sums = new Float64Array(this.unit.keys.indexOf('score:1'));
    this.squares = new Float64Array(this.sums.length);
    this.scores = createPairs(players);
    sharedLengths ??= new HistogramBuilder();
    this.lengths = sharedLengths;
    this.lengths.take();
  }

  isEndless(ending: number): boolean {
    return this.endless[ending] === 1;
  }

  /** Adds whole units, and completes their records: the winning entrant, and no length for an endless game. */
  add(records: Records, from: number, to: number): void {
    const { ending: endings, seat, entrant, turns: lengths, counter } = records;
    const { unit, alike, endless, sumsUnits } = this;
    const { players, size } = unit;
    const digits = endless.length * players;
    this.games += to - from;
    for (let start = from; start < to; start += size) {
      let kind = 0;
      let finished = 0;
      let allTurns = 0;
      let allCounts = 0;
      for (let at = start; at < start + size; at++) {
        const ending = endings[at];
        const scorers = scorersOf(records, at, players);
        const digit = scorers > 0 && !hasSeveralSeats(scorers) ? ending * players + lowestSeat(scorers) - 1 : KINDS;
        kind = Math.min(KINDS, kind * digits + digit);
        entrant[at] = seat[at] === 0 ? 0 : 1 + entrantIn(seat[at] - 1, at - start, players);
        if (unit.isFinished(ending)) {
          this.addLength(lengths[at]);
          finished++;
          allTurns += lengths[at];
          allCounts += counter[at];
        } else if (endless[ending] === 1) lengths[at] = counter[at] = 0;
      }
      if (kind < KINDS) alike[kind]++;
      else this.addCounts(unit.read(records, start), 1);
      if (sumsUnits) this.turns.addUnit(finished, allTurns);
      if (this.hasCounter) this.counter.addUnit(finished, allCounts);
    }
  }

  /** Adds an entrant's answers to `looksUntilWrongCall`: how many were finite, and their sum. Entrants count from 0. */
  addWaits(entrant: number, answers: number, looks: number): void {
    if (answers === 0) return;
    this.waits ??= createPairs(this.scores.length);
    this.waits[entrant][0].addProduct(answers, 1);
    this.waits[entrant][1].addProduct(looks, 1);
  }

  build(measures: readonly MeasureTally[]): Tally {
    const { games, unit, longSum: sum, longSquares: squares } = this;
    for (let kind = 0; kind < KINDS; kind++) {
      if (this.alike[kind] > 0) this.addCounts(this.countKind(kind), this.alike[kind]);
    }
    const longest = this.lengths.largest;
    const lengths = this.lengths.take();
    forEachBin(lengths, (turns, times) => {
      if (turns > EXACT_UP_TO) return;
      sum.addProduct(turns, times);
      squares.addProduct(turns * turns, times);
    });
    const counts: Tally['counts'] = Object.fromEntries(
      Array.from(this.sums, (total, key) => [unit.keys[key], [total, this.squares[key]]]),
    );
    const finished = games - counts.unfinished[0];
    return {
      games,
      units: games / unit.size,
      counts,
      turns: this.sumsUnits ? this.turns.build() : momentsOfFullUnits(finished, 1, String(sum), String(squares)),
      turnSquares: String(squares),
      longest,
      lengths,
      counter: this.counter.build(),
      measures,
      scores: this.scores.map(inDecimal),
      ...(this.waits && { waits: this.waits.map(inDecimal) }),
    };
  }

  /** Otherwise each game stands alone, and the moments of its length follow from the histogram. */
  private get sumsUnits(): boolean {
    return this.unit.size > 1 || this.hasCounter;
  }

  private addLength(turns: number): void {
    this.lengths.add(turns);
    if (turns <= EXACT_UP_TO) return;
    this.longSum.addProduct(turns, 1);
    this.longSquares.addProduct(turns, turns);
  }

  private countKind(kind: number): Int32Array {
    const { unit } = this;
    const digits = this.endless.length * unit.players;
    unit.clear();
    for (let rotation = unit.size - 1, rest = kind; rotation >= 0; rotation--, rest = Math.floor(rest / digits)) {
      unit.count(Math.floor((rest % digits) / unit.players), 1 << (rest % unit.players), rotation);
    }
    return unit.counts;
  }

  /** Adds so many units, which each had these counts. */
  private addCounts(counts: Int32Array, units: number): void {
    const { sums, squares, scores } = this;
    for (let key = 0; key < sums.length; key++) {
      sums[key] += units * counts[key];
      squares[key] += units * counts[key] * counts[key];
    }
    for (let entrant = 0; entrant < scores.length; entrant++) {
      const points = counts[sums.length + entrant];
      scores[entrant][0].addProduct(points, units);
      scores[entrant][1].addProduct(points * points, units);
    }
  }
}
