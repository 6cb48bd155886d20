/** What a game's options come to at one table: its pack, and how many cards each player gets. */
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import type { Values } from '../base/options.js';
import { grouped, plural, quote } from '../base/text.js';
import { type CardFace, KING, RANKS_ONLY } from './cards.js';
import type { Definition } from './definition.js';
import { blameRules, RulesError } from './errors.js';
import { sealOptions } from './known-names.js';

/** Runs a function of the rules file that may refuse a table by throwing an `InputError`. */
function askRules<Answer>(ask: () => Answer): Answer {
  try {
    return ask();
  } catch (error) {
    throw error instanceof InputError ? error : blameRules(error);
  }
}

export function settleAutoOptions({ options = {}, auto = {} }: Definition, given: Values, players: number): Values {
  const isAuto = (key: string): boolean => options[key]?.type === 'auto-integer' && given[key] === 'auto';
  const settle = (key: string): number => {
    const value = askRules(() => auto[key](players));
    if (Number.isInteger(value)) return value;
    throw new RulesError(`give ${quote(value)} from auto.${key} for ${players} players; return a whole number`, null);
  };
  return Object.fromEntries(Object.entries(given).map(([key, value]) => [key, isAuto(key) ? settle(key) : value]));
}

/** The codes of the pack, in its order before any shuffle. */
export function createPack(definition: Definition, options: Values, players: number): number[] {
  const { min, step = 1 } = definition.players;
  if ((players - min) % step !== 0) {
    throw new InputError(`this game is for ${min}, ${min + step} players and so on, not ${players}; change the number`);
  }
  const pack = askRules(() => definition.pack(sealOptions(options), players));
  if (!Array.isArray(pack) || pack.some((card) => !card || definition.cards.kinds[card.code] !== card)) {
    throw new RulesError('must return, from "pack", a list of cards out of "cards.kinds"', null);
  }
  if (pack.length > LIMITS.cards) {
    throw new InputError(`the pack has ${grouped(pack.length)} cards, and may hold at most ${grouped(LIMITS.cards)}`);
  }
  return pack.map(({ code }) => code);
}

/** The kinds of card that a deal may hold. Of the many ranks, that is up to the King or the highest in the pack. */
export function listKinds({ cards }: Definition, pack: readonly number[]): readonly CardFace[] {
  return cards === RANKS_ONLY ? cards.kinds.slice(0, Math.max(KING, ...pack) + 1) : cards.kinds;
}

/** How many cards each seat is dealt without a handicap. Early seats may get one more. */
export function usualShares(
  { deal: { cards } }: Definition,
  options: Values,
  players: number,
  packSize: number,
): number[] {
  if (cards === undefined) return Array.from({ length: players }, (_, i) => Math.ceil((packSize - i) / players));
  const each = typeof cards === 'number' ? cards : askRules(() => cards(sealOptions(options), players));
  if (!Number.isInteger(each) || each < 0) throw new RulesError(`deal ${String(each)} cards to each player`, null);
  return new Array(players).fill(each);
}

/** Refuses a table at which the pack cannot be dealt. */
export function checkPackSuffices(definition: Definition, options: Values, players: number): void {
  const { length } = createPack(definition, options, players);
  const [share] = usualShares(definition, options, players, length);
  const needed = definition.deal.rest === undefined ? players : players * share + (definition.start ? 1 : 0);
  if (needed <= length) return;
  const most = share - Math.ceil((needed - length) / players);
  const fix =
    definition.deal.rest !== undefined && most > 0 ? `set a rule so that each gets ${most} or fewer` : 'change a rule';
  throw new InputError(
    `the pack has ${plural(length, 'card')}, too few for ${players} players, who need ${needed}; ${fix}, or seat fewer`,
  );
}

export function checkShares(
  definition: Definition,
  shares: readonly number[],
  players: number,
  packSize: number,
): void {
  if (definition.deal.rest !== undefined || definition.deal.oneAtATime) {
    throw new InputError('a handicap needs a game that cuts its whole pack into shares, as Snap does; leave it out');
  }
  if (shares.length !== players) {
    throw new InputError(
      `the handicap has ${plural(shares.length, 'share')} for ${players} players; give one for each`,
    );
  }
  if (!shares.every((share) => Number.isInteger(share) && share > 0)) {
    throw new InputError('each share of a handicap must be a whole number of cards, 1 or more');
  }
  const total = shares.reduce((sum, share) => sum + share, 0);
  if (total !== packSize) {
    throw new InputError(
      `the handicap deals ${plural(total, 'card')}; make its shares add up to the pack's ${packSize}`,
    );
  }
}
