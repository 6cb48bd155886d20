/** The text form of an entrant: `[label=]NAME[:key=value,...]`, and perhaps `+NAME[:key=value,...]`. */

import { InputError } from '../base/errors.js';
import type { Value } from '../base/options.js';
import { quote } from '../base/text.js';
import { builtInNames } from './strategy.js';

export interface Spec {
  readonly label?: string;
  /** A built-in strategy, or the path of a module. */
  readonly name: string;
  readonly params: readonly (readonly [key: string, value: Value])[];
  /** The strategy that gives it reflexes, or that makes its choices if it is only reflexes itself. */
  readonly partner?: Spec;
}

const MODULE_PATH = /\.(?:m?[jt]s)$/i;
/** The colon that begins the parameters. Other colons belong to a label or a path. */
const PARAMS_START = /:(?=\s*[\w-]+\s*=|\s*$)/;
const FORM = 'write [label=]NAME[:key=value,...], such as quick=ex-gaussian:mu=350';

export function isModulePath(name: string): boolean {
  return MODULE_PATH.test(name);
}

/** A label or value in double quotes, with quotes inside it doubled, may hold any character. */
function readQuoted(text: string): [value: string, rest: string] | null {
  if (!text.startsWith('"')) return null;
  for (let at = text.indexOf('"', 1); at >= 0; at = text.indexOf('"', at + 2)) {
    if (text[at + 1] !== '"') return [text.slice(1, at).replaceAll('""', '"'), text.slice(at + 1)];
  }
  return null;
}

function quoteIf(needed: boolean, text: string): string {
  return needed || text.startsWith('"') || text !== text.trim() ? `"${text.replaceAll('"', '""')}"` : text;
}

function parseParams(text: string, spec: string): [string, string][] {
  const params: [string, string][] = [];
  for (let rest = text.trim(); rest !== ''; rest = rest.replace(/^,/, '').trim()) {
    const key = /^([\w-]+)\s*=\s*/.exec(rest);
    if (key === null) throw new InputError(`${quote(rest)} in ${quote(spec)} is not key=value; ${FORM}`);
    rest = rest.slice(key[0].length);
    const quoted = readQuoted(rest);
    if (quoted !== null && /^\s*(,|$)/.test(quoted[1])) {
      params.push([key[1], quoted[0]]);
      rest = quoted[1].trim();
    } else {
      const end = rest.search(/,\s*(?:[\w-]+\s*=|$)|$/);
      params.push([key[1], rest.slice(0, end).trim()]);
      rest = rest.slice(end);
    }
  }
  return params;
}

/** The plus sign before a second strategy, or -1. Labels, paths and values may hold others. */
function findPlus(text: string): number {
  const namesStrategy = (name: string): boolean =>
    builtInNames().includes(name) || (/^\.*\//.test(name) && isModulePath(name));
  const plain = text.replace(/"[^"]*"/g, (quoted) => '_'.repeat(quoted.length));
  for (const { index } of plain.matchAll(/\+/g)) {
    const [before, after] = [plain.slice(0, index), plain.slice(index + 1).split(PARAMS_START)[0]];
    const first = before.slice(before.indexOf('=') + 1).trim();
    if (namesStrategy(after.trim()) || (namesStrategy(first) && !/[:=]/.test(after) && !PARAMS_START.test(before)))
      return index;
  }
  return -1;
}

export function parseSpec(text: string): Spec {
  const plus = findPlus(text);
  if (plus < 0) return parseSingle(text);
  const partner = parseSpec(text.slice(plus + 1));
  if (partner.partner === undefined) return { ...parseSingle(text.slice(0, plus)), partner };
  throw new InputError(`the player ${quote(text)} joins three strategies; give one that decides, and one for reflexes`);
}

function parseSingle(text: string): Spec {
  const quoted = readQuoted(text.trim());
  const hasQuotedLabel = quoted?.[1].startsWith('=') === true;
  const rest = hasQuotedLabel ? quoted[1].slice(1) : text;
  const colon = rest.search(PARAMS_START);
  const head = colon < 0 ? rest : rest.slice(0, colon);
  const equals = hasQuotedLabel ? -1 : head.lastIndexOf('=');
  const label = hasQuotedLabel ? quoted[0] : equals < 0 ? undefined : head.slice(0, equals).trim();
  const name = head.slice(equals + 1).trim();
  if (name === '') throw new InputError(`the player ${quote(text)} names no strategy; ${FORM}`);
  if (label === '') throw new InputError(`the player ${quote(text)} has an empty label; ${FORM}`);
  if (name.includes(':') && !isModulePath(name)) {
    throw new InputError(`${quote(name.slice(name.indexOf(':') + 1))} in ${quote(text)} is not key=value; ${FORM}`);
  }
  return {
    ...(label !== undefined && { label }),
    name,
    params: colon < 0 ? [] : parseParams(rest.slice(colon + 1), text),
  };
}

export function formatParams(params: Spec['params']): string {
  return params
    .map(
      ([key, value]) => `${key}=${quoteIf(String(value).includes(',') || findPlus(`=${value}`) >= 0, String(value))}`,
    )
    .join(',');
}

/** The inverse of `parseSpec`. */
export function formatSpec({ label, name, params, partner }: Spec): string {
  const prefix = label === undefined ? '' : `${quoteIf(label.includes(':') || name.includes('='), label)}=`;
  const own = `${prefix}${name}${params.length > 0 ? `:${formatParams(params)}` : ''}`;
  return partner ? `${own}+${formatSpec(partner)}` : own;
}
