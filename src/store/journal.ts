/**
 * Remembers which games have been played, so that none is played twice.
 *
 * A finished range is appended to one file, once. The few unfinished ranges are in another, which each save replaces.
 * So a save costs the same after ten hours or ten thousand tables as it did at the start.
 */
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../base/errors.js';
import { writeWhole, writing } from '../base/files.js';
import { VERSION } from '../base/package.js';
import { quote } from '../base/text.js';
import { type Table, tableKey } from '../play/table.js';
import { listFileRefs, mapFileRefs } from '../plugins/file-refs.js';
import { formatManifest, type Manifest, readAnyManifest, tryManifestFile } from './manifest.js';
import { createDowngrade, upgradeTally } from './migrations.js';
import { PLAN, type ResultsFolder } from './results-folder.js';
import type { GameRange, Segment } from './segment.js';
import {
  formatSegment,
  type Place,
  readLine,
  readSegment,
  scanTallies,
  TALLIES,
  TALLIES_HEADER,
} from './tally-file.js';

const FINISHED = 'journal.jsonl';
const UNFINISHED_RANGES = 'progress.jsonl';
/** The first saves come sooner, so that work which is killed again and again still gets somewhere. */
const FIRST_SAVE_MS = 250;
const SAVE_EVERY_MS = 2_000;

/** A segment from earlier work, and the finished folder that it lies in: null for this work's own progress. */
export interface StoredSegment extends Segment {
  readonly source: string | null;
}

interface Entry extends Place {
  readonly source: string | null;
}

function startKey(table: string, from: number): string {
  return `${table}:${from}`;
}

function rangeKey({ table, from, to }: GameRange): string {
  return `${startKey(table, from)}:${to}`;
}

/**
 * Returns the function that numbers the twins at a table: modules of a study with one hash at several paths. They may
 * depend on where they lie, so they must not share tallies.
 */
function createTwinNumbering(manifest: object): (table: Table) => Table {
  const paths = new Map<string, string[]>();
  for (const { sha256, path, imports } of listFileRefs(manifest)) {
    if (imports) paths.set(sha256, [...new Set(paths.get(sha256)).add(path)]);
  }
  if ([...paths.values()].every(({ length }) => length === 1)) return (table) => table;
  return (table) =>
    mapFileRefs(table, (ref) => {
      const twin = paths.get(ref.sha256)?.indexOf(ref.path) ?? 0;
      return twin > 0 ? { ...ref, twin } : ref;
    });
}

export class Journal {
  private readonly entries = new Map<string, Entry[]>();
  /** For each source of tallies: a table as it was written there, which gives its key. */
  private readonly downgrades = new Map<string, (table: Table) => Table>();
  private readonly unfinished = new Map<string, Segment>();
  /** The ranges that this work has asked for and got. */
  private readonly answered = new Map<string, Entry>();
  /** Files that must reach the disk before a save may refer to them. */
  private readonly marked = new Set([FINISHED]);
  private isPlanSaved = false;
  private isDirty = false;
  private pause = FIRST_SAVE_MS;
  private timer: NodeJS.Timeout | undefined;
  private saving: Promise<void> = Promise.resolve();
  private failure: unknown;
  private readonly numberTwins: (table: Table) => Table;

  constructor(private readonly results: ResultsFolder) {
    this.numberTwins = createTwinNumbering(results.manifest);
  }

  /** The name of a table's tallies. */
  keyOf(table: Table): string {
    return tableKey(this.numberTwins(table));
  }

  /** Takes up the folder's saved progress. A line that a kill tore is passed over, and its games played again. */
  async recallProgress(plan: Manifest): Promise<void> {
    this.results.reopen();
    // The next save replaces the plan, but the keys of what an earlier release played still follow from its own.
    if (plan.snaplab_version !== VERSION) {
      const name = `${createHash('sha256').update(plan.snaplab_version).digest('hex').slice(0, 8)}-${PLAN}`;
      writeWhole(this.results.file(name), formatManifest(plan));
    }
    for (const name of readdirSync(this.results.path).filter((file) => file.endsWith(PLAN))) {
      this.learnKeys(tryManifestFile(this.results.file(name)));
    }
    const [finished, unfinished] = [FINISHED, UNFINISHED_RANGES].map((name) => this.results.file(name));
    if (existsSync(finished)) for (const place of (await scanTallies(finished)).places) this.index(place, null);
    // The next save replaces that file, perhaps before the work has come back to these ranges.
    for (const place of existsSync(unfinished) ? (await scanTallies(unfinished)).places : []) {
      if (this.ownEntry(place) === undefined) this.append(place, readLine(unfinished, place));
    }
  }

  /** Takes up the tallies of a finished folder, and returns how many of its lines are damaged. */
  async recallFolder(source: string, manifest: Manifest): Promise<number> {
    this.learnKeys(manifest);
    const { places, damaged } = await scanTallies(join(source, TALLIES));
    for (const place of places) this.index(place, source);
    return damaged;
  }

