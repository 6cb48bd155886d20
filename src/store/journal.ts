/**
 * Remembers which games have been played, so that none is played twice.
 *
 * A finished range is appended to one file, once. The few ranges in hand are in another, which each save replaces.
 * So a save costs the same after ten hours or ten thousand tables as it did at the start.
 */
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../base/errors.js';
import { writeWhole } from '../base/files.js';
import { VERSION } from '../base/package.js';
import { quote } from '../base/text.js';
import { formatManifest, type Manifest, readAnyManifest, tryManifestFile } from './manifest.js';
import { type Table, tableKey } from '../play/table.js';
import {
  formatSegment,
  type Place,
  type Range,
  readLine,
  readSegment,
  type Segment,
  scanTallies,
  TALLIES,
  TALLIES_HEADER,
} from './tally-file.js';
import { createDowngrade } from './upgrade.js';
import { PLAN, type Workspace, writing } from './results-folder.js';

const FINISHED = 'journal.jsonl';
const IN_HAND = 'progress.jsonl';
/** The first saves come sooner, so that work which is killed again and again still gets somewhere. */
const FIRST_SAVE_MS = 250;
const SAVE_EVERY_MS = 2_000;

/** A segment from earlier work, and the finished folder that it lies in: null for this work's own progress. */
export interface Recalled extends Segment {
  readonly source: string | null;
}

interface Entry extends Place {
  readonly source: string | null;
}

function startKey(table: string, from: number): string {
  return `${table}:${from}`;
}

function rangeKey({ table, from, to }: Range): string {
  return `${startKey(table, from)}:${to}`;
}

export class Journal {
  private readonly entries = new Map<string, Entry[]>();
  /** For each source of tallies: a table as it was written there, which gives its key. */
  private readonly downgrades = new Map<string, (table: Table) => Table>();
  private readonly inHand = new Map<string, Segment>();
  /** The ranges that this work has asked for and got. */
  private readonly answered = new Map<string, Entry>();
  /** Files that must reach the disk before a save may speak of them. */
  private readonly marked = new Set([FINISHED]);
  private hasNews = false;
  private pause = FIRST_SAVE_MS;
  private timer: NodeJS.Timeout | undefined;
  private saving: Promise<void> = Promise.resolve();
  private failure: unknown;

  /** `plan` is the text of the manifest, which is stored with the first save. */
  constructor(
    private readonly workspace: Workspace,
    private plan: string | null,
  ) {}

  /** Takes up the workspace's saved progress. A line that a kill tore is passed over, and its games played again. */
  recallProgress(plan: Manifest): void {
    // The next save replaces the plan, but the keys of what an earlier release played still follow from its own.
    if (plan.snaplab_version !== VERSION) {
      const name = `${createHash('sha256').update(String(plan.snaplab_version)).digest('hex').slice(0, 8)}-${PLAN}`;
      writeWhole(this.workspace.file(name), formatManifest(plan));
    }
    for (const name of readdirSync(this.workspace.path).filter((file) => file.endsWith(PLAN))) {
      this.learnKeys(tryManifestFile(this.workspace.file(name)));
    }
    const [finished, inHand] = [FINISHED, IN_HAND].map((name) => this.workspace.file(name));
    if (existsSync(finished)) for (const place of scanTallies(finished).places) this.index(place, null);
    // The next save replaces that file, perhaps before the work has come back to these ranges.
    for (const place of existsSync(inHand) ? scanTallies(inHand).places : []) {
      if (this.ownEntry(place) === undefined) this.append(place, readLine(inHand, place));
    }
  }

  /** Takes up the tallies of a finished folder, and returns how many of its lines are damaged. */
  recallFolder(source: string, manifest: Manifest): number {
    this.learnKeys(manifest);
    const { places, damaged } = scanTallies(join(source, TALLIES));
    for (const place of places) this.index(place, source);
    return damaged;
  }

  /** Takes up the tallies of a shard, of which none may be lost. */
  recallShard(source: string): void {
    if (this.recallFolder(source, readAnyManifest(source)) === 0) return;
    throw new InputError(
      `${quote(join(source, TALLIES))} is damaged; copy it again, or repeat that shard with --resume`,
    );
  }

