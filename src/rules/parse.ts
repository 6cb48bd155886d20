/** Checks what a rules file exports, before anything is played. */

import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { offerNames, similarName } from '../base/names.js';
import { checkDeclaration } from '../base/options.js';
import { listOf, quote } from '../base/text.js';
import { type Definition, findChoosingFamily, hasRaces, type Parts, PILE_KINDS } from './definition.js';
import { INNER_NAMES, PLAYER_NAMES, TABLE_NAMES } from './state/table.js';

export const MAX_SEATS = 16;
const MAX_PARTS = 24;
const MAX_ENDINGS = 32;
const MAX_WORDS = 1024;

const FUNCTIONS = ['pack', 'turn', 'start', 'wrongCall', 'wins', 'uses'] as const;
const KEYS = [
  ...'family players options auto cards each shared deal moves choosesPlayers endings simultaneous counts'.split(' '),
  ...FUNCTIONS,
];
const FAMILIES = ['snap', 'exploding-snap', 'choices'];
/** What the kit itself puts on a player, on the table or in a position. */
const RESERVED = [...PLAYER_NAMES, ...TABLE_NAMES, ...INNER_NAMES, 'to_move', 'out', 'hands', 'constructor'];
/** What results and certificates have columns and fields for, which a second measure of length would overwrite. */
const OWN_MEASURES = 'turns minutes way index outcome reason rank deal cheats seat'.split(' ');
const KIT_REASONS = ['cycle', 'closed-class', 'no-transfer', 'max-turns'];
const NAME = /^[a-z][\w-]*$/i;

type Require = (holds: unknown, need: string) => void;

const isRecord = (value: unknown): boolean => typeof value === 'object' && value !== null && !Array.isArray(value);

function checkKeys(record: object, known: readonly string[], require: Require): void {
  for (const key of Object.keys(record).filter((key) => !known.includes(key))) {
    require(false, `${quote(key)} means nothing here; ${offerNames(similarName(key, known), known)}`);
  }
}

function checkParts({ each, shared = {} }: Definition, require: Require): void {
  for (const [key, parts] of Object.entries<Parts>({ each, shared })) {
    require(isRecord(parts), `"${key}" must name piles and counters, such as { pile: 'face-down' }`);
    require(Object.keys(parts).length <= MAX_PARTS, `"${key}" may hold at most ${MAX_PARTS} piles and counters`);
    const kinds = [...PILE_KINDS.filter((kind) => key === 'each' || kind !== 'hand'), 'number', 'player'];
    for (const [name, kind] of Object.entries(parts)) {
      require(NAME.test(name) && !RESERVED.includes(name), `${key}.${name} needs another name`);
      require(kinds.includes(kind), `${key}.${name} must be ${listOf(kinds.map(quote), 'or')}`);
      require(key === 'each' || !Object.hasOwn(each, name), `"${name}" is in both "each" and "shared"; rename one`);
    }
  }
}

function checkDeal({ deal, each, shared = {} }: Definition, require: Require): void {
  require(isRecord(deal) && PILE_KINDS.includes(each[deal.to]), '"deal" must be { to: NAME }, naming a pile in "each"');
  checkKeys(deal, ['to', 'oneAtATime', 'cards', 'rest'], require);
  if (deal.cards === undefined && deal.rest === undefined) return;
  require(['number', 'function'].includes(typeof deal.cards), 'deal.cards must be the number of cards for each player');
  require(PILE_KINDS.includes(
    shared[deal.rest ?? ''],
  ), 'deal.rest must name the pile in "shared" that takes the others');
  require(!deal.oneAtATime, 'deal.oneAtATime is for dealing the whole pack; leave it out');
}

function checkOptions({ options = {}, auto = {} }: Definition, owner: string, require: Require): void {
  require(isRecord(options), `"options" must be such as { jokers: { type: 'integer', default: 2, help: '...' } }`);
  for (const [key, option] of Object.entries(checkDeclaration(options, owner))) {
    require(option.type !== 'file', `options.${key} names a file, but rules may depend on nothing but the table`);
    require(option.default !== undefined, `options.${key} needs a "default"`);
    require(option.type !== 'auto-integer' || typeof auto[key] === 'function', `auto.${key} must be a function`);
  }
  for (const key of Object.keys(auto)) {
    require(options[key]?.type === 'auto-integer', `auto.${key} needs an option ${key} of the type 'auto-integer'`);
  }
}

