/** Many tables of one game, at each of which a learner holds one seat or all. docs/learning.md is the manual. */

import { InputError } from '../base/errors.js';
import { plural, quote } from '../base/text.js';
import type { Learning } from '../engine/game.js';
import { gameHasRaces } from '../games/strategy-fit.js';
import { seatEntrant, unwatched, type Watch } from '../play/contestant.js';
import { modulesOf } from '../play/entrant.js';
import { getTableFacts } from '../play/match.js';
import type { Table } from '../play/table.js';
import type { Encoder, ObservationPart } from '../players/encoder.js';
import type { Contestant } from '../players/seating.js';
import { hasSeat, listSeats } from '../rules/state/seat-set.js';
import { CheckedTable } from './checked-table.js';
import { createLearner, LearnerTable, writeEmptyMask } from './learner-table.js';
import { readSnapshot, writeSnapshot } from './snapshot.js';

/** When a table whose game has ended deals the next: in that step, in the one after, or when it is reset. */
export const AUTORESETS = ['same-step', 'next-step', 'disabled'] as const;

export interface EnvironmentSettings {
  /** How many games are in progress at once. */
  readonly tables: number;
  /** Whether an illegal action ends its game with no reward, and is no error. */
  readonly forfeits: boolean;
  readonly allSeats: boolean;
  /** The version of the observation. */
  readonly observation: number;
  readonly autoreset: (typeof AUTORESETS)[number];
}

/** One entry, or one row, for each table. The arrays are reused: the next call overwrites them. */
export interface EnvironmentStep {
  /** What the learner sees now. Where a game has just ended under same-step resets, that is already the next game. */
  readonly observations: Uint8Array;
  /** 1 for each legal action. */
  readonly masks: Uint8Array;
  /** The index of the game that is observed, and the seat that observes it, from 1. */
  readonly games: Float64Array;
  readonly seats: Uint8Array;
  /** 1 where the learner has just won. When it holds all seats, a table has an entry for each, from seat 1. */
  readonly rewards: Uint8Array;
  /** 1 where the game was won, drawn, proved endless, or forfeited. */
  readonly terminated: Uint8Array;
  /** 1 where it reached the cap on turns. */
  readonly truncated: Uint8Array;
  readonly forfeited: Uint8Array;
  /** The last sight of a game that has just ended, from the seat that acted last. Other rows mean nothing. */
  readonly finalObservations: Uint8Array;
}

function rowsOf(bytes: Uint8Array, size: number): Uint8Array[] {
  return Array.from({ length: bytes.length / size }, (_, i) => bytes.subarray(i * size, (i + 1) * size));
}

export class Environment {
  readonly actions: readonly string[];
  readonly observationSize: number;
  readonly observationLayout: readonly ObservationPart[];
  /** With `settings.observation`, this names the layout. */
  readonly observationFamily: Encoder['family'];
  /** How many seats of each table the learner holds. */
  readonly learners: number;
  private readonly result: EnvironmentStep;
  private readonly rows: Record<'observations' | 'masks' | 'finals', Uint8Array[]>;
  /** 1 for a table whose game has been reported as over, and which has not dealt another. */
  private readonly idle: Uint8Array;
  private seed: string;
  private nextGame = 0;
  private state: 'new' | 'playing' | 'closed' = 'new';

  constructor(
    /** Its first `learners` entrants only hold the learner's places. */
    readonly table: Table,
    private readonly seated: readonly LearnerTable[],
    readonly settings: EnvironmentSettings,
  ) {
    const { encoders } = seated[0];
    const { size, layout, actions, family } = encoders[0];
    const bytes = (each = 1): Uint8Array => new Uint8Array(seated.length * each);
    this.actions = actions;
    this.observationSize = size;
    this.observationLayout = layout;
    this.observationFamily = family;
    this.learners = encoders.length;
    this.seed = table.seed;
    this.idle = bytes();
    this.result = {
      observations: bytes(size),
      masks: bytes(actions.length),
      games: new Float64Array(seated.length),
      seats: bytes(),
      rewards: bytes(this.learners),
      terminated: bytes(),
      truncated: bytes(),
      forfeited: bytes(),
      finalObservations: bytes(size),
    };
    this.rows = {
      observations: rowsOf(this.result.observations, size),
      masks: rowsOf(this.result.masks, actions.length),
      finals: rowsOf(this.result.finalObservations, size),
    };
  }