  /** The longest known range of a table that starts at `from` and ends by `to`. */
  async find(table: Table, from: number, to: number): Promise<Recalled | null> {
    const keys = new Set(
      [table, ...Array.from(this.downgrades.values(), (downgrade) => downgrade(table))].map(tableKey),
    );
    const fitting = [...keys]
      .flatMap((key) => this.entries.get(startKey(key, from)) ?? [])
      .filter((entry) => entry.to > from && entry.to <= to);
    if (fitting.length === 0) return null;
    const best = fitting.reduce((longest, entry) => (entry.to > longest.to ? entry : longest));
    const path = best.source === null ? this.workspace.file(FINISHED) : join(best.source, TALLIES);
    return { ...(await readSegment(path, best)), source: best.source };
  }

  /** Notes how far a range has got. It is saved within seconds. */
  advance(segment: Segment): void {
    this.inHand.set(startKey(segment.table, segment.from), segment);
    for (const name of Object.keys(segment.marks)) this.marked.add(name);
    this.hasNews = true;
    if (this.failure !== undefined) throw this.failure;
    this.timer ??= setTimeout(() => this.saveInBackground(), this.pause).unref();
  }

  async complete(segment: Segment): Promise<void> {
    // A line must not reach the disk before the files that it speaks of.
    const marked = Object.keys(segment.marks);
    if (marked.length > 0) await this.workspace.flush(marked);
    this.answered.set(rangeKey(segment), this.ownEntry(segment) ?? this.append(segment, formatSegment(segment)));
    this.inHand.delete(startKey(segment.table, segment.from));
  }

  get answers(): number {
    return this.answered.size;
  }

  /** Leaves all answers but the first `count` out of tallies.jsonl, unless they are asked for again. */
  withdraw(count: number): void {
    for (const key of [...this.answered.keys()].slice(count)) this.answered.delete(key);
  }

  /** Writes tallies.jsonl into the workspace. Its bytes depend on what was asked for, not on how it was reached. */
  writeTallies(): void {
    const [path, journal] = [TALLIES, FINISHED].map((name) => this.workspace.file(name));
    writing(path, () => {
      writeFileSync(path, TALLIES_HEADER);
      for (const key of [...this.answered.keys()].sort()) {
        appendFileSync(path, readLine(journal, this.answered.get(key) as Entry));
      }
    });
  }

  /** Ends the saves in the background. */
  async stop(): Promise<void> {
    await this.saving;
    clearTimeout(this.timer);
  }

  async save(): Promise<void> {
    if (!this.hasNews) return;
    const { workspace } = this;
    const lines = Array.from(this.inHand.values(), formatSegment);
    this.hasNews = false;
    try {
      await workspace.flush([...this.marked]);
      if (this.plan !== null) writeWhole(workspace.file(PLAN), this.plan);
      this.plan = null;
      writeWhole(workspace.file(IN_HAND), TALLIES_HEADER + lines.join(''));
      workspace.keep();
    } catch (error) {
      this.hasNews = true;
      throw error;
    }
  }

  private learnKeys(manifest: Manifest | null): void {
    if (manifest === null) return;
    // The shards that one release played differ only in these.
    const shape = JSON.stringify({ ...manifest, shard: null, command: null });
    if (!this.downgrades.has(shape)) this.downgrades.set(shape, createDowngrade(manifest));
  }

  private saveInBackground(): void {
    this.pause = Math.min(2 * this.pause, SAVE_EVERY_MS);
    this.saving = this.save().then(
      () => {
        this.timer = this.hasNews ? setTimeout(() => this.saveInBackground(), this.pause).unref() : undefined;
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

  private ownEntry({ table, from, to }: Range): Entry | undefined {
    return this.entries.get(startKey(table, from))?.find((entry) => entry.source === null && entry.to === to);
  }

  private append({ table, from, to }: Range, line: string): Entry {
    const path = this.workspace.file(FINISHED);
    return writing(path, () => {
      if (!existsSync(path)) writeWhole(path, TALLIES_HEADER);
      // The line feed in front parts this line from a torn one before it.
      const offset = statSync(path).size + 1;
      appendFileSync(path, `\n${line}`);
      return this.index({ table, from, to, offset, length: Buffer.byteLength(line) }, null);
    });
  }
}
