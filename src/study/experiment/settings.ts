/** The keys that describe a table. The base table, an axis and a named case all use the same ones. */
import { findName, offerNames, pickName, similarName } from '../../base/names.js';
import { parseNumber } from '../../base/numbers.js';
import type { Value } from '../../base/options.js';
import { quote } from '../../base/text.js';
import { GAMES } from '../../games/index.js';
import { splitAssignment } from '../../play/resolve-game.js';
import { parseSpec, type Spec } from '../../plugins/spec.js';
import type { Precision } from './definition.js';
import type { Part } from './document.js';

export const PLAIN_KEYS = [
  'game',
  'players',
  'seed',
  'seats',
  'max_turns',
  'deal',
  'handicap',
  'observer',
  'games',
] as const;
export type PlainKey = (typeof PLAIN_KEYS)[number];
const GROUP_KEYS = ['rules', 'params', 'entrants', 'field', 'precision'] as const;
/** The names of the flags mean the same. */
const ALIASES: Record<string, string> = { player: 'entrants', rule: 'rules' };

/** One entrant by number, every entrant but the first, or all of them. */
export type Who = number | 'field' | 'all';

export type Target =
  | { readonly kind: 'plain'; readonly key: PlainKey }
  | { readonly kind: 'rule'; readonly key: string }
  | { readonly kind: 'param'; readonly who: Who; readonly key: string }
  | { readonly kind: 'entrant'; readonly who: Who }
  | { readonly kind: 'precision' };

type Valued<Kind, Content> = Extract<Target, { kind: Kind }> & { readonly value: Content };

/** One thing that the file sets, and where. */
export type Setting = { readonly part: Part } & (
  | Valued<'plain' | 'rule' | 'param', Value>
  | Valued<'entrant', readonly Spec[]>
  | Valued<'precision', Precision>
);

export const RULE_NAMES = [...new Set(GAMES.flatMap((game) => Object.keys(game.ruleOptions)))];

/** A rules file may declare any name, so one that no built-in game has is checked once the games are known. */
function spellRule(typed: string): string {
  return findName(typed, RULE_NAMES) ?? typed;
}

/** What a key sets, or undefined. `rules` and `params` alone give an empty `key`: the names are one level down. */
export function findTarget(typed: string): Target | undefined {
  const [head, ...tail] = typed.split('.');
  const key = tail.join('.').trim();
  const number = /^(?:entrant|player)[-_ ]?([1-9]\d?)$/i.exec(head.trim())?.[1];
  const found = findName(head, [...PLAIN_KEYS, ...GROUP_KEYS, ...Object.keys(ALIASES)]);
  const name = ALIASES[found ?? ''] ?? found;
  if (name === 'rules') return { kind: 'rule', key: spellRule(key) };
  if (name === 'params') return { kind: 'param', who: 'all', key };
  if (number !== undefined || name === 'field' || name === 'entrants') {
    const who = number !== undefined ? Number(number) : name === 'field' ? 'field' : 'all';
    return key === '' ? { kind: 'entrant', who } : { kind: 'param', who, key };
  }
  if (name === undefined || tail.length > 0) return undefined;
  return name === 'precision' ? { kind: name } : { kind: 'plain', key: name as PlainKey };
}

export function refuseKey(typed: string, part: Part, advice = ''): never {
  const rule = findName(typed, RULE_NAMES);
  const known = [...PLAIN_KEYS, ...GROUP_KEYS, 'entrant1'];
  const [head, ...tail] = typed.split('.');
  const similar = similarName(head, known);
  const guess = rule === undefined ? similar && [similar, ...tail].join('.') : `rules.${rule}`;
  part.fail(`unknown key ${quote(typed)}; ${offerNames(guess, known)}${advice && `.${advice}`}`);
}

/** The entries of a map whose keys must be among `known`. */
export function parseFields<Key extends string>(part: Part, known: readonly Key[]): Partial<Record<Key, Part>> {
  const fields: Partial<Record<Key, Part>> = {};
  for (const [typed, field] of part.entries()) {
    const key = field.check(() => pickName(typed, known, 'key'));
    if (fields[key] !== undefined) field.fail(`this key is also on line ${fields[key].line}; keep one`);
    fields[key] = field;
  }
  return fields;
}

function readPrecision(part: Part): Precision {
  const { measure, within, relative } = parseFields(part, ['measure', 'within', 'relative']);
  const bound = within ?? relative;
  if (measure === undefined || bound === undefined || (within && relative)) {
    part.fail('give a "measure" and one of "within" and "relative", such as { measure: endless_rate, within: 0.001 }');
  }
  const width = bound.check(() => parseNumber(bound.text(), 'the precision', 0));
  if (width === 0) bound.fail('no number of games reaches a precision of 0; give a larger one');
  return { measure: measure.text(), within: width, relative: relative !== undefined };
}

function readSpec(part: Part): Spec {
  const spec = part.check(() => parseSpec(part.text()));
  if (spec.label !== undefined && /^[-+.\d]+$/.test(spec.name)) {
    part.fail(`${quote(part.text())} names no strategy; inside [ ], put quotes round a spec that holds a comma`);
  }
  return spec;
}

export function readSetting(target: Target, part: Part): Setting {
  if (target.kind === 'precision') return { ...target, part, value: readPrecision(part) };
  if (target.kind === 'plain' && target.key === 'handicap' && part.kind === 'list') {
    return {
      ...target,
      part,
      value: part
        .items()
        .map((share) => share.text())
        .join(),
    };
  }
  if (target.kind !== 'entrant') return { ...target, part, value: part.value() };
  const specs = target.who === 'all' ? part.items().map(readSpec) : [readSpec(part)];
  if (specs.length === 0) part.fail('the list is empty; name an entrant, or leave the key out');
  return { ...target, part, value: specs };
}

/** Whether the names of what is set are one level down, as in `rules: { tieMs: 0 }` or `entrant1: { mu: 300 }`. */
export function isGroup(target: Target, part: Part): boolean {
  return target.kind === 'entrant' ? part.kind === 'map' : 'key' in target && target.key === '';
}

/** Equal for two settings exactly when they set the same thing. */
export function slotOf(target: Target): string {
  const key = 'key' in target ? target.key.toLowerCase().replace(/[-_]/g, '') : '';
  return `${target.kind} ${'who' in target ? target.who : ''} ${key}`;
}

function readEntry(typed: string, part: Part): Setting[] {
  const target = findTarget(typed) ?? refuseKey(typed, part);
  if (!isGroup(target, part)) return [readSetting(target, part)];
  if (target.kind === 'rule' && (part.kind === 'list' || part.kind === 'value')) {
    return part.items().map((item) => {
      const [key, value] = item.check(() => splitAssignment(item.text(), 'a rule in a list'));
      return { kind: 'rule', key: spellRule(key), value, part: item };
    });
  }
  return part
    .entries()
    .flatMap(([key, inner]) => (key.trim() ? readEntry(`${typed}.${key}`, inner) : refuseKey(key, inner)));
}

export function readSettings(entries: readonly (readonly [string, Part])[]): Setting[] {
  const settings = new Map<string, Setting>();
  for (const setting of entries.flatMap(([typed, part]) => readEntry(typed, part))) {
    const earlier = settings.get(slotOf(setting));
    if (earlier !== undefined) setting.part.fail(`this is also set on line ${earlier.part.line}; keep one`);
    settings.set(slotOf(setting), setting);
  }
  return [...settings.values()];
}
