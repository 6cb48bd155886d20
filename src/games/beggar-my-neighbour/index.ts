import { plural } from '../../base/text.js';
import type { Game } from '../../engine/game.js';
import type { TableEvent } from '../../rules/state/events.js';
import { createGame } from '../create-game.js';
import rules from './beggar-my-neighbour.js';
import { BeggarKernel } from './kernel/index.js';

type TrickEvent = { readonly turn: number; readonly seat: number } & (
  | { readonly type: 'lay'; readonly card: string }
  | { readonly type: 'trick'; readonly cards: number }
);

/** Most games are over by now, so only later tricks pay for the search for a cycle. */
const TURNS_BEFORE_CYCLE_SEARCH = 1024;

function translate(event: TableEvent): TrickEvent | null {
  const { turn } = event;
  if (event.type === 'gather') return { type: 'trick', turn, seat: event.to.seat, cards: event.count };
  return event.type === 'move'
    ? { type: 'lay', turn, seat: event.from.seat, card: rules.cards.kinds[event.card ?? 0].name }
    : null;
}

function narrate(event: TrickEvent): string {
  if (event.type === 'trick') return `seat ${event.seat} takes the trick: ${plural(event.cards, 'card')}`;
  return `seat ${event.seat} lays ${event.card === '-' ? 'a plain card' : event.card}`;
}

export const beggarMyNeighbour: Game = {
  ...createGame('beggar-my-neighbour', rules, {
    version: 1,
    title: 'Beggar-my-neighbour',
    description:
      'Court cards and aces put the other player in debt. There are no choices, so the deal decides everything.',
    endings: [
      { outcome: 'win', reason: 'out-of-cards' },
      { outcome: 'endless', reason: 'cycle' },
      { outcome: 'capped', reason: 'max-turns' },
    ],
    explanations: {
      cycle:
        'The whole position has come back, and the game has no chance and no choices, so the same lap repeats for ever.',
    },
    schedule: ({ turn, piles }) =>
      turn > TURNS_BEFORE_CYCLE_SEARCH && piles.every(({ seat, isEmpty }) => seat > 0 || isEmpty),
    adapter: {
      notation: { advice: 'write J, Q, K, A, or - for any plain card', example: 'J--/-JA' },
      createTranslator: () => translate,
      narrate,
      meanings: { 'out-of-cards': 'the other player runs out of cards' },
    },
  }),
  createKernel: (setup, seating, deal) => new BeggarKernel(beggarMyNeighbour, setup, seating, deal),
};
