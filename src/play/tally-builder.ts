/** Tallies one batch, without allocating. A short game takes a few hundred nanoseconds, so this must take far less. */
import type { Ending } from '../rules/game.js';
import type { Records } from '../rules/records.js';
import { EXACT_UP_TO, forEachBin, HistogramBuilder } from '../stats/lengths.js';
import { ExactSum, type Moments, MomentsBuilder } from '../stats/sums.js';
import type { MeasureTally, Tally } from './tally.js';

const OUTCOMES = ['win', 'draw', 'endless', 'capped'];

/** One histogram serves every batch of a thread in turn: it is too large to make for each. */
let sharedLengths: HistogramBuilder | undefined;

export class TallyBuilder {
  private games = 0;
  private readonly keys: string[];
  private readonly firstOutcome: number;
  private readonly unfinished: number;
  private readonly outcomeKeys: Int32Array;
  /** Bit sets of endings. */
  private readonly endless: number;
  private readonly finished: number;
  /** By key: the games that it happened in, and the pairs of such games that share a unit. */
  private readonly sums: Float64Array;
  private readonly pairs: Float64Array;
  private readonly inUnit: Int32Array;
  private readonly turns = new MomentsBuilder();
  private readonly counter = new MomentsBuilder();
  /** Of the lengths that the histogram does not keep exactly. */
  private readonly longSum = new ExactSum();
  private readonly longSquares = new ExactSum();
  private readonly lengths: HistogramBuilder;

  /** `unit` games share a deal: one in each rotation of the entrants. */
  constructor(
    endings: readonly Ending[],
    private readonly players: number,
    private readonly unit: number,
    private readonly hasCounter: boolean,
  ) {
    const numbered = (kind: string): string[] => Array.from({ length: players }, (_, i) => `${kind}:${i + 1}`);
    const setOf = (...outcomes: string[]): number =>
      endings.reduce((set, { outcome }, i) => (outcomes.includes(outcome) ? set | (1 << i) : set), 0);
    this.keys = [
      ...endings.map(({ reason }) => `ending:${reason}`),
      ...OUTCOMES.map((outcome) => `outcome:${outcome}`),
      'unfinished',
      ...numbered('seat'),
      ...numbered('entrant'),
    ];
    this.firstOutcome = endings.length;
    this.unfinished = this.keys.indexOf('unfinished');
    this.outcomeKeys = Int32Array.from(endings, ({ outcome }) => this.firstOutcome + OUTCOMES.indexOf(outcome));
    this.endless = setOf('endless');
    this.finished = setOf('win', 'draw');
    this.sums = new Float64Array(this.keys.length);
    this.pairs = new Float64Array(this.keys.length);
    this.inUnit = new Int32Array(this.keys.length);
    sharedLengths ??= new HistogramBuilder();
    this.lengths = sharedLengths;
    this.lengths.take();
  }

  isEndless(ending: number): boolean {
    return ((this.endless >> ending) & 1) === 1;
  }

  /** Adds whole units, and completes their records: the winning entrant, and no length for an endless game. */
  add(records: Records, from: number, to: number): void {
    this.games += to - from;
    this.addGames(records, from, to);
    // A game alone has no pairs, and the moments of its length follow from the histogram.
    if (!this.sumsUnits) return;
    for (let start = from; start < to; start += this.unit) this.addUnit(records, start);
  }

  build(measures: readonly MeasureTally[]): Tally {
    const { sums, pairs, lengths, longSum: sum, longSquares: squares } = this;
    for (let ending = 0; ending < this.firstOutcome; ending++) {
      sums[this.outcomeKeys[ending]] += sums[ending];
      if (((this.finished >> ending) & 1) === 0) sums[this.unfinished] += sums[ending];
    }
    const longest = lengths.largest;
    const histogram = lengths.take();
    forEachBin(histogram, (turns, games) => {
      if (turns > EXACT_UP_TO) return;
      sum.addProduct(turns, games);
      squares.addProduct(turns * turns, games);
    });
    const n = this.games - sums[this.unfinished];
    const ofSingleGames: Moments = { units: n, n, nn: n, x: String(sum), xx: String(squares), xn: String(sum) };
    return {
      games: this.games,
      units: this.games / this.unit,
      // The square of a unit's count is that count plus twice its pairs.
      counts: Object.fromEntries(this.keys.map((key, i) => [key, [sums[i], sums[i] + 2 * pairs[i]]])),
      turns: this.sumsUnits ? this.turns.build() : ofSingleGames,
      turnSquares: String(squares),
      longest,
      lengths: histogram,
      counter: this.counter.build(),
      measures,
    };
  }

  private get sumsUnits(): boolean {
    return this.unit > 1 || this.hasCounter;
  }

  private addGames(records: Records, from: number, to: number): void {
    const { ending: endings, seat: seats, entrant: entrants, turns: lengths } = records;
    const { sums, unit, finished, unfinished, players } = this;
    for (let i = from, rotation = 0; i < to; i++, rotation = rotation + 1 === unit ? 0 : rotation + 1) {
      const ending = endings[i];
      const seat = seats[i];
      sums[ending]++;
      if (seat === 0) {
        entrants[i] = 0;
        if (this.isEndless(ending)) lengths[i] = records.counter[i] = 0;
        if (((finished >> ending) & 1) === 0) continue;
      } else {
        const behind = seat - rotation;
        const entrant = behind + (unit & ((behind - 1) >> 31));
        entrants[i] = entrant;
        sums[unfinished + seat]++;
        sums[unfinished + players + entrant]++;
      }
      const turns = lengths[i];
      this.lengths.add(turns);
      if (turns <= EXACT_UP_TO) continue;
      this.longSum.addProduct(turns, 1);
      this.longSquares.addProduct(turns, turns);
    }
  }

  private addUnit({ ending: endings, seat, entrant, turns, counter }: Records, start: number): void {
    const { inUnit, unfinished } = this;
    let finished = 0;
    let allTurns = 0;
    let allCounts = 0;
    for (let key = 0; key < inUnit.length; key++) inUnit[key] = 0;
    for (let i = start; i < start + this.unit; i++) {
      const ending = endings[i];
      this.pair(ending);
      this.pair(this.outcomeKeys[ending]);
      if (((this.finished >> ending) & 1) === 0) {
        this.pair(unfinished);
        continue;
      }
      finished++;
      allTurns += turns[i];
      allCounts += counter[i];
      if (seat[i] === 0) continue;
      this.pair(unfinished + seat[i]);
      this.pair(unfinished + this.players + entrant[i]);
    }
    this.turns.addUnit(finished, allTurns);
    if (this.hasCounter) this.counter.addUnit(finished, allCounts);
  }

  /** A game makes a pair with each earlier one of its unit that has the same key. */
  private pair(key: number): void {
    this.pairs[key] += this.inUnit[key]++;
  }
}
