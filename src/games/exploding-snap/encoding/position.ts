/** Observation version 1: the present position, from a seat's view. */
import { type Encoder, layOut, type ObservationPart } from '../../../players/encoder.js';
import { lowest, withoutLowest } from '../../bits.js';
import type { ExplodingEvent, ExplodingView } from '../api.js';
import { CARD_NAMES, DERVISH, PACK_SIZE, RANKS } from '../cards.js';

export type ExplodingEncoder = Encoder<ExplodingView, ExplodingEvent>;

const ACTIONS = Object.freeze([...CARD_NAMES, 'draw', 'pass']);
const CODES = CARD_NAMES.length;
const [HAND, TOP, PILE, STOCK, LEADER] = [0, CODES, 2 * CODES, 3 * CODES, 3 * CODES + 1];

export class PositionEncoder implements ExplodingEncoder {
  readonly family = 'exploding-snap';
  readonly version: number = 1;
  readonly readsEvents: boolean = false;
  readonly actions: readonly string[] = ACTIONS;
  readonly layout: readonly ObservationPart[];
  readonly size: number;

  /** `more` are the parts that a later version adds at the end. */
  constructor(players: number, more: readonly Omit<ObservationPart, 'start'>[] = []) {
    const { layout, size } = layOut([
      { name: 'hand', size: CODES, high: 4 },
      { name: 'top', size: CODES, high: 1 },
      { name: 'pile', size: CODES, high: 4 },
      { name: 'stock_size', size: 1, high: PACK_SIZE },
      { name: 'leader', size: players, high: 1 },
      { name: 'hand_sizes', size: players, high: PACK_SIZE },
      ...more,
    ]);
    this.layout = layout;
    this.size = size;
  }

  reset(_view: ExplodingView): void {}

  observe(_event: ExplodingEvent, _view: ExplodingView): void {}

  /** Seats are listed from the viewer's own, going left, so that one policy serves every seat. */
  encode(view: ExplodingView, row: Uint8Array = new Uint8Array(this.size)): Uint8Array {
    const { seat, players, leader, pileSize } = view;
    row.fill(0);
    for (let suit = 0; suit < 4; suit++) {
      for (let rest = view.suitBits(suit); rest !== 0; rest = withoutLowest(rest)) {
        row[HAND + suit * RANKS + lowest(rest)] = 1;
      }
    }
    row[HAND + DERVISH] = view.dervishes;
    row[TOP + view.top] = 1;
    for (let i = 0; i < pileSize; i++) row[PILE + view.pileCard(i)]++;
    row[STOCK] = view.stockSize;
    for (let left = 0, other = seat; left < players; left++, other = other === players ? 1 : other + 1) {
      if (other === leader) row[LEADER + left] = 1;
      row[LEADER + players + left] = view.handSize(other);
    }
    return row;
  }
}