  /** Takes up the tallies of a shard, of which none may be lost. */
  async recallShard(source: string): Promise<void> {
    if ((await this.recallFolder(source, readAnyManifest(source))) === 0) return;
    throw new InputError(
      `${quote(join(source, TALLIES))} is damaged; copy it again, or repeat that shard with --resume`,
    );
  }

  /** The longest known range of a table that starts at `from` and ends by `to`. `canPlay` is as for `upgradeTally`. */
  async find(table: Table, from: number, to: number, canPlay: boolean): Promise<StoredSegment | null> {
    const own = this.numberTwins(table);
    const keys = new Set([own, ...Array.from(this.downgrades.values(), (downgrade) => downgrade(own))].map(tableKey));
    const fitting = [...keys]
      .flatMap((key) => this.entries.get(startKey(key, from)) ?? [])
      .filter((entry) => entry.to > from && entry.to <= to);
    for (const entry of fitting.sort((a, b) => b.to - a.to)) {
      const path = entry.source === null ? this.results.file(FINISHED) : join(entry.source, TALLIES);
      const segment = await readSegment(path, entry);
      const tally = upgradeTally(table, segment.tally, canPlay);
      if (tally !== null) return { ...segment, tally, source: entry.source };
    }
    return null;
  }

  /** Notes how far a range has got. It is saved within seconds. */
  advance(segment: Segment): void {
    this.unfinished.set(startKey(segment.table, segment.from), segment);
    for (const name of Object.keys(segment.marks)) this.marked.add(name);
    this.isDirty = true;
    if (this.failure !== undefined) throw this.failure;
    this.timer ??= setTimeout(() => this.saveInBackground(), this.pause).unref();
  }

  async complete(segment: Segment): Promise<void> {
    // A line must not reach the disk before the files that it refers to.
    const marked = Object.keys(segment.marks);
    if (marked.length > 0) await this.results.flush(marked);
    const [known, line] = [this.ownEntry(segment), formatSegment(segment)];
    // An earlier release's line for the same games holds less.
    const isWritten = known !== undefined && readLine(this.results.file(FINISHED), known) === line;
    this.answered.set(rangeKey(segment), isWritten ? known : this.append(segment, line));
    this.unfinished.delete(startKey(segment.table, segment.from));
  }

  get answers(): number {
    return this.answered.size;
  }

  /** Leaves all answers but the first `count` out of tallies.jsonl, unless they are asked for again. */
  withdraw(count: number): void {
    for (const key of [...this.answered.keys()].slice(count)) this.answered.delete(key);
  }

  /** The lines of tallies.jsonl. They depend on what was asked for, not on how it was reached. */
  *tallyLines(): Generator<string> {
    yield TALLIES_HEADER;
    for (const key of [...this.answered.keys()].sort()) {
      yield readLine(this.results.file(FINISHED), this.answered.get(key) as Entry);
    }
  }

  /** Ends the saves in the background. */
  async stop(): Promise<void> {
    await this.saving;
    clearTimeout(this.timer);
  }

  async save(): Promise<void> {
    if (!this.isDirty) return;
    const { results } = this;
    const lines = Array.from(this.unfinished.values(), formatSegment);
    this.isDirty = false;
    try {
      await results.flush([...this.marked]);
      if (!this.isPlanSaved) writeWhole(results.file(PLAN), results.describe());
      this.isPlanSaved = true;
      writeWhole(results.file(UNFINISHED_RANGES), TALLIES_HEADER + lines.join(''));
      results.keep();
    } catch (error) {
      this.isDirty = true;
      throw error;
    }
  }

  private learnKeys(manifest: Manifest | null): void {
    if (manifest === null) return;
    // The shards that one release played differ only in these.
    const shape = JSON.stringify({ ...manifest, shard: null, command: null, file_hashes: null });
    if (!this.downgrades.has(shape)) this.downgrades.set(shape, createDowngrade(manifest));
  }

  private saveInBackground(): void {
    this.pause = Math.min(2 * this.pause, SAVE_EVERY_MS);
    this.saving = this.save().then(
      () => {
        this.timer = this.isDirty ? setTimeout(() => this.saveInBackground(), this.pause).unref() : undefined;
      },
      (error) => {
        this.failure = error;
      },
    );
  }

  private index(place: Place, source: string | null): Entry {
    const entry = { ...place, source };
    const key = startKey(place.table, place.from);
    this.entries.set(key, [...(this.entries.get(key) ?? []), entry]);
    return entry;
  }

  private ownEntry({ table, from, to }: GameRange): Entry | undefined {
    return this.entries.get(startKey(table, from))?.findLast((entry) => entry.source === null && entry.to === to);
  }

  private append({ table, from, to }: GameRange, line: string): Entry {
    const path = this.results.file(FINISHED);
    return writing(path, () => {
      if (!existsSync(path)) writeWhole(path, TALLIES_HEADER);
      // The line feed in front parts this line from a torn one before it.
      const offset = statSync(path).size + 1;
      appendFileSync(path, `\n${line}`);
      return this.index({ table, from, to, offset, length: Buffer.byteLength(line) }, null);
    });
  }
}
