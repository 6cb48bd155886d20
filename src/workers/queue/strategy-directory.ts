/** A worker's `--strategies` folder: the only place where it looks for users' files, and there only by their hashes. */

import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, extname, join, sep } from 'node:path';
import { InputError } from '../../base/errors.js';
import { causeOf } from '../../base/files.js';
import { resolveOptions } from '../../base/options.js';
import { isInPackage } from '../../base/stack.js';
import { quote } from '../../base/text.js';
import { type Entrant, USED } from '../../play/entrant.js';
import type { Table } from '../../play/table.js';
import { bundleModule } from '../../plugins/bundle.js';
import { type FileRef, isUnchanged, listFiles } from '../../plugins/file-refs.js';
import { type GameFile, RULES_FILE, summariseGame } from '../../plugins/load-game.js';
import { besideModule } from '../../plugins/modules.js';
import type { ObserverRef } from '../../plugins/observer.js';
import { isModulePath } from '../../plugins/spec.js';
import type { GuardOptions } from '../limits.js';
import { describeStrategy } from '../preflight.js';

/** A job that named a program to run would be carrying code. */
export function refusePrograms({ entrants }: Table): void {
  if (!entrants.some(({ strategy }) => strategy === 'exec')) return;
  throw new InputError(
    'the strategy "exec" runs a program, which a job may not ask of a worker; use --shard, not --queue',
  );
}

type Files = Readonly<Record<string, FileRef>>;

/** The coordinator's system may use either kind of slash. */
function nameOf({ path }: FileRef): string {
  return path.split(/[\\/]/).at(-1) ?? '';
}

