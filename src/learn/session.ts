/** An environment behind its protocol: requests in, replies out. It may live in a watched thread. */
import type { Watch } from '../play/contestant.js';
import type { Table } from '../play/table.js';
import { createEnvironment, type EnvironmentSettings } from './environment.js';
import { replyToFrame } from './frames.js';
import { type Encoding, greeting, replyTo } from './protocol.js';

export interface SessionSettings extends EnvironmentSettings {
  readonly encoding: Encoding;
}

/** A line of protocol 1, a frame of protocol 2, or null to ask for the greeting. */
export type Request = string | Uint8Array | null;

export interface Session {
  /** Whether it plays in another thread, which this one must be free to watch. */
  readonly isWatched: boolean;
  /** A frame for a frame, and otherwise a message. */
  respond(request: Request): object | Promise<object>;
  close(): void | Promise<void>;
}

export async function openSession(table: Table, settings: SessionSettings, watch?: Watch): Promise<Session> {
  const { encoding } = settings;
  const environment = await createEnvironment(table, settings, watch);
  return {
    isWatched: false,
    respond(request) {
      if (request === null) return greeting(environment, encoding);
      return typeof request === 'string' ? replyTo(environment, request, encoding) : replyToFrame(environment, request);
    },
    close: () => environment.close(),
  };
}
