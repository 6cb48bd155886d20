/** What a worker thread can be asked to do. All of it is plain data. */

import type { Values } from '../../base/options.js';
import type { Certificate } from '../../engine/certificate.js';
import type { FaultSearch } from '../../engine/check-rules.js';
import type { Request, SessionSettings } from '../../learn/session.js';
import type { Batch } from '../../play/batch.js';
import type { ProbePlan } from '../../play/probe/probe.js';
import type { PlayedMoves } from '../../play/replay/ask.js';
import type { ReplayScope } from '../../play/replay/entries.js';
import type { ClimbTask } from '../../play/search/finds.js';
import type { Table } from '../../play/table.js';
import type { FileRef } from '../../plugins/file-refs.js';
import type { Spec } from '../../plugins/spec.js';

/** A task about a table, from game `from` on. */
export type TableTask = { readonly table: Table; readonly from: number } & (
  | ({ readonly kind: 'batch' } & Batch)
  | { readonly kind: 'probe'; readonly plan: ProbePlan }
  | { readonly kind: 'rules-probe'; readonly search: FaultSearch }
  | { readonly kind: 'climb'; readonly climb: ClimbTask; readonly sharedDeal: Int32Array }
  | { readonly kind: 'hash-measures'; readonly games: number }
  | { readonly kind: 'environment'; readonly settings: SessionSettings; readonly request: Request }
  | { readonly kind: 'memory' }
  | { readonly kind: 'certificate' }
  | { readonly kind: 'replay'; readonly certificate: Certificate | null; readonly scope: ReplayScope }
  | { readonly kind: 'ask'; readonly played: PlayedMoves }
);

/** A question about a user's module that is not yet at a table. `what` names its kind in errors. */
export type ModuleRequest = { readonly what: string } & (
  | { readonly kind: 'summary' | 'rules' }
  | { readonly kind: 'observer'; readonly folder: string }
  | {
      readonly kind: 'entrant';
      readonly spec: Spec;
      /** The name of a built-in game, or a rules file. */
      readonly game: string | FileRef;
      readonly players: number;
      readonly rules: Values;
      readonly folder: string;
    }
);

export type ModuleTask = ModuleRequest & { readonly module: FileRef };

export interface TaskMessage {
  readonly task: TableTask | ModuleTask;
  /** Stands for the table or the module, so that what its code leaves behind is not blamed on another. */
  readonly owner: number;
  readonly hasUserCode: boolean;
}
