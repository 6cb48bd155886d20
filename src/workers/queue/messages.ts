/** What passes through Redis: a job to a worker, and its reply. Both are plain data, checked by whoever reads them. */
import { z } from 'zod';
import { InputError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { VERSION } from '../../base/package.js';
import { checkFormat, checkShape, type Format, parseStored } from '../../base/stored.js';
import { quote } from '../../base/text.js';
import { createRecords, type Records } from '../../engine/records.js';
import type { Batch, BatchFailure, BatchResult } from '../../play/batch.js';
import { type Table, unitSize } from '../../play/table.js';
import { tallySchema } from '../../play/tally-schema.js';
import { GENERATOR } from '../../random/random.js';
import { checkGenerator, checkTable } from '../../store/stored-table.js';

const JOB_FORMAT: Format = { format: 'snaplab-job', format_version: 1 };
const REPLY_FORMAT: Format = { format: 'snaplab-reply', format_version: 1 };
/** Far more than a coordinator asks for. It bounds a worker's memory. */
const MAX_RECORDED_GAMES = 1_000_000;

const whole = z.int().min(0);

/** The part of a job that every version must keep, so that any worker can at least say why it refuses. */
const senderSchema = z.object({ coordinator: z.string().regex(/^[0-9a-f]{1,64}$/), number: whole });
export type Sender = z.infer<typeof senderSchema>;

const jobSchema = z.object({
  from: whole,
  to: whole.max(2 * LIMITS.games),
  wants: z.object({
    records: z.boolean().optional(),
    rows: z.boolean().optional(),
    decisions: whole.optional(),
    certificates: whole.optional(),
  }),
  strategy_timeout: z.number().positive(),
  sample: z.object({ table: z.unknown(), fingerprint: z.string() }).optional(),
});

export const SAMPLE_GAMES = 64;

/** By this a worker checks that users' code plays there as it does at the coordinator. */
export interface Sample {
  readonly table: Table;
  readonly fingerprint: string;
}

export interface QueueJob {
  readonly batch: Batch;
  /** A job without users' code has none. */
  readonly sample?: Sample;
  /** In seconds. */
  readonly strategyTimeout: number;
}

export function formatJob(sender: Sender, { batch, sample, strategyTimeout }: QueueJob): object {
  const origin = { ...JOB_FORMAT, snaplab_version: VERSION, generator: GENERATOR };
  return { ...origin, ...sender, ...batch, sample, strategy_timeout: strategyTimeout };
}

export function readSender(data: unknown): Sender | null {
  return senderSchema.safeParse(data).data ?? null;
}

export function readJob(data: unknown): QueueJob {
  const where = 'the job';
  const { snaplab_version: version, generator, table: given, ...rest } = (data ?? {}) as Record<string, unknown>;
  if (version !== VERSION) {
    throw new InputError(
      `it runs snaplab ${VERSION}, and the job is from ${quote(version)}; install one version on all`,
    );
  }
  checkFormat(rest, JOB_FORMAT, where);
  checkGenerator(generator, where);
  const table = checkTable(given, where);
  const { from, to, wants, sample, strategy_timeout: strategyTimeout } = checkShape(jobSchema, rest, where);
  const most = wants.records || wants.rows || wants.decisions ? MAX_RECORDED_GAMES : Infinity;
  if (from >= to || to - from > most || from % unitSize(table) !== 0 || to % unitSize(table) !== 0) {
    throw new InputError(`${where} is damaged: games ${from} to ${to} are not a batch`);
  }
  return {
    batch: { table, from, to, wants },
    sample: sample && { ...sample, table: checkTable(sample.table, where) },
    strategyTimeout,
  };
}

/** A worker will not play the batch, though another might. */
export interface Refusal {
  readonly refusal: string;
}

export interface QueueReply {
  /** The job's number. */
  readonly number: number;
  /** The worker's id, which names its machine and process. */
  readonly worker: string;
  readonly answer: BatchResult | BatchFailure | Refusal;
}

const lines = z.array(z.string());
const replySchema = z.object({
  number: whole,
  worker: z.string(),
  answer: z.union([
    z.object({ refusal: z.string() }),
    z.object({ fault: z.looseObject({ index: whole, seat: whole, what: z.string(), details: lines }) }),
    z.object({ error: z.object({ message: z.string(), exitCode: z.int().min(2).max(255), details: lines }) }),
    z.object({
      from: whole,
      to: whole,
      tally: tallySchema,
      certificates: lines,
      milliseconds: z.number().min(0),
      records: z.boolean(),
      rows: whole.nullable(),
      decisions: whole.optional(),
    }),
  ]),
});

/** The bytes of each column of `Records`, in the order of the wire. */
const columnsOf = (records: Records | null): Uint8Array[] =>
  Object.values(records ?? {}).map(
    ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength),
  );
const RECORD_BYTES = columnsOf(createRecords(1)).reduce((sum, { byteLength }) => sum + byteLength, 0);

/** A line of JSON, and after it the records, the rows and the decisions as raw bytes. */
export function formatReply({ number, worker, answer }: QueueReply): Buffer {
  const line = (fields: object): Buffer =>
    Buffer.from(`${JSON.stringify({ ...REPLY_FORMAT, number, worker, answer: fields })}\n`);
  if (!('tally' in answer)) return line(answer);
  const { records, rows, decisions } = answer;
  return Buffer.concat([
    line({ ...answer, records: records !== null, rows: rows?.length ?? null, decisions: decisions?.length }),
    ...columnsOf(records),
    ...(rows === null ? [] : [rows]),
    ...(decisions === undefined ? [] : [decisions]),
  ]);
}

export function readReply(bytes: Buffer): QueueReply {
  const where = "a worker's reply";
  const start = bytes.indexOf('\n') + 1;
  const { answer, ...reply } = checkShape(
    replySchema,
    parseStored(bytes.toString('utf8', 0, start), REPLY_FORMAT, where),
    where,
  );
  if (!('tally' in answer)) return { ...reply, answer };
  const games = answer.to - answer.from;
  const rowsAt = start + (answer.records ? games * RECORD_BYTES : 0);
  const decisionsAt = rowsAt + (answer.rows ?? 0);
  if (answer.tally.games !== games || decisionsAt + (answer.decisions ?? 0) !== bytes.length) {
    throw new InputError(`${where} is damaged: its parts do not add up`);
  }
  const records = answer.records ? createRecords(games) : null;
  let at = start;
  for (const column of columnsOf(records)) at += bytes.copy(column, 0, at);
  const rows = answer.rows === null ? null : bytes.subarray(rowsAt, decisionsAt);
  const decisions = answer.decisions === undefined ? undefined : bytes.subarray(decisionsAt);
  return { ...reply, answer: { ...answer, records, rows, decisions } };
}

/** Whether a result is what this batch asked for. */
export function answers({ table, from, to, wants }: Batch, result: BatchResult): boolean {
  return (
    result.from === from &&
    result.to === to &&
    result.tally.units * unitSize(table) === to - from &&
    result.tally.measures.length === (table.observer?.measures.length ?? 0) &&
    (result.records !== null) === (wants.records === true) &&
    (result.rows !== null) === (wants.rows === true) &&
    (result.decisions === undefined) === (wants.decisions === undefined)
  );
}
