/** Reset and step for many tables of Exploding Snap at once. docs/learning.md is its manual. */
import { InputError } from '../base/errors.js';
import { plural, quote } from '../base/text.js';
import { createExplodingEncoder } from '../games/exploding-snap/encoding/encoder.js';
import type { ExplodingEncoder } from '../games/exploding-snap/encoding/position.js';
import { createContestant } from '../play/contestant.js';
import type { TableFacts } from '../play/entrant.js';
import { getTableFacts } from '../play/match.js';
import type { Table } from '../play/table.js';
import { encodeMask, type ObservationPart } from '../rules/encoder.js';
import type { Contestant } from '../rules/seating.js';
import { LearnerTable } from './learner-table.js';

export interface EnvironmentSettings {
  /** How many games are in progress at once. */
  readonly tables: number;
  /** Whether an illegal action ends its game with no reward, and is no error. */
  readonly forfeits: boolean;
}

/** Where the field's players come from, and where they show a watchdog what they are doing. */
export interface FieldSource {
  create(entrant: number, facts: TableFacts): Promise<Contestant>;
  readonly currentCall: Int32Array;
}

/** One entry, or one row, for each table. The arrays are reused: the next call overwrites them. */
export interface EnvironmentStep {
  /** What the learner sees now. Where a game has just ended, that is already the next game. */
  readonly observations: Uint8Array;
  /** 1 for each legal action. */
  readonly masks: Uint8Array;
  /** The index of the game that is observed, and the learner's seat in it, from 1. */
  readonly games: Float64Array;
  readonly seats: Uint8Array;
  /** 1 where the learner has just won. */
  readonly rewards: Uint8Array;
  /** 1 where the game was won by anybody, proved endless, or forfeited. */
  readonly terminated: Uint8Array;
  /** 1 where it reached the cap on turns. */
  readonly truncated: Uint8Array;
  readonly forfeited: Uint8Array;
  /** The last sight of a game that has just ended. Other rows mean nothing. */
  readonly finalObservations: Uint8Array;
}

function rowsOf(bytes: Uint8Array, size: number): Uint8Array[] {
  return Array.from({ length: bytes.length / size }, (_, i) => bytes.subarray(i * size, (i + 1) * size));
}

export class Environment {
  readonly actions: readonly string[];
  private readonly encoder: ExplodingEncoder;
  readonly observationSize: number;
  readonly observationLayout: readonly ObservationPart[];
  private readonly result: EnvironmentStep;
  private readonly rows: Record<'observations' | 'masks' | 'finals', Uint8Array[]>;
  private nextGame = 0;
  private state: 'new' | 'playing' | 'closed' = 'new';

  constructor(
    /** Its entrant 1 only holds the learner's place. */
    readonly table: Table,
    private readonly seated: readonly LearnerTable[],
    private readonly forfeits: boolean,
  ) {
    this.encoder = createExplodingEncoder(table.players, 1);
    const { size, layout, actions } = this.encoder;
    this.actions = actions;
    const bytes = (each = 1): Uint8Array => new Uint8Array(seated.length * each);
    this.observationSize = size;
    this.observationLayout = layout;
    this.result = {
      ...{ observations: bytes(size), masks: bytes(this.actions.length), games: new Float64Array(seated.length) },
      ...{ seats: bytes(), rewards: bytes(), terminated: bytes(), truncated: bytes(), forfeited: bytes() },
      finalObservations: bytes(size),
    };
    this.rows = {
      observations: rowsOf(this.result.observations, size),
      masks: rowsOf(this.result.masks, this.actions.length),
      finals: rowsOf(this.result.finalObservations, size),
    };
  }

  get tables(): number {
    return this.seated.length;
  }

  /** Starts a new game at every table. With a seed, games count from 0 again; without one, the count goes on. */
  reset(seed?: string | number): EnvironmentStep {
    if (this.state === 'closed') throw new InputError('the environment is closed; open another');
    if (seed !== undefined) {
      for (const table of this.seated) table.reseed(String(seed));
      this.nextGame = 0;
    }
    const { rewards, terminated, truncated, forfeited } = this.result;
    for (const flags of [rewards, terminated, truncated, forfeited]) flags.fill(0);
    return this.atEachTable((table) => table.begin(this.nextGame++));
  }

  /** Takes one action at each table, and plays on to the learner's next choice there. */
  step(actions: ArrayLike<number>): EnvironmentStep {
    this.check(actions);
    const { rewards, terminated, truncated, forfeited } = this.result;
    return this.atEachTable((table, at) => {
      const isLegal = this.rows.masks[at][actions[at]] === 1;
      if (isLegal) table.act(actions[at]);
      const outcome = isLegal ? table.outcome : 'forfeit';
      rewards[at] = Number(isLegal && table.hasWon);
      terminated[at] = Number(outcome !== null && outcome !== 'capped');
      truncated[at] = Number(outcome === 'capped');
      forfeited[at] = Number(!isLegal);
      if (outcome === null) return;
      this.encoder.encode(table.view, this.rows.finals[at]);
      table.begin(this.nextGame++);
    });
  }

  /** Lets the other players release what they hold, such as the processes of `exec`. */
  close(): void {
    if (this.state !== 'closed') for (const table of this.seated) table.close();
    this.state = 'closed';
  }

  private atEachTable(play: (table: LearnerTable, at: number) => void): EnvironmentStep {
    // If a strategy fails half way, the tables are out of step with each other until the next reset.
    this.state = 'new';
    this.seated.forEach((table, at) => {
      play(table, at);
      this.encoder.encode(table.view, this.rows.observations[at]);
      encodeMask(table.view, this.rows.masks[at]);
      this.result.games[at] = table.index;
      this.result.seats[at] = table.view.seat;
    });
    this.state = 'playing';
    return this.result;
  }

  private check(actions: ArrayLike<number>): void {
    if (this.state === 'closed') throw new InputError('the environment is closed; open another');
    if (this.state === 'new') throw new InputError('no game is in progress; reset first');
    if (typeof actions !== 'object' || actions?.length !== this.tables) {
      throw new InputError(`a step takes a list of ${plural(this.tables, 'action')}, one for each table`);
    }
    for (let at = 0; at < actions.length; at++) {
      const [action, mask] = [actions[at], this.rows.masks[at]];
      if (!Number.isInteger(action) || action < 0 || action >= this.actions.length) {
        throw new InputError(
          `actions[${at}] must be a whole number from 0 to ${this.actions.length - 1}, not ${quote(action)}`,
        );
      }
      if (this.forfeits || mask[action] === 1) continue;
      const legal = this.actions.flatMap((name, i) => (mask[i] === 1 ? [`${i} (${name})`] : []));
      throw new InputError(
        `actions[${at}] is ${action} (${this.actions[action]}), which is illegal; pick from ${legal.join(', ')}`,
      );
    }
  }
}

export async function createEnvironment(
  table: Table,
  settings: EnvironmentSettings,
  source?: FieldSource,
): Promise<Environment> {
  const facts = getTableFacts(table);
  const seated: LearnerTable[] = [];
  // Players remember their game, so each table has its own.
  while (seated.length < settings.tables) {
    const field: Contestant[] = [];
    for (let at = 1; at < table.players; at++) {
      field.push(await (source?.create(at, facts) ?? createContestant(table.entrants[at], facts)));
    }
    seated.push(new LearnerTable(table, field, source?.currentCall));
  }
  return new Environment(table, seated, settings.forfeits);
}
