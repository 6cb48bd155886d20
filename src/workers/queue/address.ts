/** The URL of a Redis server. No error repeats it, since it may hold a password. */
import { InputError } from '../../base/errors.js';

export const PASSWORD_VARIABLE = 'SNAPLAB_REDIS_PASSWORD';
const DEFAULT_PORT = 6379;

export interface Address {
  readonly host: string;
  readonly port: number;
  readonly db: number;
  readonly isTls: boolean;
  readonly username: string | undefined;
  readonly password: string | undefined;
  /** The URL without its user and password, for messages. */
  readonly shown: string;
  /** The URL without its password. It does as well as the whole one when the password is in the environment. */
  readonly withoutPassword: string;
}

function readAddress(text: string): Address | null {
  const url = new URL(text.trim());
  const path = /^(?:\/(\d{1,5})?)?$/.exec(url.pathname);
  const isPlain = /^rediss?:$/.test(url.protocol) && url.hostname !== '' && url.search === '' && url.hash === '';
  if (!isPlain || path === null) return null;
  // As in redis-cli, a single word before the @ is the password.
  const [user, secret] = /^[^@]*\/\/[^@]*:[^@]*@/.test(text) ? [url.username, url.password] : ['', url.username];
  const place = `${url.host}${path[1] === undefined ? '' : url.pathname}`;
  return {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: url.port === '' ? DEFAULT_PORT : Number(url.port),
    db: Number(path[1] ?? 0),
    isTls: url.protocol === 'rediss:',
    username: decodeURIComponent(user) || undefined,
    password: decodeURIComponent(secret) || process.env[PASSWORD_VARIABLE] || undefined,
    shown: `${url.protocol}//${place}`,
    withoutPassword: `${url.protocol}//${user === '' ? '' : `${user}:@`}${place}`,
  };
}

/** Null for a text that is no such URL. */
export function tryAddress(text: string): Address | null {
  try {
    return readAddress(text);
  } catch {
    return null;
  }
}

export function parseAddress(text: string): Address {
  const address = tryAddress(text);
  if (address !== null) return address;
  throw new InputError(
    `--queue must be redis://[USER:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS; percent-encode a password's signs, or put it in ${PASSWORD_VARIABLE}`,
  );
}
