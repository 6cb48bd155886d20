/** The steps that every study shares: check the folder, start a runner, do the work, write the files. */

import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError, InterruptedError, messageOf } from '../base/errors.js';
import { REPORT_FILE } from '../base/report-files.js';
import { quote } from '../base/text.js';
import { type FolderOptions, openJournal, refuseToLoseFiles } from '../store/earlier-work.js';
import { shardFiles } from '../store/game-log.js';
import type { Journal } from '../store/journal.js';
import { retryUntilLockExpires } from '../store/lock.js';
import { createManifest, type FolderContents, type Manifest } from '../store/manifest.js';
import { ResultsFolder } from '../store/results-folder.js';
import { parseShard } from '../store/shard.js';
import { TALLIES } from '../store/tally-file.js';
import { type LoadOptions, type RunnerOptions, resolveWorkers } from '../workers/limits.js';
import { type Runner, withRunner } from '../workers/runner.js';
import { takeFingerprints } from './fingerprints.js';

/** A whole set of shards. */
export interface Shards {
  readonly folders: readonly string[];
  /** What the unsharded work would have had, but for its list of files. */
  readonly manifest: Manifest;
}

export interface StudyOptions extends RunnerOptions, FolderOptions {
  /** "K/N": play only that share. The result is then the share's, and the folder holds only what `merge` needs. */
  readonly shard?: string;
  /** Set by `merge`: take every game from these, and play none. */
  readonly shards?: Shards;
}

/** What makes the content of each file, by name. */
export type Files<Found> = Readonly<Record<string, (found: Found) => string>>;

export interface Study<Found> extends Pick<FolderContents, 'command' | 'definition'> {
  /** The files that `play` itself writes as it goes. */
  readonly logs?: readonly string[];
  play(runner: Runner, folder: ResultsFolder | null): Promise<Found>;
  /** The files that are written at the end, except by a shard. */
  readonly files: Files<Found>;
}

export async function runStudy<Found>(options: StudyOptions & LoadOptions, study: Study<Found>): Promise<Found> {
  const { command, definition, logs = [], play } = study;
  const { out, shards } = options;
  resolveWorkers(options.workers);
  const shard = options.shard === undefined ? null : parseShard(options.shard);
  if (out === undefined) {
    if (options.resume) throw new InputError('--resume goes on from a folder; add the --out DIR that the work had');
    if (options.force) options.onWarning?.('--force replaces a run in the --out folder, and there is none');
    if (shard) throw new InputError('--shard writes a folder for "snaplab merge" to read; add --out DIR');
    return withRunner(options, (runner) => play(runner, null));
  }
  const names = [...Object.keys(study.files), ...logs];
  const files = shard ? shardFiles(names) : names;
  const contents = { kind: command[0], definition, command, files };
  const manifest = { ...(shards?.manifest ?? createManifest(contents, shard)), files };
  const folder = await retryUntilLockExpires(
    () => ResultsFolder.open(out, manifest, resolve(options.folder ?? '.')),
    options.signal,
  );
  const began = Date.now();
  let journal: Journal | undefined;
  try {
    const finished = await withRunner(options, async (runner) => {
      if (shards === undefined) folder.addFingerprints(await takeFingerprints(runner, manifest));
      journal = await openJournal(folder, options);
      for (const source of shards?.folders ?? []) await journal.recallShard(source);
      runner.assign({ journal, shard, isMerge: Boolean(shards) });
      return { found: await play(runner, folder), journal };
    });
    for (const [file, make] of Object.entries(shard ? {} : study.files)) folder.write(file, [make(finished.found)]);
    await finished.journal.stop();
    // Tallies are kept where they can be merged or extended.
    if (shard || ('games' in manifest && finished.journal.answers > 0)) {
      folder.write(TALLIES, finished.journal.tallyLines());
    }
    // The user may have saved a file there while the games were played.
    if (!options.force) refuseToLoseFiles(folder, began);
    folder.publish();
    if (existsSync(join(out, REPORT_FILE))) {
      options.onWarning?.(
        `${quote(join(out, REPORT_FILE))} is kept, since it may have been edited; it shows the earlier results`,
      );
    }
    return finished.found;
  } catch (error) {
    await journal?.stop();
    await journal?.save().catch((failure) => {
      if (error instanceof InterruptedError)
        options.onWarning?.(`the latest games are not saved: ${messageOf(failure)}`);
    });
    throw error;
  } finally {
    folder.close();
  }
}
