/** Deals as text, for any game: each player's pile from the top, then the rest of the pack if there is one. */
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { offerNames, similarName } from '../base/names.js';
import { grouped, quote } from '../base/text.js';
import { type CardFace, KING, RANKS_ONLY } from '../rules/cards.js';
import type { Definition } from '../rules/definition.js';
import type { Deal } from '../rules/record.js';

/** What a game knows of its deals beyond the names of its cards. */
export interface Notation {
  /** Further names, in small letters, each with the code that it stands for. */
  readonly aliases?: Iterable<readonly [string, number]>;
  /** How its cards are written, for somebody who wrote one that is not there. */
  readonly advice?: string;
  readonly example?: string;
  /** Refuses a deal that the game cannot play. */
  check?(deal: Deal): void;
}

function describeRanks(kinds: readonly CardFace[]): Notation {
  const highest = kinds.length - 1;
  const beyond = highest > KING ? `, or a number up to ${highest}` : ' (higher numbers need --rule ranks=N)';
  return {
    aliases: [['t', 10], ...kinds.slice(1).map(({ rank }) => [String(rank), rank] as const)],
    advice: `separate cards by spaces, each A, 2 to 10, J, Q or K${beyond}`,
  };
}

/** `kinds` are those of the table's pack. Piles are separated by slashes, and cards by spaces or commas. */
export function parseDeal(text: string, definition: Definition, kinds: readonly CardFace[], own?: Notation): Deal {
  const { cards, start } = definition;
  const { rest } = definition.deal;
  const { aliases = [], advice, example, check } = { ...(cards === RANKS_ONLY && describeRanks(kinds)), ...own };
  const faces = cards === RANKS_ONLY ? kinds.slice(1) : kinds;
  const names = faces.map(({ name }) => name);
  const codes = new Map([...faces.map(({ name, code }) => [name.toLowerCase(), code] as const), ...aliases]);
  const parseCard = (name: string): number => {
    const code = codes.get(name.toLowerCase()) ?? (/^0\d+$/.test(name) ? codes.get(String(Number(name))) : undefined);
    if (code !== undefined) return code;
    const guess = cards === RANKS_ONLY ? undefined : similarName(name, names);
    const cures = [advice, advice === undefined || guess !== undefined ? offerNames(guess, names) : undefined];
    throw new InputError(`the deal has an unknown card ${quote(name)}; ${cures.filter(Boolean).join('; ')}`);
  };
  const deal = text.split('/').map((pile) => {
    const words = pile.split(/[\s,]+/).filter((name) => name !== '');
    return (cards.separator === '' ? [...words.join('')] : words).map(parseCard);
  });
  if (deal.length < (rest === undefined ? 2 : 3) || (rest !== undefined && start && deal.at(-1)?.length === 0)) {
    const piles = `a pile for each seat${rest === undefined ? '' : ` and then cards for the ${rest}`}`;
    throw new InputError(`the deal needs ${piles}, separated by "/"${example ? `, such as "${example}"` : ''}`);
  }
  const empty = rest === undefined ? deal.findIndex((pile) => pile.length === 0) : -1;
  if (empty >= 0) throw new InputError(`the deal gives seat ${empty + 1} no cards; every seat needs at least one`);
  const { length } = deal.flat();
  if (length > LIMITS.cards) {
    throw new InputError(
      `the deal has ${grouped(length)} cards, and a pack holds at most ${grouped(LIMITS.cards)}; remove some`,
    );
  }
  check?.(deal);
  return deal;
}

export function formatDeal(deal: Deal, { cards }: Definition): string {
  return deal.map((pile) => pile.map((code) => cards.kinds[code].name).join(cards.separator)).join('/');
}
