/** The frame that every run and study shares: check the folder, open a lab, do the work, write the files. */
import { InputError, InterruptedError, messageOf } from '../base/errors.js';
import { type Lab, type LabOptions, resolveWorkers, withLab } from '../workers/runner.js';
import { outwaitingTheDead } from '../store/lock.js';
import { type Contents, type Manifest, manifestOf } from '../store/manifest.js';
import { type FolderOptions, OpenFolder } from '../store/earlier-work.js';
import { parseShard } from '../store/shard.js';

/** A whole set of shards. */
export interface Shards {
  readonly folders: readonly string[];
  /** What the unsharded work would have had, but for its list of files. */
  readonly manifest: Manifest;
}

export interface StudyOptions extends LabOptions, FolderOptions {
  /** "K/N": play only that share. The result is then the share's, and the folder holds only what `merge` needs. */
  readonly shard?: string;
  /** Set by `merge`: take every game from these, and play none. */
  readonly shards?: Shards;
}

export interface Finished<Result> {
  readonly result: Result;
  /** The content of each file, by name. Called only when there is a folder, and not for a shard. */
  files(): Record<string, string | Uint8Array>;
}

export async function conduct<Result>(
  options: StudyOptions,
  contents: Contents,
  work: (lab: Lab, folder: OpenFolder | null) => Promise<Finished<Result>>,
): Promise<Result> {
  const { out, shards } = options;
  resolveWorkers(options.workers);
  const shard = options.shard === undefined ? null : parseShard(options.shard);
  if (out === undefined) {
    if (options.resume) throw new InputError('--resume goes on from a folder; add the --out DIR that the work had');
    if (shard) throw new InputError('--shard writes a folder for "snaplab merge" to read; add --out DIR');
    return (await withLab(options, (lab) => work(lab, null))).result;
  }
  const manifest = shards ? { ...shards.manifest, files: contents.files } : manifestOf(contents, shard);
  const folder = await outwaitingTheDead(() => OpenFolder.open(out, options, manifest), options.signal);
  try {
    const { journal } = folder;
    for (const source of shards?.folders ?? []) journal.recallShard(source);
    const finished = await withLab(options, (lab) => work(lab, folder), { journal, shard, isMerge: Boolean(shards) });
    if (shard === null) for (const [file, content] of Object.entries(finished.files())) folder.write(file, content);
    await journal.stop();
    folder.finish();
    return finished.result;
  } catch (error) {
    await folder.rescue().catch((failure) => {
      if (error instanceof InterruptedError)
        options.onWarning?.(`the latest games are not saved: ${messageOf(failure)}`);
    });
    throw error;
  } finally {
    folder.close();
  }
}