function checkFamily(definition: Definition, require: Require): void {
  const { options = {}, each, shared = {}, moves = [] } = definition;
  const listed = [definition.family ?? []].flat();
  const [races, family] = [hasRaces(definition), findChoosingFamily(definition)];
  const isKnown = listed.every((name) => FAMILIES.includes(name)) && listed.length === +races + +Boolean(family);
  require(isKnown, `"family" must be ${listOf(FAMILIES.map(quote), 'or')}, or a list of "snap" and one other`);
  require(races || !definition.wrongCall, `"wrongCall" needs family: 'snap'`);
  require((moves.length === 0 && !definition.choosesPlayers) ||
    family, `"moves" and "choosesPlayers" need family: 'choices'`);
  if (races) {
    const areTimed = options.turnMs?.type === 'number' && options.tieMs?.type === 'number';
    require(areTimed, 'the family snap times its races by the options turnMs and tieMs; declare both as numbers');
    const { ties } = options;
    const drawsLots = ties?.type === 'choice' && ties.values.includes('random');
    require(ties === undefined ||
      drawsLots, `a race draws lots when the option ties is 'random'; offer that value, or rename the option`);
  }
  if (family !== 'exploding-snap') return;
  const fits = each.hand === 'hand' && shared.stock === 'face-down' && shared.pile === 'face-up';
  require(fits &&
    shared.leader === 'player' &&
    moves[0] === 'draw' &&
    definition.wins, `the family exploding-snap needs its hand, stock, pile, leader, "draw" and "wins"; keep them, or use family: 'choices'`);
}

/** The default export of a rules file, checked. `owner` names the file in errors. */
export function parseRules(exported: unknown, owner: string): Definition {
  const require: Require = (holds, need) => {
    if (!holds) throw new InputError(`${owner}: ${need}`);
  };
  require(isRecord(exported), 'it must end with "export default defineRules(game, { turn })"');
  const definition = exported as Definition;
  for (const key of FUNCTIONS) {
    const mayLack = key !== 'pack' && key !== 'turn' && definition[key] === undefined;
    require(mayLack ||
      typeof definition[key] === 'function', `"${key}" must be a function, as it is in any rules file`);
    require(mayLack || definition[key]?.constructor === Function, `"${key}" must be neither async nor a generator`);
  }
  checkKeys(definition, KEYS, require);
  const { players, cards, endings, moves = [], counts } = definition;
  const sizes = [2, players?.min, players?.default, players?.max, MAX_SEATS];
  require(sizes.every(
    (size, i) => Number.isInteger(size) && size >= (sizes[i - 1] ?? 0),
  ), `"players" must be { min, max, default }, in whole numbers from 2 to ${MAX_SEATS}`);
  require(Array.isArray(cards?.kinds) &&
    cards.kinds.length <=
      LIMITS.cards +
        1, `"cards" must be RANKS_ONLY, STANDARD_CARDS or the result of defineCards, with at most ${LIMITS.cards} kinds`);
  const reasons = isRecord(endings) ? Object.keys(endings) : [];
  require(reasons.length > 0 &&
    reasons.length <= MAX_ENDINGS &&
    reasons.every((key) =>
      /^(win|draw)$/.test(endings[key]),
    ), `"endings" must give 1 to ${MAX_ENDINGS} reasons, each a win or a draw, such as { 'last-player': 'win' }`);
  for (const reason of reasons) {
    require(NAME.test(reason) && !KIT_REASONS.includes(reason), `the ending ${quote(reason)} needs another name`);
  }
  require(Array.isArray(moves) && moves.length <= MAX_WORDS, `"moves" must be a list of at most ${MAX_WORDS} words`);
  for (const [i, move] of moves.entries()) {
    const isTarget = definition.choosesPlayers && /^(self|left-\d+)$/.test(move);
    const isTaken = isTarget || moves.indexOf(move) < i || cards.kinds.some(({ name }) => name === move);
    require(typeof move === 'string' && NAME.test(move) && !isTaken, `the move ${quote(move)} needs another name`);
  }
  require(counts === undefined ||
    /^[a-z]+$/.test(counts), '"counts" must be a word in small letters, such as "tricks"');
  require(!OWN_MEASURES.includes(
    counts ?? '',
  ), `"counts" is ${quote(counts)}, which results already use; pick another word`);
  checkKeys(players, ['min', 'max', 'default', 'step'], require);
  const { step = 1 } = players;
  require(Number.isInteger(step) &&
    step > 0 &&
    (players.default - players.min) % step === 0, 'players.step must lead from players.min to players.default');
  for (const flag of [definition.simultaneous, definition.choosesPlayers, definition.deal?.oneAtATime]) {
    require(flag === undefined ||
      typeof flag === 'boolean', '"simultaneous", "choosesPlayers" and deal.oneAtATime must be true or false');
  }
  checkParts(definition, require);
  checkDeal(definition, require);
  checkOptions(definition, owner, require);
  checkFamily(definition, require);
  return definition;
}
