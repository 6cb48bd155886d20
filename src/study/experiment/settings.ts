/** The keys that describe a table. The base table, an axis and a named case all use the same ones. */
import { findName, foldName, offerNames, similarName } from '../../base/names.js';
import type { Value } from '../../base/options.js';
import { quote } from '../../base/text.js';
import { GAMES } from '../../games/index.js';
import { ruleEntries } from '../../play/resolve-game.js';
import type { Spec } from '../../plugins/spec.js';
import type { Entry, Part } from './document.js';
import * as schema from './schema.js';
import type { Precision } from './stored.js';

export const TABLE_KEYS = [...Object.keys(schema.PLAIN), 'rules', 'params', 'entrants', 'field', 'precision'];
/** The names of the flags mean the same. */
const ALIASES: Record<string, string> = { player: 'entrants', rule: 'rules' };
const RULE_NAMES = GAMES.flatMap((game) => Object.keys(game.ruleOptions));

/** What a key sets. */
export interface Target {
  readonly kind: 'plain' | 'rule' | 'param' | 'entrant' | 'precision';
  /** The whole key in its usual spelling, such as "entrant1.mu", and what follows its dot. */
  readonly key: string;
  readonly name: string;
  /** One entrant by number, every entrant but the first, or all of them. */
  readonly who: number | 'field' | 'all';
}

/** One thing that the file sets, and where. */
export type Setting = Target & { readonly part: Part } & (
    | { readonly kind: 'plain' | 'rule' | 'param'; readonly value: Value }
    | { readonly kind: 'entrant'; readonly value: readonly Spec[] }
    | { readonly kind: 'precision'; readonly value: Precision }
  );

/** `rules` and `params` alone give an empty `name`: the names are one level down. */
export function findTarget(typed: string): Target | undefined {
  const [first, ...tail] = typed.split('.');
  const name = tail.join('.').trim();
  const number = /^(?:entrant|player)[-_ ]?([1-9]\d?)$/i.exec(first.trim())?.[1];
  const found = number ? `entrant${number}` : findName(first, [...TABLE_KEYS, ...Object.keys(ALIASES)]);
  if (found === undefined) return undefined;
  const head = ALIASES[found] ?? found;
  const who = number ? Number(number) : head === 'field' ? head : 'all';
  if (head === 'rules') {
    // A rules file may declare any name, so one that no built-in game has is checked once the games are known.
    const rule = findName(name, RULE_NAMES) ?? name;
    return { kind: 'rule', key: `rules.${rule}`, name: rule, who };
  }
  if (head in schema.PLAIN || head === 'precision') {
    return tail.length > 0 ? undefined : { kind: head === 'precision' ? head : 'plain', key: head, name: head, who };
  }
  if (name === '' && head !== 'params') return { kind: 'entrant', key: head, name: head, who };
  return { kind: 'param', key: `${who === 'all' ? 'params' : head}.${name}`, name, who };
}

export function refuseKey([typed, part]: Entry, advice = ''): never {
  const rule = findName(typed, RULE_NAMES);
  const known = [...TABLE_KEYS, 'entrant1'];
  const [head, ...tail] = typed.split('.');
  const similar = similarName(head, known);
  const guess = rule === undefined ? similar && [similar, ...tail].join('.') : `rules.${rule}`;
  return part.fail(`unknown key ${quote(typed)}; ${offerNames(guess, known)}${advice}`);
}

/** The entries one level down, with dotted keys, if that is where the names are: `rules: { tieMs: 0 }`. */
export function openGroup({ kind, name }: Target, [typed, part]: Entry): Entry[] | undefined {
  if (kind === 'entrant' ? part.kind !== 'map' : name !== '') return undefined;
  return part.entries().map(([key, inner]) => (key.trim() ? [`${typed}.${key}`, inner] : refuseKey([key, inner])));
}

/** `given` stands in for the part's own value, as each step of a range does. */
export function readSetting(target: Target, part: Part, given?: Value): Setting {
  const { kind, key, who } = target;
  if (kind === 'precision') {
    const { measure, within, relative } = part.readFields(schema.precision);
    const value = { measure: String(measure), within: Number(within ?? relative), relative: within === undefined };
    return { ...target, kind, part, value };
  }
  if (kind === 'entrant') {
    const value = (who === 'all' ? part.items() : [part]).map((item) => item.read(schema.spec));
    if (value.length === 0) part.fail('the list is empty; name an entrant, or leave the key out');
    return { ...target, kind, part, value };
  }
  const shares = key === 'handicap' && part.kind === 'list' ? part.items().map((share) => share.value()) : undefined;
  return { ...target, kind, part, value: part.read(schema.PLAIN[key] ?? schema.value, given ?? shares?.join()) };
}

function readEntry(entry: Entry): Setting[] {
  const [typed, part] = entry;
  const target = findTarget(typed) ?? refuseKey(entry);
  if (target.key === 'rules.' && (part.kind === 'list' || part.kind === 'value')) {
    return part.items().map((item) => {
      const text = String(item.value());
      const [[name, value]] = item.check(() => ruleEntries([text], 'a rule in a list'));
      return readSetting(findTarget(`rules.${name}`) as Target, item, value);
    });
  }
  return openGroup(target, entry)?.flatMap(readEntry) ?? [readSetting(target, part)];
}

/** Refuses two settings of one thing. `complain` gets the line of the first. */
export function refuseTwins(settings: readonly Setting[], complain: (line: number) => string): void {
  const seen = new Map<string, Part>();
  for (const { key, part } of settings) {
    const earlier = seen.get(foldName(key));
    if (earlier !== undefined) part.fail(complain(earlier.line));
    seen.set(foldName(key), part);
  }
}

export function readSettings(entries: readonly Entry[]): Setting[] {
  const settings = entries.flatMap(readEntry);
  refuseTwins(settings, (line) => `this is also set on line ${line}; keep one`);
  return settings;
}
