/** The part of a job by which a worker checks that users' code plays there as it does at the coordinator. */
import { z } from 'zod';
import { checkShape } from '../../base/stored.js';
import type { Table } from '../../play/table.js';
import { checkTable } from '../../store/stored-table.js';

export const SAMPLE_GAMES = 64;

export interface Sample {
  readonly table: Table;
  readonly fingerprint: string;
}

const schema = z.object({ sample: z.object({ table: z.unknown(), fingerprint: z.string() }).optional() });

/** A job without users' code has none. */
export function readSample(job: unknown): Sample | undefined {
  const { sample } = checkShape(schema, job, 'the job');
  return sample && { ...sample, table: checkTable(sample.table, 'the job') };
}
