/** Reads a tally back from a file or a queue. It loads zod, so import it only where that is needed. */
import { z } from 'zod';
import { InputError } from '../base/errors.js';
import { checkShape } from '../base/stored.js';
import type { Tally } from '../play/tally.js';
import { forEachBin, type PackedHistogram } from '../stats/lengths.js';
import type { Segment } from './segment.js';

const isWhole = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;
const whole = z.int().min(0);
const decimal = z.string().regex(/^-?\d{1,200}$/);
const sumPairs = z.array(z.tuple([decimal, decimal]));
const moments = z.object({ units: whole, n: whole, nn: whole, x: decimal, xx: decimal, xn: decimal });

function gamesIn(lengths: PackedHistogram): number {
  let games = 0;
  forEachBin(lengths, (_, count) => {
    games += count;
  });
  return games;
}

/** The fields are in the order in which a tally is built, so one that is read back is written as the same bytes. */
export const tallySchema: z.ZodType<Tally> = z
  .object({
    games: whole,
    units: whole,
    counts: z.record(z.string(), z.tuple([whole, whole])),
    turns: moments,
    turnSquares: decimal,
    longest: whole,
    // One check for the whole list, which has thousands of entries in every batch.
    lengths: z.custom<number[]>((list) => Array.isArray(list) && list.length % 2 === 0 && list.every(isWhole)),
    counter: moments,
    measures: z.array(
      z.object({
        moments,
        binary: z.boolean(),
        boolean: z.boolean().optional(),
        powers: z.array(decimal).length(3).optional(),
      }),
    ),
    scores: sumPairs.optional(),
    waits: sumPairs.optional(),
  })
  .refine(({ lengths, turns }) => gamesIn(lengths) === turns.n, 'it does not add up');

const segmentSchema: z.ZodType<Segment> = z
  .object({
    table: z.string(),
    from: whole,
    to: whole,
    tally: tallySchema,
    marks: z.record(z.string(), z.object({ bytes: whole, sha256: z.string() })),
  })
  .refine(({ from, to, tally }) => tally.games === to - from, 'a tally does not fit its range');

/** `where` names the file in errors. */
export function parseSegment(line: string, where: string): Segment {
  let data: unknown;
  try {
    data = JSON.parse(line);
  } catch {
    throw new InputError(`${where} is damaged: a line is not whole JSON; restore it or make it again`);
  }
  return checkShape(segmentSchema, data, where);
}
