import { expect, test } from 'vitest';
import { marksIn, readBothWays } from '../../src/base/csv/cells.js';

const readNumber = (cell, mark) => readBothWays(cell).get(mark) ?? NaN;

test('numbers are read by the decimal mark that the file shows', () => {
  expect([readNumber('1,204', '.'), readNumber('1,204', ','), readNumber('-1.204,5', ',')]).toEqual([
    1204, 1.204, -1204.5,
  ]);
  expect([readNumber('12,5 %', ','), readNumber('3,8E-04', ','), readNumber('%', '.')]).toEqual([0.125, 0.00038, NaN]);
  expect([marksIn(['1,204', '7']), marksIn(['1,204', '0,125']), marksIn(['0.5'])]).toEqual([[], [','], ['.']]);
});
