import { resolveOptions } from '../base/options.js';
import type { Engine } from '../engine/engine.js';
import type { Deal, Game, Kernel } from '../engine/game.js';
import { createRecords, type Records } from '../engine/records.js';
import { type Contestant, entrantInSeat, Seating } from '../players/seating.js';
import { getGame, loadGame } from '../plugins/load-game.js';
import { loadObserver } from '../plugins/load-observer.js';
import type { GameResult, Observer } from '../plugins/observer.js';
import { listSeats } from '../rules/state/seat-set.js';
import { checkVersion, closeContestant, seatEntrant, unwatched, type Watch } from './contestant.js';
import type { TableFacts } from './entrant.js';
import { scorersOf } from './score.js';
import { type Table, unitSize } from './table.js';

export function getTableFacts(table: Table): TableFacts {
  const { game: name, game_version, players, rules } = table;
  const game = getGame(table);
  checkVersion(`the game ${name}`, game_version, game.version);
  // Resolved again for the game's own copy of each word. One from another thread would be compared letter by letter.
  return { game, players, rules: resolveOptions(game.ruleOptions, Object.entries(rules), `${game.name} rule`) };
}

/** `contestants` are in the order of the table's entrants. Each takes its share of a handicap from seat to seat. */
export function createSeating(table: Table, contestants: readonly Contestant[], currentCall?: Int32Array): Seating {
  const { handicap } = table;
  const seated = handicap ? contestants.map((contestant, i) => ({ ...contestant, share: handicap[i] })) : contestants;
  return new Seating(table.seed, seated, unitSize(table), currentCall);
}

/** A table's live players, its kernel and its engine, in this thread. */
export class Match {
  readonly game: Game;
  readonly seating: Seating;
  /** The fastest way to play this table. */
  readonly kernel: Kernel;
  /** The game that `playOnKernel` played last, as entry 0. */
  readonly lastRecord = createRecords(1);
  private readonly rotations: number;
  private ownEngine: Engine | undefined;

  constructor(
    readonly table: Table,
    readonly facts: TableFacts,
    readonly contestants: readonly Contestant[],
    readonly observer: Observer | null,
    currentCall?: Int32Array,
  ) {
    this.game = facts.game;
    this.rotations = unitSize(table);
    this.seating = createSeating(table, contestants, currentCall);
    const setup = { players: facts.players, rules: facts.rules, maxTurns: table.max_turns };
    const fitsKernel = !this.seating.anyGuesses && !contestants.some(({ needsChoiceView }) => needsChoiceView);
    this.kernel =
      fitsKernel && this.game.createKernel
        ? this.game.createKernel(setup, this.seating, this.parseDeal())
        : this.createEngine();
  }

  /** Plays the rules file, which is slower than a kernel and shows more. Most runs never need it. */
  get engine(): Engine {
    this.ownEngine ??= this.createEngine();
    return this.ownEngine;
  }

  static async open(table: Table, watch: Watch = unwatched()): Promise<Match> {
    await loadGame(table);
    const facts = getTableFacts(table);
    const contestants: Contestant[] = [];
    for (const at of table.entrants.keys()) contestants.push(await seatEntrant(table, at, facts, watch));
    const { observer: module } = table;
    const observer = module && (await watch.setUp(0, () => loadObserver(module)));
    return new Match(table, facts, contestants, observer, watch.currentCall);
  }

  /** The same table with a stand-in for each player, and for none a kernel that would play its part unseen. */
  withPlayers(standIn: (player: object, entrant: number) => object, needsSeen = false): Match {
    const contestants = this.contestants.map(({ builtIn: _, ...one }, at) => ({
      ...one,
      player: standIn(one.player, at),
      mayImagine: one.mayImagine || needsSeen,
    }));
    return new Match(this.table, this.facts, contestants, this.observer, this.seating.currentCall);
  }

  /** Plays game `index` on the kernel. Its result is entry 0 of the records, which the next call overwrites. */
  playOnKernel(index: number): Records {
    this.kernel.playGames(index, 1, this.lastRecord, 0);
    return this.lastRecord;
  }

  /** The entrant in a seat of game `index`, both counted from 1. Seat 0, which means nobody, gives 0. */
  entrantAt(seat: number, index: number): number {
    return seat === 0 ? 0 : entrantInSeat(seat - 1, index, this.rotations) + 1;
  }

  /** Plays game `index` on the engine. */
  play(index: number): GameResult {
    this.engine.playGame(index);
    return this.describeEngine(index);
  }

  /** The result of game `index`, which the engine has just played. */
  describeEngine(index: number): GameResult {
    const { engine } = this;
    return this.describe(index, engine.ending, engine.turns, engine.winners);
  }

  /** The result of game `index`, which is entry `at` of `records`. */
  resultAt(index: number, records: Records, at: number): GameResult {
    return this.describe(index, records.ending[at], records.turns[at], scorersOf(records, at, this.table.players));
  }

  private createEngine(): Engine {
    const engine = this.game.createEngine({ ...this.facts, maxTurns: this.table.max_turns }, this.seating);
    engine.deal = this.parseDeal();
    return engine;
  }

  private parseDeal(): Deal | null {
    const { deal } = this.table;
    return deal === null ? null : this.game.parseDeal(deal, this.facts.rules);
  }

  /** `winners` is a set of seats, which counts only if the game was won. */
  private describe(index: number, ending: number, turns: number, winners: number): GameResult {
    const { outcome, reason } = this.game.endings[ending];
    const winnerSeats = outcome === 'win' ? listSeats(winners) : [];
    const winnerEntrants = winnerSeats.map((seat) => this.entrantAt(seat, index));
    return {
      index,
      outcome,
      reason,
      turns: outcome === 'endless' ? null : turns,
      winnerSeat: winnerSeats.length === 1 ? winnerSeats[0] : null,
      winnerEntrant: winnerSeats.length === 1 ? winnerEntrants[0] : null,
      winnerSeats,
      winnerEntrants,
    };
  }

  close(): void {
    this.contestants.forEach(closeContestant);
  }
}
