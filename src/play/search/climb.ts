/** One climb from deal to deal towards longer games, in this thread. */

import type { Deal } from '../../engine/game.js';
import type { Records } from '../../engine/records.js';
import type { Rewinder } from '../../games/rewind.js';
import { seedKey } from '../../random/keys.js';
import { Random } from '../../random/random.js';
import type { Match } from '../match.js';
import { sampleProof } from '../probe/proof-trial.js';
import { Arrangement } from './arrangement.js';
import { type ClimbTask, type Find, type Finds, mergeFinds, NO_FINDS } from './finds.js';

/** Every deal is played as this game of the table, so that any chance in it can be repeated. */
export const GAME_INDEX = 0;

/** The part of a fresh climb that goes on shuffled deals, to pick where it starts. */
const SAMPLING_SHARE = 0.1;
/** A step down is taken with a chance that falls by a factor of e for each such share of the length lost. */
const TEMPERATURE = 0.02;
/**
 * Each time this many steps in a row are refused, a step makes one more change. Where neighbouring deals have nothing
 * in common, the climb so turns into plain sampling, and does not try the same few neighbours again and again.
 */
const PATIENCE = 500;
const MAX_CHANGES = 6;
/** Rewinding costs about as much as a thousand games, so one in this many is rewound. */
const GAMES_PER_REWIND = 10_000;

/** The table's own deal, or else its first shuffled one. */
function firstDeal({ engine }: Match): Deal {
  let first: Deal = [];
  engine.listener = {
    dealt(deal) {
      first = deal;
    },
  };
  engine.begin(GAME_INDEX);
  engine.listener = null;
  return first;
}

export class Climb {
  private readonly random = new Random();
  private finds: Finds = NO_FINDS;
  private games = 0;
  private capped = 0;
  /** A finished game must be longer than this to be kept. */
  private minTurns = 0;

  constructor(
    private readonly match: Match,
    private readonly rewinder: Rewinder | null,
    private readonly task: ClimbTask,
    private readonly beforeGame: (deal: Deal) => void,
  ) {
    this.random.rekey(seedKey(`${task.table.seed}/search`), task.number, 0);
  }

  run(): Finds {
    const { task, rewinder } = this;
    const rewinds = rewinder === null ? 0 : Math.min(task.games - 1, Math.ceil(task.games / GAMES_PER_REWIND));
    this.anneal(task.games - rewinds);
    for (const find of this.finds.longest.filter(({ deal }) => deal !== task.start).slice(0, rewinds)) {
      const relative = this.isDone ? null : rewinder?.longerRelative(this.parse(find.deal));
      if (relative) this.play(relative);
    }
    this.anneal(task.games);
    return { ...this.finds, games: this.games, capped: this.capped };
  }

  private get isDone(): boolean {
    return this.task.goal === 'endless' && this.finds.endless.length >= this.task.keep;
  }

  /** Annealing at a constant temperature, until `until` games have been played. The first is the start itself. */
  private anneal(until: number): void {
    const { random, task } = this;
    const start = this.finds.longest[0]?.deal ?? task.start;
    const shape = start === null ? firstDeal(this.match) : this.parse(start);
    const [here, next] = [new Arrangement(shape), new Arrangement(shape)];
    const sampled = start === null ? Math.ceil(task.games * SAMPLING_SHARE) : 0;
    let height = this.finds.longest[0]?.turns ?? 0;
    for (let refused = 0; this.games < until && !this.isDone; refused++) {
      next.copy(here);
      if (this.games > 0) this.step(next, this.games < sampled || height === 0, refused);
      const reached = this.play(next.deal());
      if (reached < height * (1 - TEMPERATURE * random.exponential())) continue;
      if (reached !== height) refused = 0;
      here.copy(next);
      height = reached;
    }
  }

  private step(arrangement: Arrangement, afresh: boolean, refused: number): void {
    const changes = Math.min(MAX_CHANGES, 1 + Math.floor(refused / PATIENCE));
    if (afresh) arrangement.shuffle(this.random);
    else for (let i = 0; i < changes; i++) arrangement.change(this.random);
  }

  /** Plays a deal, keeps it if it is worth keeping, and returns how high it stands. */
  private play(deal: Deal): number {
    const { kernel, game } = this.match;
    this.beforeGame(deal);
    kernel.deal = deal;
    const record = this.match.playOnKernel(GAME_INDEX);
    const { outcome, reason } = game.endings[record.ending[0]];
    this.games++;
    if (outcome === 'capped') {
      this.capped++;
      return 0;
    }
    if (outcome === 'endless') {
      if (this.finds.endless.length >= this.task.keep) return 0;
      this.keep({ endless: [this.createFind(deal, record)] });
      const ownDeal = this.match.engine.deal;
      this.match.engine.deal = deal;
      sampleProof(this.match, GAME_INDEX, reason);
      this.match.engine.deal = ownDeal;
      return 0;
    }
    const length = record.turns[0];
    if (length > this.minTurns && !this.finds.longest.some(({ turns }) => turns === length)) {
      this.keep({ longest: [this.createFind(deal, record)] });
    }
    return length;
  }

  private keep(finds: Partial<Finds>): void {
    this.finds = mergeFinds(this.finds, { ...NO_FINDS, ...finds }, this.task.keep);
    this.minTurns = this.finds.longest[this.task.keep - 1]?.turns ?? 0;
  }

  private createFind(deal: Deal, { ending: [ending], turns: [turns], counter: [counter] }: Records): Find {
    const { game, kernel } = this.match;
    return { deal: game.formatDeal(deal), ending, turns, counter, isSure: !kernel.usedRandom };
  }

  private parse(deal: string): Deal {
    return this.match.game.parseDeal(deal, this.task.table.rules);
  }
}
