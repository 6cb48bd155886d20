/**
 * The folder that `--out` names, under lock. Work lies in a subfolder until it is finished. That subfolder passes through three names, each reached by one rename:
 *
 * - `draft`: nothing worth keeping yet. Whatever the folder held before is untouched.
 * - `saved`: progress that `--resume` can go on from.
 * - `ready`: every file is whole, and only has to be moved into place. Whoever opens the folder next does that.
 */
import {
  appendFileSync,
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf, InputError, SnaplabError } from '../base/errors.js';
import { cannotWrite, causeOf, rename, writing } from '../base/files.js';
import { removeReport } from '../base/report-files.js';
import { quote } from '../base/text.js';
import { Lock } from './lock.js';
import { type Fingerprint, formatManifest, MANIFEST, type Manifest, readManifestFile, UNFINISHED } from './manifest.js';
import { createOwnershipTest, hashWholeFile } from './own-files.js';
import { withRelativePaths } from './paths.js';
import { TALLIES } from './tally-file.js';

/** The manifest that the saved progress is for. */
export const PLAN = 'plan.json';
/** The manifest of the files that are being replaced. */
const REPLACED = 'replaced.json';

export function hasSavedProgress(folder: string): boolean {
  return existsSync(join(folder, UNFINISHED, 'saved'));
}

export class ResultsFolder {
  private readonly written = new Set<string>();
  private readonly hashes = new Map<string, () => string>();
  private stage: 'draft' | 'saved' = 'draft';

  private constructor(
    readonly folder: string,
    public manifest: Manifest,
    /** Where the stored paths of users' files start. */
    private readonly base: string,
    private readonly lock: Lock,
    /** The outermost folder that had to be made. */
    private readonly made: string | undefined,
  ) {}

  /** Locks `folder`, and completes what an earlier process left half moved. Call `close` after. */
  static open(folder: string, planned: Manifest, base: string): ResultsFolder {
    if (folder === '') throw new InputError('--out is empty; name a folder');
    // As it will be read back, so that it compares equal to a stored one.
    const manifest = JSON.parse(JSON.stringify(planned));
    let results: ResultsFolder | undefined;
    try {
      const made = mkdirSync(resolve(folder), { recursive: true });
      results = new ResultsFolder(folder, manifest, base, Lock.take(join(folder, UNFINISHED), folder), made);
      if (existsSync(results.at('ready'))) results.moveIntoPlace();
      results.remove('draft');
      mkdirSync(results.path);
      return results;
    } catch (error) {
      results?.close();
      if (error instanceof SnaplabError) throw error;
      if (codeOf(error) === 'ENOSPC' || codeOf(error) === 'EDQUOT') throw cannotWrite(folder, error);
      throw new InputError(
        `cannot use ${quote(folder)} as the output folder: ${causeOf(error)}; name another with --out`,
      );
    }
  }

  /** Where to write. It changes when the draft is kept, so ask each time. */
  get path(): string {
    return this.at(this.stage);
  }

  file(name: string): string {
    return join(this.path, name);
  }

  /** The file appears with all the others, when they are published. */
  write(name: string, pieces: Iterable<string | Uint8Array>): void {
    writing(join(this.folder, name), () => {
      writeFileSync(this.file(name), '');
      for (const piece of pieces) appendFileSync(this.file(name), piece);
    });
    this.written.add(name);
  }

  /** Spares reading a large file again, where its writer knows its hash. */
  track(name: string, hash: () => string): void {
    this.hashes.set(name, hash);
  }

  addFingerprints(fingerprints: readonly Fingerprint[]): void {
    if (fingerprints.length > 0) this.manifest = { ...this.manifest, fingerprints };
  }

  /** The text of the manifest, with any further `fields`. */
  describe(fields: Partial<Manifest> = {}): string {
    return formatManifest(withRelativePaths({ ...this.manifest, ...fields }, this.base));
  }

