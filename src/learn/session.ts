/** An environment behind its protocol: lines in, messages out. It may live in a watched thread. */
import type { Table } from '../play/table.js';
import { createEnvironment, type EnvironmentSettings, type FieldSource } from './environment.js';
import { type Encoding, greeting, replyTo } from './protocol.js';

export interface SessionSettings extends EnvironmentSettings {
  readonly encoding: Encoding;
}

export interface Session {
  /** The reply to a line, or for null the greeting. */
  respond(line: string | null): object | Promise<object>;
  close(): void | Promise<void>;
}

export async function openSession(table: Table, settings: SessionSettings, source?: FieldSource): Promise<Session> {
  const { encoding } = settings;
  const environment = await createEnvironment(table, settings, source);
  return {
    respond: (line) => (line === null ? greeting(environment, encoding) : replyTo(environment, line, encoding)),
    close: () => environment.close(),
  };
}
