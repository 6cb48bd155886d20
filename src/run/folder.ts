/** The folder that `--out` names, for work that plays no games and so has no progress to keep. */
import { type Contents, type Manifest, manifestOf } from '../store/manifest.js';
import { type FolderOptions, OpenFolder } from '../store/earlier-work.js';

export { type Contents, MANIFEST, type Manifest, RUN_FORMAT, readManifest } from '../store/manifest.js';
export type { FolderOptions };

export class Folder {
  private readonly files = new Map<string, string | Uint8Array>();

  private constructor(
    readonly path: string,
    private readonly options: FolderOptions,
    private readonly manifest: Manifest,
  ) {}

  /** Checks, before any work, that the folder can be written and holds nothing that would be lost. */
  static open(path: string, options: FolderOptions, contents: Contents): Folder {
    const manifest = manifestOf(contents, null);
    OpenFolder.open(path, options, manifest).close();
    return new Folder(path, options, manifest);
  }

  write(file: string, content: string | Uint8Array): void {
    this.files.set(file, content);
  }

  /** Puts all the files in place. */
  finish(): void {
    const folder = OpenFolder.open(this.path, this.options, this.manifest);
    try {
      for (const [file, content] of this.files) folder.write(file, content);
      folder.finish();
    } finally {
      folder.close();
    }
  }
}