  get tables(): number {
    return this.seated.length;
  }

  /**
   * Starts a new game at every table, or at those that `mask` marks. With a seed, games count from 0 again, or from
   * past the games of that seed that the other tables hold. Without one, the count goes on.
   */
  reset(seed?: string | number, mask?: ArrayLike<number | boolean>): EnvironmentStep {
    if (mask === undefined) this.checkOpen();
    else this.checkMask(mask);
    if (seed !== undefined) {
      this.seed = String(seed);
      const held = this.seated.filter((table, at) => mask !== undefined && !mask[at] && table.seed === this.seed);
      this.nextGame = held.reduce((next, { index }) => Math.max(next, index + 1), 0);
    }
    this.startUpdate();
    for (let at = 0; at < this.tables; at++) if (mask === undefined || mask[at]) this.deal(at);
    this.state = 'playing';
    return this.result;
  }

  /** Takes one action at each table, and plays on to the learner's next choice there. */
  step(actions: ArrayLike<number>): EnvironmentStep {
    this.checkActions(actions);
    const { seated, idle } = this;
    this.startUpdate();
    for (let at = 0; at < seated.length; at++) {
      if (idle[at] === 1) {
        this.deal(at);
      } else if (this.rows.masks[at][actions[at]] === 0) {
        this.result.forfeited[at] = 1;
        this.finish(at, 0, false);
      } else {
        const table = seated[at];
        table.act(actions[at]);
        const { outcome } = table;
        if (outcome === null) this.show(at);
        else this.finish(at, table.winners, outcome === 'capped');
      }
    }
    this.state = 'playing';
    return this.result;
  }

  /** What each seat of the learner's sees now, whoever has the choice: `learners` rows for each table, in seat order. */
  observe(): Uint8Array {
    this.checkPlaying();
    const { learners, observationSize } = this;
    if (!this.settings.allSeats) return this.result.observations.slice();
    const bytes = new Uint8Array(this.tables * learners * observationSize);
    for (const [i, row] of rowsOf(bytes, observationSize).entries()) {
      this.seated[Math.floor(i / learners)].observeFrom((i % learners) + 1, row);
    }
    return bytes;
  }

  /** For each table, what the seat that observes it sees, as text. */
  render(): string[] {
    this.checkPlaying();
    return this.seated.map((table, at) => `game ${table.index}\n${table.render(this.rows.masks[at])}`);
  }

  /** The games in progress, for `restore`. */
  save(): string {
    this.checkOpen();
    const { seed, nextGame, idle } = this;
    const tables = this.state === 'playing' ? this.seated : [];
    const games = tables.map((table, at) => [table.seed as string, table.index, table.actions, idle[at]] as const);
    return writeSnapshot({ seed, nextGame, games }, this.table, this.settings);
  }

  /** Goes back to what an environment with the same options saved, by playing its games in progress again. */
  restore(snapshot: string): EnvironmentStep {
    this.checkOpen();
    const { seed, nextGame, games } = readSnapshot(snapshot, this.table, this.settings);
    this.startUpdate();
    this.seed = seed;
    this.nextGame = nextGame;
    for (const [at, [gameSeed, index, actions, isIdle]] of games.entries()) {
      this.seated[at].begin(gameSeed, index);
      for (const action of actions) this.seated[at].act(action);
      this.show(at);
      this.idle[at] = isIdle;
      if (isIdle) writeEmptyMask(this.rows.masks[at]);
    }
    if (games.length > 0) this.state = 'playing';
    return this.result;
  }

  /** Lets the other players release what they hold, such as the processes of `exec`. */
  close(): void {
    if (this.state !== 'closed') for (const table of this.seated) table.close();
    this.state = 'closed';
  }

  private startUpdate(): void {
    const { rewards, terminated, truncated, forfeited } = this.result;
    for (const flags of [rewards, terminated, truncated, forfeited]) flags.fill(0);
    // If a strategy fails half way, the tables are out of step with each other until the next reset.
    this.state = 'new';
  }

  private deal(at: number): void {
    this.idle[at] = 0;
    this.seated[at].begin(this.seed, this.nextGame++);
    this.show(at);
  }

  private show(at: number): void {
    const table = this.seated[at];
    table.observe(this.rows.observations[at]);
    table.writeMask(this.rows.masks[at]);
    this.result.games[at] = table.index;
    this.result.seats[at] = table.seat;
  }