/** How many names two paths have in common at their ends. */
function countSharedSteps(...paths: [string, string]): number {
  const [one, other] = paths.map((path) => path.split(/[\\/]/).reverse());
  const differs = one.findIndex((step, at) => step !== other[at]);
  return differs < 0 ? one.length : differs;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export class StrategyDirectory {
  private readonly root: string | null = null;

  constructor(folder: string | undefined) {
    if (folder === undefined) return;
    try {
      this.root = realpathSync(folder);
      readdirSync(this.root);
    } catch (error) {
      throw new InputError(`cannot read the --strategies folder ${quote(folder)}: ${causeOf(error)}; check the path`);
    }
  }

  /** The same table with every file found here. No path that the job gave is ever imported. */
  async localise(table: Table, options: GuardOptions = {}): Promise<Table> {
    refusePrograms(table);
    const found = new Map<string, Entrant>();
    const hasStrategies = summariseGame(table).strategies !== null;
    for (const entrant of hasStrategies ? table.entrants : []) {
      const key = JSON.stringify(entrant);
      if (!found.has(key)) found.set(key, await this.localEntrant(entrant, options));
    }
    return {
      ...table,
      ...(table.game_file && { game_file: await this.localGame(table.game_file) }),
      entrants: table.entrants.map((entrant) => found.get(JSON.stringify(entrant)) ?? entrant),
      observer: table.observer && { ...table.observer, ...(await this.localObserver(table.observer)) },
    };
  }

  private async localGame(file: GameFile): Promise<GameFile> {
    return { ...file, path: (await this.findModule(file, {}, '', RULES_FILE)).module.path };
  }

  private async localObserver(observer: ObserverRef): Promise<Partial<ObserverRef>> {
    const { module, files } = await this.findModule(observer, observer.files ?? {}, '', 'observer');
    return { path: module.path, ...(observer.files && { files }) };
  }

  private async localEntrant(entrant: Entrant, options: GuardOptions): Promise<Entrant> {
    const { module, files } = entrant.module
      ? await this.findModule(entrant.module, entrant.files, USED, 'strategy')
      : { module: null, files: this.findData(entrant.files) };
    const declared = (await describeStrategy(module?.path ?? entrant.strategy, options)).params;
    const params = resolveOptions(declared, Object.entries(entrant.params), `${entrant.strategy} parameter`);
    const unhashed = Object.keys(declared).find(
      (key) => declared[key].type === 'file' && params[key] !== '' && !Object.hasOwn(files, key),
    );
    if (unhashed !== undefined) throw new InputError(`the job gives no hash for the file in ${quote(unhashed)}`);
    const partner = entrant.partner && { ...entrant.partner, ...(await this.localEntrant(entrant.partner, options)) };
    return { ...entrant, module, params, files, ...(partner && { partner }) };
  }

  /** The files here that could be `ref`, those whose paths end most like its own first. */
  private candidates(ref: FileRef, what: string): string[] {
    const name = nameOf(ref);
    if (this.root === null) {
      throw new InputError(`it has no folder to find the ${what} ${quote(name)} in; start it with --strategies DIR`);
    }
    const alike = this.filesIn(this.root).filter((file) => extname(file) === extname(name));
    return alike.sort((a, b) => countSharedSteps(b, ref.path) - countSharedSteps(a, ref.path));
  }

  private notFound(ref: FileRef, what: string, difference: string): InputError {
    const name = nameOf(ref);
    const hasNamesake = this.candidates(ref, what).some((file) => basename(file) === name);
    const problem = hasNamesake ? `its ${what} ${quote(name)}${difference}` : `it has no ${what} ${quote(name)}`;
    return new InputError(`${problem} in ${quote(this.root)}; copy the coordinator's there`);
  }

  private findData(files: Files): Files {
    const find = (ref: FileRef): FileRef => {
      const path = this.candidates(ref, 'file').find((file) => isUnchanged({ path: file, sha256: ref.sha256 }));
      if (path === undefined) throw this.notFound(ref, 'file', ' has a different hash');
      return { ...ref, path };
    };
    return Object.fromEntries(Object.entries(files).map(([key, ref]) => [key, find(ref)]));
  }

  /** A module and its data files. The keys of `files` that begin with `prefix` are followed by a name from `uses`. */
  private async findModule(
    ref: FileRef,
    files: Files,
    prefix: string,
    what: string,
  ): Promise<{ module: FileRef; files: Files }> {
    for (const path of this.candidates(ref, what).filter(isModulePath)) {
      const bundle = await bundleModule(path, what).catch(() => null);
      const module = { ...ref, path };
      if (bundle === null || !this.hasSameCode(module, bundle.ref)) continue;
      // A module that knows where it lies may read the file beside it, whichever path it is handed.
      const differsBeside = ([key, { sha256 }]: [string, FileRef]): boolean => {
        const beside = besideModule(module, key.slice(prefix.length));
        return key.startsWith(prefix) && this.leadsInside(beside) && !isUnchanged({ path: beside, sha256 });
      };
      if (Object.entries(files).some(differsBeside)) continue;
      return { module, files: this.findData(files) };
    }
    throw this.notFound(ref, what, ', with the files that it imports or reads, has a different hash');
  }

  /** Whether a module here has the job's hash. Only files that it imports, or that lie in the folder, are read. */
  private hasSameCode(module: FileRef, bundled: FileRef): boolean {
    const [claimed, known] = [listFiles(module), listFiles(bundled)];
    const mayRead = (file: string): boolean => known.includes(file) || this.leadsInside(file) || isInPackage(file);
    return known.every((file) => claimed.includes(file)) && claimed.every(mayRead) && isUnchanged(module);
  }

  /** Read afresh each time, so that files may be added to a running worker. */
  private filesIn(folder: string): string[] {
    return entriesOf(folder).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory())
        return entry.name === 'node_modules' || entry.name.startsWith('.') ? [] : this.filesIn(path);
      return entry.isFile() || (entry.isSymbolicLink() && this.leadsInside(path)) ? [path] : [];
    });
  }

  private leadsInside(link: string): boolean {
    try {
      return realpathSync(link).startsWith(join(this.root ?? '', sep)) && statSync(link).isFile();
    } catch {
      return false;
    }
  }
}
