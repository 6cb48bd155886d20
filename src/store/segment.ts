/** What a line of a file of tallies holds. This loads zod, so a run imports only its types. */
import { z } from 'zod';
import type { Stored } from '../base/stored.js';
import { tallySchema } from '../play/tally-schema.js';

const whole = z.int().min(0);

export const segmentSchema = z
  .object({
    /** The table's key. */
    table: z.string(),
    from: whole,
    to: whole,
    tally: tallySchema,
    /** By the name of each file that holds something for each of these games: how much of it is theirs. */
    marks: z.record(z.string(), z.object({ bytes: whole, sha256: z.string() })),
  })
  .refine(({ from, to, tally }) => tally.games === to - from, 'a tally does not fit its range');

/** What a range of games came to. */
export type Segment = Stored<typeof segmentSchema>;
export type GameRange = Pick<Segment, 'table' | 'from' | 'to'>;
export type FileMark = Segment['marks'][string];
