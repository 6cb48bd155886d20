/** The files that grow with a run, in the order of its games: games.csv, decisions.jsonl and endless.jsonl. */
import { createHash, type Hash } from 'node:crypto';
import { appendFileSync, createReadStream, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { InputError, InterruptedError, SnaplabError } from '../base/errors.js';
import { causeOf, writing } from '../base/files.js';
import { quote } from '../base/text.js';
import type { BatchResult, Wants } from '../play/batch.js';
import { unpackLines } from '../play/packed-lines.js';
import type { StoredSegment } from './journal.js';
import type { ResultsFolder } from './results-folder.js';
import type { FileMark } from './segment.js';

export const GAMES_FILE = 'games.csv';
export const DECISIONS_FILE = 'decisions.jsonl';
export const CERTIFICATES_FILE = 'endless.jsonl';
/** In front of those names in a shard's folder, where they are not the whole run's. */
const SHARD_PREFIX = 'shard-';

/** A shard writes no results, only what `merge` makes them from. */
export function shardFiles(files: readonly string[]): string[] {
  return files
    .filter((file) => [GAMES_FILE, DECISIONS_FILE, CERTIFICATES_FILE].includes(file))
    .map((file) => SHARD_PREFIX + file);
}

const LINE_FEED = 10;

let nowhere: MessagePort | undefined;

/**
 * Frees bytes at once, by moving them into a port that is closed. The collector would first let tens of megabytes
 * pile up. Bytes that share their buffer, as a queue's do, are left to it.
 */
function release({ buffer, byteLength }: Uint8Array): void {
  if (nowhere === undefined) {
    nowhere = new MessageChannel().port1;
    nowhere.close();
  }
  if (byteLength === buffer.byteLength) nowhere.postMessage(null, [buffer as ArrayBuffer]);
}

/** A file of lines under a header, with a running hash that proves it unchanged when it is taken up again. */
class GrowingFile {
  private hash: Hash = createHash('sha256');
  private bytes = 0;
  private isBegun = false;

  constructor(
    readonly name: string,
    private readonly results: ResultsFolder,
    private readonly header: string,
    /** How many more lines it takes. */
    public room: number,
  ) {
    results.track(name, () => this.mark.sha256);
  }

  get mark(): FileMark {
    return { bytes: this.bytes, sha256: this.hash.copy().digest('hex') };
  }

  append(lines: Uint8Array): void {
    const path = this.results.file(this.name);
    if (!this.isBegun) {
      writing(path, () => writeFileSync(path, this.header));
      this.absorb(Buffer.from(this.header));
    }
    const kept = this.fit(lines);
    writing(path, () => {
      try {
        if (kept.length > 0) appendFileSync(path, kept);
      } catch (error) {
        // On a full disk, the space that the half-written lines took is the only room for saving progress.
        truncateSync(path, this.bytes);
        throw error;
      }
    });
    this.absorb(kept);
  }

  /** Goes on from this file as it was when `mark` was made. */
  async reopen(mark: FileMark, signal?: AbortSignal): Promise<void> {
    const path = this.results.file(this.name);
    await readMarked(path, mark, signal, (chunk) => this.absorb(this.fit(chunk)));
    this.isBegun = true;
    writing(path, () => truncateSync(path, mark.bytes));
  }

  /** Adds the lines of a finished file of the same kind. */
  async appendFile(path: string, mark: FileMark, signal?: AbortSignal): Promise<void> {
    this.append(Buffer.alloc(0));
    await readMarked(path, mark, signal, (chunk, at) =>
      this.append(chunk.subarray(Math.max(0, this.header.length - at))),
    );
  }

  private absorb(bytes: Uint8Array): void {
    this.hash.update(bytes);
    this.bytes += bytes.length;
    this.isBegun = true;
  }

  /** As much of `lines` as there is room for. */
  private fit(lines: Uint8Array): Uint8Array {
    if (this.room === Infinity) return lines;
    let end = 0;
    for (; this.room > 0; this.room--) {
      end = lines.indexOf(LINE_FEED, end) + 1;
      if (end === 0) return lines;
    }
    return lines.subarray(0, end);
  }
}

/** Hands over the marked part of a file piece by piece, and fails at the end unless it was what the mark says. */
async function readMarked(
  path: string,
  mark: FileMark,
  signal: AbortSignal | undefined,
  take: (chunk: Buffer, at: number) => void,
): Promise<void> {
  const refusal = (problem: string): InputError =>
    new InputError(`${quote(path)} ${problem}; restore it, or play its games again with --force and no --resume`);
  const hash = createHash('sha256');
  let at = 0;
  try {
    const chunks = mark.bytes === 0 ? [] : createReadStream(path, { end: mark.bytes - 1, highWaterMark: 1 << 20 });
    for await (const chunk of chunks) {
      if (signal?.aborted) throw new InterruptedError();
      hash.update(chunk);
      take(chunk, at);
      at += chunk.length;
    }
  } catch (error) {
    throw error instanceof SnaplabError ? error : refusal(`cannot be read: ${causeOf(error)}`);
  }
  if (hash.digest('hex') !== mark.sha256) throw refusal('has changed since it was written');
}

export interface LogOptions {
  /** The header of games.csv, or null for no such file. */
  readonly rowsHeader: string | null;
  /** The version of the observations in decisions.jsonl. Without it there is no such file. */
  readonly decisions?: number;
  readonly certificates: number;
}

export class GameLog {
  private readonly rows: GrowingFile | null;
  private readonly decisions: GrowingFile | null;
  private readonly observationVersion: number | undefined;
  private readonly certificates: GrowingFile;

  constructor(results: ResultsFolder, { rowsHeader, decisions, certificates }: LogOptions) {
    const prefix = results.manifest.shard === undefined ? '' : SHARD_PREFIX;
    this.rows = rowsHeader === null ? null : new GrowingFile(prefix + GAMES_FILE, results, rowsHeader, Infinity);
    this.decisions = decisions === undefined ? null : new GrowingFile(prefix + DECISIONS_FILE, results, '', Infinity);
    this.observationVersion = decisions;
    this.certificates = new GrowingFile(prefix + CERTIFICATES_FILE, results, '', certificates);
  }

  private get files(): GrowingFile[] {
    return [this.rows, this.decisions, this.certificates].filter((file) => file !== null);
  }

  /** What the games still to come must bring back. */
  get wants(): Wants {
    return { rows: this.rows !== null, decisions: this.observationVersion, certificates: this.certificates.room };
  }

  get marks(): Record<string, FileMark> {
    return Object.fromEntries(this.files.map(({ name, mark }) => [name, mark]));
  }

  add({ rows, decisions, certificates }: BatchResult): void {
    if (rows !== null) {
      this.rows?.append(rows);
      release(rows);
    }
    if (decisions !== undefined) {
      for (const lines of unpackLines(decisions)) this.decisions?.append(lines);
      release(decisions);
    }
    this.certificates.append(Buffer.from(certificates.map((line) => `${line}\n`).join('')));
  }

  /** Adds the lines of games that were played earlier: by this work, by the run that it extends, or by a shard. */
  async adopt({ source, marks }: StoredSegment, signal?: AbortSignal): Promise<void> {
    for (const file of this.files) {
      const name = [file.name, SHARD_PREFIX + file.name].find((candidate) => Object.hasOwn(marks, candidate));
      if (name === undefined) {
        throw new InputError(
          `the stored tallies were not made with a ${file.name}; play their games again with --force`,
        );
      }
      if (source === null) await file.reopen(marks[name], signal);
      else await file.appendFile(join(source, name), marks[name], signal);
    }
  }
}
