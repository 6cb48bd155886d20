/** An output folder under lock: what may be done with what it holds, and how new results take its place. */
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../base/errors.js';
import { plural, quote } from '../base/text.js';
import { changesBetween } from './changes.js';
import { CERTIFICATES_FILE, GAMES_FILE, GameLog, type LogOptions, SHARD_PREFIX } from './game-log.js';
import { Journal } from './journal.js';
import { formatManifest, MANIFEST, type Manifest, readManifestFile, tryManifestFile } from './manifest.js';
import { TALLIES } from './tally-file.js';
import { Workspace, writing } from './results-folder.js';

export interface FolderOptions {
  /** The folder to write. Without it, nothing is written. */
  readonly out?: string;
  /** Replace a different run in that folder. */
  readonly force?: boolean;
  /** Go on from what the folder holds: unfinished work, or a finished run of fewer games. */
  readonly resume?: boolean;
}

interface OpenOptions extends FolderOptions {
  readonly onWarning?: (message: string) => void;
}

/** Why `now` cannot go on from `was`, or null if it can. More games would move the bounds of a shard. */
function obstacle(was: Manifest, now: Manifest): string | null {
  const grows = typeof was.games === 'number' && typeof now.games === 'number' && now.games > was.games;
  return changesBetween(was, now, grows && now.shard === undefined ? ['games'] : []);
}

/** A shard writes no results, only what `merge` makes them from. */
function shardFiles(files: readonly string[]): string[] {
  return files.filter((file) => file === GAMES_FILE || file === CERTIFICATES_FILE).map((file) => SHARD_PREFIX + file);
}

export class OpenFolder {
  readonly journal: Journal;
  private readonly written = new Set<string>();

  private constructor(
    readonly path: string,
    private readonly manifest: Manifest,
    private readonly workspace: Workspace,
  ) {
    this.journal = new Journal(workspace, formatManifest(manifest));
  }

  /** Locks the folder and checks, before any work, that it holds nothing that would be lost. Call `close` after. */
  static open(path: string, options: OpenOptions, planned: Manifest): OpenFolder {
    if (path === '') throw new InputError('--out is empty; name a folder');
    // As it will be read back, so that it compares equal to a stored one.
    const manifest = JSON.parse(JSON.stringify(planned));
    if (planned.shard !== undefined) manifest.files = shardFiles(planned.files);
    const folder = new OpenFolder(path, manifest, Workspace.open(path));
    try {
      folder.takeStock(options);
      return folder;
    } catch (error) {
      folder.workspace.close();
      throw error;
    }
  }

  /** The file appears with all the others, when the work is finished. */
  write(file: string, content: string | Uint8Array): void {
    writing(join(this.path, file), () => writeFileSync(this.workspace.file(file), content));
    this.written.add(file);
  }

  /** games.csv and endless.jsonl, to pass to `lab.tally`. */
  openLog(options: LogOptions): GameLog {
    return new GameLog(this.workspace, this.manifest.shard === undefined ? '' : SHARD_PREFIX, options);
  }

  /** Puts the files in place, once the journal is stopped. Until now, whatever the folder held is untouched. */
  finish(): void {
    const { manifest, journal } = this;
    const keepsTallies = manifest.shard !== undefined || (typeof manifest.games === 'number' && journal.answers > 0);
    if (keepsTallies) journal.writeTallies();
    const files = [...new Set([...manifest.files, ...this.written, ...(keepsTallies ? [TALLIES] : [])])];
    this.write(MANIFEST, formatManifest({ ...manifest, files }));
    this.workspace.publish(files);
  }

  /** Saves what it can of work that has failed or been stopped. */
  async rescue(): Promise<void> {
    await this.journal.stop();
    await this.journal.save();
  }

  close(): void {
    this.workspace.close();
  }

  private takeStock(options: OpenOptions): void {
    const { path, manifest } = this;
    const blocked = [MANIFEST, TALLIES, ...manifest.files].find(
      (file) => existsSync(join(path, file)) && statSync(join(path, file)).isDirectory(),
    );
    if (blocked) throw new InputError(`${quote(join(path, blocked))} is a folder; move it, or name another --out`);
    const old = tryManifestFile(join(path, MANIFEST));
    const isExtended = options.resume === true && old !== null && obstacle(old, manifest) === null;
    const isResumed = this.takeUpProgress(options);
    // Work that is resumed was allowed to replace the folder's files when it began.
    if (!isResumed && !options.force) this.refuseToReplace(old, isExtended, options);
    if (isExtended && old.files.includes(TALLIES)) this.takeUpTallies(old, options);
  }

  private takeUpProgress({ resume, force }: OpenOptions): boolean {
    const { savedPlan } = this.workspace;
    if (savedPlan === null) return false;
    const saved = force ? tryManifestFile(savedPlan) : readManifestFile(savedPlan);
    const changes = saved && obstacle(saved, this.manifest);
    if (resume && saved !== null && changes === null) {
      this.workspace.reopen();
      this.journal.recallProgress(saved);
      return true;
    }
    if (force) return false;
    throw new InputError(
      changes === null
        ? `${quote(this.path)} holds unfinished work; add --resume to go on with it, or --force to start again`
        : `${quote(this.path)} holds a different run, unfinished: ${changes}; undo that and use --resume, name another folder, or add --force to replace it`,
    );
  }

  private refuseToReplace(old: Manifest | null, isExtended: boolean, { resume }: OpenOptions): void {
    const { path, manifest } = this;
    const refuse = (what: string, other = ''): never => {
      throw new InputError(`${quote(path)} holds ${what}; ${other}name another folder, or add --force to replace it`);
    };
    const changes = old === null || isExtended ? null : changesBetween(old, manifest);
    if (old !== null && changes !== null) {
      const wouldExtend = obstacle(old, manifest) === null;
      refuse(
        `a different run: ${(resume && obstacle(old, manifest)) || changes}`,
        wouldExtend ? 'add --resume to extend it, ' : '',
      );
    }
    const present = readdirSync(path);
    const own = old === null ? [] : [MANIFEST, ...old.files];
    const foreign = [MANIFEST, TALLIES, ...manifest.files].find(
      (file) => present.includes(file) && !own.includes(file),
    );
    if (foreign === MANIFEST && resume) readManifestFile(join(path, MANIFEST));
    if (foreign !== undefined) refuse(`a ${foreign} that is not from this run`);
  }

  private takeUpTallies(old: Manifest, { onWarning }: OpenOptions): void {
    const file = join(this.path, TALLIES);
    if (!existsSync(file)) {
      onWarning?.(`${quote(file)} is missing, so its games are played again`);
      return;
    }
    const damaged = this.journal.recallFolder(this.path, old);
    if (damaged > 0) onWarning?.(`${quote(file)} has ${plural(damaged, 'damaged line')}, whose games are played again`);
  }
}
