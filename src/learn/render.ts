/** What one seat sees, as text for a person. */

import { plural, printable } from '../base/text.js';
import type { ExplodingView } from '../games/exploding-snap/api.js';
import { rankName } from '../games/snap-family/adapter.js';
import type { GuessView } from '../games/snap-family/api.js';
import type { ChoiceView } from '../players/choice-api.js';
import type { Encoder } from '../players/encoder.js';
import type { Parts } from '../rules/definition.js';
import { PILE_KINDS } from '../rules/definition.js';

const row = (name: string, value: string | number): string => `${name}: ${value === '' ? 'empty' : value}`;
const seatsOf = ({ players }: { readonly players: number }): number[] =>
  Array.from({ length: players }, (_, i) => i + 1);

function renderSnap(view: GuessView): string[] {
  const pile = (size: number, top: number): string => (size === 0 ? 'none' : `${size}, with ${rankName(top)} on top`);
  return [
    ...seatsOf(view).map((seat) =>
      row(
        `seat ${seat}${view.isTurning(seat) ? ', to turn' : ''}`,
        view.isIn(seat)
          ? `face down ${view.faceDown(seat)}; face up ${pile(view.faceUp(seat), view.top(seat))}`
          : 'out',
      ),
    ),
    row('pool', pile(view.poolSize, view.poolTop)),
  ];
}

function renderExploding(view: ExplodingView, names: (moves: number[]) => string): string[] {
  return [
    row('pile', `${view.pileSize}, with ${names([view.top])} on top`),
    row('stock', view.stockSize),
    ...seatsOf(view).map((seat) =>
      row(
        `seat ${seat}${seat === view.leader ? ', the leader' : ''}`,
        seat === view.seat ? names(view.hand()) : plural(view.handSize(seat), 'card'),
      ),
    ),
  ];
}

function renderParts(view: ChoiceView, names: (moves: number[]) => string): string[] {
  const list = (parts: Parts, seat: number): string[] =>
    Object.entries(parts).map(([part, kind]) => {
      const name = seat === 0 ? part : `seat ${seat}, ${part}`;
      if (!PILE_KINDS.includes(kind)) return row(name, view.counter(part, seat));
      const cards = view.cards(part, seat);
      return row(name, cards === null ? plural(view.size(part, seat), 'card') : names(cards));
    });
  return [
    ...list(view.shared, 0),
    ...seatsOf(view).flatMap((seat) => (view.isIn(seat) ? list(view.each, seat) : `seat ${seat}: out`)),
  ];
}

export function renderView(
  view: object,
  { family, actions }: Pick<Encoder, 'family' | 'actions'>,
  mask: Uint8Array,
): string {
  const names = (moves: number[]): string => moves.map((move) => actions[move]).join(' ');
  const render = { snap: renderSnap, 'exploding-snap': renderExploding, choices: renderParts }[family];
  const legal = [...mask.keys()].filter((action) => mask[action] === 1 && action < mask.length - 1);
  const { seat } = view as ChoiceView;
  const last = legal.length === 0 ? `seat ${seat} has nothing to choose` : `seat ${seat} chooses from: ${names(legal)}`;
  return [...render(view as never, names), last].map(printable).join('\n');
}
