/** What `snaplab benchmark` plays. People cite these by name, so a suite never changes: add a new version beside it. */

export interface SuiteTable {
  readonly game: string;
  readonly players: number;
  /** The strategy in every other seat. */
  readonly field: string;
}

export interface Suite {
  readonly tables: readonly SuiteTable[];
  /** At each table. */
  readonly games: number;
  readonly maxTurns: number;
  /** Where players race, the candidate's own reflexes give way to these. */
  readonly reflexes?: string;
}

const REFLEXES = 'ex-gaussian';

export const SUITES: Readonly<Record<string, Suite>> = {
  'exploding-snap-1': {
    tables: ['random', 'hand-reader'].flatMap((field) =>
      [2, 4, 8].map((players) => ({ game: 'exploding-snap', players, field })),
    ),
    games: 48_000,
    maxTurns: 10_000,
  },
  'snap-1': {
    tables: [REFLEXES, 'anticipator'].flatMap((field) =>
      ['snap', 'speed-snap', 'easy-snap'].map((game) => ({ game, players: 2, field })),
    ),
    games: 12_000,
    // A player that might yet call blind keeps a trapped game from being proved endless.
    maxTurns: 2000,
    reflexes: REFLEXES,
  },
};
