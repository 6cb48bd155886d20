/** What a player with a perfect memory knows between two turns, as bytes. docs/learning.md lists the parts. */
import { type Encoder, layOut } from '../../players/encoder.js';
import { foreseesMatch, type GuessView } from './api.js';

const BYTE = 255;

/** `cards` is the size of the pack. Seats are listed from the viewer's own, going left. */
export function createSnapEncoder(players: number, cards: number): Encoder<GuessView> {
  const part = (name: string, size: number, high = BYTE) => ({ name, size, high });
  const { layout, size } = layOut([
    ...['match_known', 'next_known'].map((name) => part(name, 1, 1)),
    ...['quiet_turns', 'pool_size', 'pool_top'].map((name) => part(name, 1)),
    ...['is_in', 'is_turning'].map((name) => part(name, players, 1)),
    ...['face_down', 'face_up', 'top', 'next'].map((name) => part(name, players)),
    ...['down', 'up'].map((name) => part(name, players * cards)),
    part('pool', cards),
  ]);
  return {
    ...{ family: 'snap', version: 1, size, layout, readsEvents: false },
    actions: Object.freeze(['wait', 'call', 'no-choice']),
    reset() {},
    observe() {},
    encode(view, row = new Uint8Array(size)) {
      const seats = Array.from({ length: players }, (_, left) => ((view.seat - 1 + left) % players) + 1);
      let at = 0;
      const put = (value: number | boolean): void => {
        row[at++] = Math.max(0, Math.min(Number(value), BYTE));
      };
      const putPile = (ranks: readonly number[]): void => {
        const end = at + cards;
        for (let i = 0; i < ranks.length && i < cards; i++) put(ranks[i]);
        at = end;
      };
      row.fill(0);
      put(foreseesMatch(view));
      put(seats.every((seat) => !view.isTurning(seat) || view.next(seat) !== 0));
      for (const value of [view.quietTurns, view.poolSize, view.poolTop]) put(value);
      for (const fact of ['isIn', 'isTurning', 'faceDown', 'faceUp', 'top', 'next'] as const) {
        for (const seat of seats) put(view[fact](seat));
      }
      for (const seat of seats) putPile(view.remembered(seat));
      for (const seat of [...seats, 0]) putPile(view.laid(seat));
      return row;
    },
  };
}
