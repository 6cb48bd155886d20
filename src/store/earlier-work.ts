/** What may be done with the work that an output folder already holds. */
import { existsSync, lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../base/errors.js';
import { plural, quote } from '../base/text.js';
import { changesBetween } from './changes.js';
import { Journal } from './journal.js';
import { MANIFEST, type Manifest, readManifestFile, tryManifestFile } from './manifest.js';
import { createOwnershipTest } from './own-files.js';
import type { ResultsFolder } from './results-folder.js';
import { TALLIES } from './tally-file.js';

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
function whyNotResumable(was: Manifest, now: Manifest): string | null {
  const grows = typeof was.games === 'number' && typeof now.games === 'number' && now.games > was.games;
  return changesBetween(was, now, grows && now.shard === undefined ? ['games'] : []);
}

/** The plan of the folder's unfinished work, if this work goes on from it. */
function findResumablePlan(
  { folder, manifest, savedPlan }: ResultsFolder,
  { resume, force }: OpenOptions,
): Manifest | null {
  if (savedPlan === null) return null;
  const saved = force ? tryManifestFile(savedPlan) : readManifestFile(savedPlan);
  const changes = saved && whyNotResumable(saved, manifest);
  if (resume && saved !== null && changes === null) return saved;
  if (force) return null;
  throw new InputError(
    changes === null
      ? `${quote(folder)} holds unfinished work; add --resume to go on with it, or --force to start again`
      : `${quote(folder)} holds a different run, unfinished: ${changes}; undo that and use --resume, name another folder, or add --force to replace it`,
  );
}

function refuseToReplace(
  { folder: path, manifest }: ResultsFolder,
  old: Manifest | null,
  isExtended: boolean,
  { resume }: OpenOptions,
): void {
  const refuse = (what: string, other = ''): never => {
    throw new InputError(`${quote(path)} holds ${what}; ${other}name another folder, or add --force to replace it`);
  };
  const changes = old === null || isExtended ? null : changesBetween(old, manifest);
  if (old !== null && changes !== null) {
    const wouldExtend = whyNotResumable(old, manifest) === null;
    refuse(
      `a different run: ${(resume && whyNotResumable(old, manifest)) || changes}`,
      wouldExtend ? 'add --resume to extend it, ' : '',
    );
  }
  if (old !== null || !existsSync(join(path, MANIFEST))) return;
  if (resume) readManifestFile(join(path, MANIFEST));
  refuse(`a ${MANIFEST} that is not from this run`);
}

/** Refuses to replace a file that the user has added or edited. Those last changed before `since` were checked then. */
export function refuseToLoseFiles({ folder, manifest }: ResultsFolder, since = -Infinity): void {
  const isOwn = createOwnershipTest(folder, join(folder, MANIFEST));
  const isLost = (name: string): boolean => {
    const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
    return stats !== undefined && stats.ctimeMs > since && !isOwn(name);
  };
  const lost = [TALLIES, ...manifest.files].find(isLost);
  if (lost === undefined) return;
  throw new InputError(
    `${quote(folder)} holds a ${lost} that was edited, or is not from this run; move it, or add --force to replace it`,
  );
}

/** Checks that the folder holds nothing that would be lost, and returns a journal of the games that it already has. */
export async function openJournal(results: ResultsFolder, options: OpenOptions): Promise<Journal> {
  const { folder, manifest } = results;
  const blocked = [MANIFEST, TALLIES, ...manifest.files].find(
    (file) => existsSync(join(folder, file)) && statSync(join(folder, file)).isDirectory(),
  );
  if (blocked) throw new InputError(`${quote(join(folder, blocked))} is a folder; move it, or name another --out`);
  const old = tryManifestFile(join(folder, MANIFEST));
  const isExtended = options.resume === true && old !== null && whyNotResumable(old, manifest) === null;
  const plan = findResumablePlan(results, options);
  // Work that is resumed was allowed to replace the folder's files when it began.
  if (plan === null && !options.force) refuseToReplace(results, old, isExtended, options);
  if (!options.force)
    refuseToLoseFiles(results, plan === null ? undefined : statSync(results.savedPlan as string).mtimeMs);
  const journal = new Journal(results);
  if (plan !== null) await journal.recallProgress(plan);
  if (!isExtended || !old.files.includes(TALLIES)) return journal;
  const file = join(folder, TALLIES);
  const damaged = existsSync(file) ? await journal.recallFolder(folder, old) : null;
  if (damaged === null) options.onWarning?.(`${quote(file)} is missing, so its games are played again`);
  else if (damaged > 0)
    options.onWarning?.(`${quote(file)} has ${plural(damaged, 'damaged line')}, whose games are played again`);
  return journal;
}
