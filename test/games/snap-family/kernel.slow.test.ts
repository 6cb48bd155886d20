/** @module-tag slow */
import { test } from 'vitest';
import { findGame } from '../../../src/games/index.js';
import { expectSameOnBoth } from '../kernel-records.js';
import { createTable } from './kernel-harness.js';
import { expectSameAtRandomTables } from './kernel-tables.js';

const GAMES = ['snap', 'speed-snap', 'easy-snap'];

/** Set KERNEL_TABLES, and KERNEL_SEED, to search harder than the suite does. */
const TABLES = Number(process.env.KERNEL_TABLES ?? 200);
const SEED = Number(process.env.KERNEL_SEED ?? 2);

test.each(GAMES)('the kernel plays %s as the engine does at many tables', (game) => {
  expectSameAtRandomTables(game, TABLES, SEED, 6);
});

test.each(GAMES)('the kernel plays thousands of whole games of %s as the engine does', (game) => {
  for (const [players, games] of [
    [2, 4000],
    [4, 400],
    [16, 40],
  ]) {
    const table = createTable(game, { seats: Array(players).fill(['ex-gaussian']), maxTurns: 100_000 });
    expectSameOnBoth(findGame(game), { ...table, games });
  }
});