  /** The path of the plan of an earlier process's progress, if there is any. */
  get savedPlan(): string | null {
    return hasSavedProgress(this.folder) ? this.at('saved', PLAN) : null;
  }

  /** Goes on in the saved progress. */
  reopen(): void {
    this.stage = 'saved';
  }

  /** Waits until these files, where they exist, would survive a power cut. Games go on meanwhile. */
  async flush(names: readonly string[]): Promise<void> {
    const flushOne = async (path: string): Promise<void> => {
      try {
        const file = await open(path, 'r+');
        await file.sync().finally(() => file.close());
      } catch (error) {
        if (codeOf(error) !== 'ENOENT') throw cannotWrite(path, error);
      }
    };
    await Promise.all(names.map((name) => flushOne(this.file(name))));
    this.lock.check();
  }

  /** Makes the draft the saved progress, in place of any other. */
  keep(): void {
    if (this.stage === 'saved') return;
    writing(this.folder, () => {
      this.remove('saved');
      rename(this.at('draft'), this.at('saved'));
    });
    this.stage = 'saved';
  }

  /** Moves run.json and the files that it lists into the folder, in place of those of the run that was there. */
  publish(): void {
    const files = [...new Set([...this.manifest.files, ...this.written])];
    const hashOf = (name: string): string => this.hashes.get(name)?.() ?? hashWholeFile(this.file(name));
    const hashed = files.filter((name) => name !== TALLIES && existsSync(this.file(name)));
    const hashes = writing(this.folder, () => Object.fromEntries(hashed.map((name) => [name, hashOf(name)])));
    this.write(MANIFEST, [this.describe({ files, file_hashes: hashes })]);
    this.lock.check();
    writing(this.folder, () => {
      for (const path of [MANIFEST, ...files].map((name) => this.file(name)).filter(existsSync)) {
        const file = openSync(path, 'r+');
        try {
          fsyncSync(file);
        } finally {
          closeSync(file);
        }
      }
      rename(this.path, this.at('ready'));
      this.moveIntoPlace(files);
    });
  }

  /** Unlocks the folder, and leaves nothing in it but saved progress and finished files. */
  close(): void {
    try {
      if (this.lock.isHeld) this.remove('draft');
      this.lock.release();
      rmdirSync(this.at());
      const { made } = this;
      for (let path = resolve(this.folder); made && path.startsWith(made); path = dirname(path)) rmdirSync(path);
    } catch {
      // A folder that is not empty stays.
      this.lock.release();
    }
  }

  private at(...names: string[]): string {
    return join(this.folder, UNFINISHED, ...names);
  }

  /** By way of another name, so that a process killed here leaves no half of a stage. */
  private remove(stage: string): void {
    rmSync(this.at('trash'), { recursive: true, force: true });
    if (existsSync(this.at(stage))) rename(this.at(stage), this.at('trash'));
    rmSync(this.at('trash'), { recursive: true, force: true });
  }

  /** Safe to repeat from any point. run.json leaves first and arrives last, so it never describes a mixture. */
  private moveIntoPlace(listed?: readonly string[]): void {
    const { folder } = this;
    if (existsSync(this.at('ready', MANIFEST))) {
      const files = listed ?? readManifestFile(this.at('ready', MANIFEST)).files;
      if (existsSync(join(folder, MANIFEST))) rename(join(folder, MANIFEST), this.at('ready', REPLACED));
      removeReport(folder);
      const isOwn = createOwnershipTest(folder, this.at('ready', REPLACED));
      for (const name of readdirSync(folder)) if (!files.includes(name) && isOwn(name)) rmSync(join(folder, name));
      for (const file of [...files.map((name) => basename(name)), MANIFEST]) {
        if (existsSync(this.at('ready', file))) rename(this.at('ready', file), join(folder, file));
      }
    }
    this.remove('saved');
    this.remove('ready');
  }
}
