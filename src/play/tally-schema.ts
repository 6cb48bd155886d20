/** What a tally holds. This loads zod, so a run imports only its type, which is in tally.ts. */
import { z } from 'zod';

const isWhole = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;
const whole = z.int().min(0);
/** A sum that may be too large for a number. */
const decimal = z.string().regex(/^-?\d{1,200}$/);
const pairByEntrant = z.array(z.tuple([decimal, decimal]));
const moments = z.object({ units: whole, n: whole, nn: whole, x: decimal, xx: decimal, xn: decimal });

const measure = z.object({
  moments,
  /** Whether every value was 0 or 1. */
  binary: z.boolean(),
  /** Whether every value was true or false. Tallies of snaplab 0.1.0 have neither this nor `powers`. */
  boolean: z.boolean().optional(),
  powers: z.array(decimal).length(3).optional(),
});

/** The fields are in the order in which a tally is built, so one that is read back is written as the same bytes. */
export const tallySchema = z
  .object({
    games: whole,
    units: whole,
    /**
     * By "seat:1", "entrant:1", "ending:dead-loop", "outcome:endless" and "unfinished" (endless or capped): the sum over
     * units of how often that happened, and of that count squared.
     */
    counts: z.record(z.string(), z.tuple([whole, whole])),
    /** From here to `counter`, only finished games count. */
    turns: moments,
    turnSquares: decimal,
    longest: whole,
    /** A `PackedHistogram`. It gets one check, since it has thousands of entries in every batch. */
    lengths: z.custom<readonly number[]>((list) => Array.isArray(list) && list.length % 2 === 0 && list.every(isWhole)),
    /** The game's second measure of length, such as tricks. */
    counter: moments,
    /** The observer's measures, in their declared order. */
    measures: z.array(measure),
    /** The sum over units of its points, and of their square. Only a merge of shards from before 0.3.0 may lack them. */
    scores: pairByEntrant.optional(),
    /** How many finite answers a user's player gave to `looksUntilWrongCall`, and their sum. Left out if none did. */
    waits: pairByEntrant.optional(),
  })
  .refine(
    ({ lengths, turns }) => lengths.reduce((games, count, at) => games + (at % 2) * count, 0) === turns.n,
    'it does not add up',
  );