  private finish(at: number, winners: number, isCapped: boolean): void {
    const { rows, result, settings } = this;
    const table = this.seated[at];
    if (!settings.allSeats) result.rewards[at] = Number(hasSeat(winners, table.seat));
    else for (const seat of listSeats(winners)) result.rewards[at * this.learners + seat - 1] = 1;
    (isCapped ? result.truncated : result.terminated)[at] = 1;
    table.observe(rows.finals[at]);
    if (settings.autoreset === 'same-step') {
      this.deal(at);
      return;
    }
    this.idle[at] = 1;
    rows.observations[at].set(rows.finals[at]);
    writeEmptyMask(rows.masks[at]);
  }

  private checkOpen(): void {
    if (this.state === 'closed') throw new InputError('the environment is closed; open another');
  }

  private checkPlaying(): void {
    this.checkOpen();
    if (this.state === 'new') throw new InputError('no game is in progress; reset first, at every table');
  }

  private checkMask(mask: ArrayLike<unknown>): void {
    const isFlag = (value: unknown): boolean => typeof value === 'boolean' || value === 0 || value === 1;
    if (typeof mask !== 'object' || mask?.length !== this.tables || !Array.from(mask).every(isFlag)) {
      throw new InputError(`the mask of a reset must be a list of ${this.tables}, with 1 or 0 for each table`);
    }
    if (Array.from(mask).every(Boolean)) this.checkOpen();
    else this.checkPlaying();
  }

  private checkActions(actions: ArrayLike<number>): void {
    this.checkPlaying();
    if (typeof actions !== 'object' || actions?.length !== this.tables) {
      throw new InputError(`a step takes a list of ${plural(this.tables, 'action')}, one for each table`);
    }
    const { actions: names, settings, idle } = this;
    for (let at = 0; at < actions.length; at++) {
      const action = actions[at];
      if (!Number.isInteger(action) || action < 0 || action >= names.length) {
        throw new InputError(
          `actions[${at}] must be a whole number from 0 to ${names.length - 1}, not ${quote(action)}`,
        );
      }
      if (idle[at] === 1 && settings.autoreset === 'disabled') {
        throw new InputError(`the game at table ${at} is over; reset that table first`);
      }
      const mask = this.rows.masks[at];
      if (mask[action] === 0 && idle[at] === 0 && !settings.forfeits) throw refuseAction(at, action, names, mask);
    }
  }
}

function refuseAction(at: number, action: number, names: readonly string[], mask: Uint8Array): InputError {
  const legal = names.flatMap((name, i) => (mask[i] === 1 ? [`${i} (${name})`] : []));
  return new InputError(
    `actions[${at}] is ${action} (${names[action]}), which is illegal; pick from ${legal.join(', ')}`,
  );
}

export async function createEnvironment(
  table: Table,
  settings: EnvironmentSettings,
  given?: Watch,
): Promise<Environment> {
  const facts = getTableFacts(table);
  const learners = settings.allSeats ? table.players : 1;
  const createEncoder = (facts.game.learning as Learning).prepareEncoders(facts, settings.observation);
  const first = createEncoder();
  // An encoder that keeps no history can serve every seat of every table.
  const shared = first.readsEvents ? null : Array.from({ length: learners }, () => first);
  const watch = given ?? unwatched();
  const hasModules = table.game_file !== undefined || modulesOf(table.entrants).length > 0;
  // A watched thread serves one environment. The caller's own thread may hold others.
  const isInterleaved = settings.tables > 1 || given === undefined;
  const TableClass = hasModules && isInterleaved ? CheckedTable : LearnerTable;
  const seated: LearnerTable[] = [];
  // Players remember their game, so each table has its own.
  while (seated.length < settings.tables) {
    const encoders = shared ?? Array.from({ length: learners }, createEncoder);
    const contestants: Contestant[] = [];
    for (const at of table.entrants.keys()) {
      const own = at >= learners || gameHasRaces(facts.game) ? await seatEntrant(table, at, facts, watch) : null;
      contestants.push(at < learners ? createLearner(encoders[at], own) : (own as Contestant));
    }
    seated.push(new TableClass(table, facts, encoders, contestants, watch.currentCall));
  }
  return new Environment(table, seated, settings);
}
