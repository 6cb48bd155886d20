/** Tallies one batch, without allocating. A short game takes a few hundred nanoseconds, so this must take far less. */
import type { Ending } from '../engine/game.js';
import type { Records } from '../engine/records.js';
import { EXACT_UP_TO, forEachBin, HistogramBuilder } from '../stats/lengths.js';
import { ExactSum, type Moments, MomentsBuilder } from '../stats/sums.js';
import { pointsPerGame, scoreUnit } from './score.js';
import type { MeasureTally, SumPair, Tally } from './tally.js';

const OUTCOMES = ['win', 'draw', 'endless', 'capped'];

/** One histogram serves every batch of a thread in turn: it is too large to make for each. */
let sharedLengths: HistogramBuilder | undefined;

export class TallyBuilder {
  private games = 0;
  private readonly keys: string[];
  private readonly firstOutcome: number;
  private readonly unfinished: number;
  private readonly outcomeKeys: Int32Array;
  /** By ending: 1 if it is of that kind. */
  private readonly endless: Uint8Array;
  private readonly finished: Uint8Array;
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
  /** By entrant: what unwon games add to the sums of its points and of their squares, and its points in one unit. */
  private readonly shares: (readonly [points: ExactSum, squares: ExactSum])[];
  private readonly points: Int32Array;
  private waits: (readonly [answers: ExactSum, looks: ExactSum])[] | undefined;

  /** `unit` games share a deal: one in each rotation of the entrants. */
  constructor(
    endings: readonly Ending[],
    private readonly players: number,
    private readonly unit: number,
    private readonly hasCounter: boolean,
  ) {
    const numbered = (kind: string): string[] => Array.from({ length: players }, (_, i) => `${kind}:${i + 1}`);
    const setOf = (...outcomes: string[]): Uint8Array =>
      Uint8Array.from(endings, ({ outcome }) => Number(outcomes.includes(outcome)));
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
    this.shares = Array.from({ length: players }, () => [new ExactSum(), new ExactSum()]);
    this.points = new Int32Array(players);
    sharedLengths ??= new HistogramBuilder();
    this.lengths = sharedLengths;
    this.lengths.take();
  }

  isEndless(ending: number): boolean {
    return this.endless[ending] === 1;
  }

  /** Adds whole units, and completes their records: the winning entrant, and no length for an endless game. */
  add(records: Records, from: number, to: number): void {
    this.games += to - from;
    this.addGames(records, from, to);
    if (records.entrant.subarray(from, to).includes(0)) this.addShares(records, from, to);
    // A game alone has no pairs, and the moments of its length follow from the histogram.
    if (!this.sumsUnits) return;
    for (let start = from; start < to; start += this.unit) this.addUnit(records, start);
  }

  /** Adds an entrant's answers to `looksUntilWrongCall`: how many were finite, and their sum. Entrants count from 0. */
  addWaits(entrant: number, answers: number, looks: number): void {
    if (answers === 0) return;
    this.waits ??= this.shares.map(() => [new ExactSum(), new ExactSum()]);
    this.waits[entrant][0].addProduct(answers, 1);
    this.waits[entrant][1].addProduct(looks, 1);
  }

  build(measures: readonly MeasureTally[]): Tally {
    const { sums, pairs, lengths, longSum: sum, longSquares: squares } = this;
    for (let ending = 0; ending < this.firstOutcome; ending++) {
      sums[this.outcomeKeys[ending]] += sums[ending];
      if (this.finished[ending] === 0) sums[this.unfinished] += sums[ending];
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
    // The square of a unit's count is that count plus twice its pairs.
    const counts = Object.fromEntries(this.keys.map((key, i) => [key, [sums[i], sums[i] + 2 * pairs[i]] as const]));
    const worth = pointsPerGame(this.players);
    const scores = this.shares.map(([points, pointSquares], i): SumPair => {
      const [wins, winSquares] = counts[`entrant:${i + 1}`];
      points.addProduct(worth, wins);
      pointSquares.addProduct(worth * worth, winSquares);
      return [String(points), String(pointSquares)];
    });
    return {
      games: this.games,
      units: this.games / this.unit,
      counts,
      turns: this.sumsUnits ? this.turns.build() : ofSingleGames,
      turnSquares: String(squares),
      longest,
      lengths: histogram,
      counter: this.counter.build(),
      measures,
      scores,
      ...(this.waits && { waits: this.waits.map(([answers, looks]): SumPair => [String(answers), String(looks)]) }),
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
        if (finished[ending] === 0) continue;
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

  /** The points for wins follow from their counts, so only a unit with an unwon game has to be scored. */
  private addShares(records: Records, from: number, to: number): void {
    const { unit, players, points, shares } = this;
    const { entrant: winners } = records;
    const worth = pointsPerGame(players);
    for (let at = from; at < to; at++) {
      if (winners[at] !== 0) continue;
      const start = at - ((at - from) % unit);
      scoreUnit(records, start, unit, points);
      for (let entrant = 0; entrant < players; entrant++) {
        let won = 0;
        for (let i = start; i < start + unit; i++) won += winners[i] === entrant + 1 ? worth : 0;
        shares[entrant][0].addProduct(points[entrant] - won, 1);
        shares[entrant][1].addProduct(points[entrant] - won, points[entrant] + won);
      }
      at = start + unit - 1;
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
      if (this.finished[ending] === 0) {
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
