/** A short way to write down a small game as it was worked out by hand. */
import type { Position, Step } from '../../../src/engine/game.js';

export interface Paper {
  readonly says: string;
  readonly deal: string;
  readonly rules?: Record<string, string | number | boolean>;
  readonly steps?: readonly Step[];
  readonly turns: number;
  /** The position after those turns. */
  readonly position?: Position;
  /** How the game ends in the last of them; left out if it goes on. */
  readonly ends?: readonly [reason: string, winner: number | null];
}

export const cards = (text: string) => text.split(' ').filter(Boolean);
export const piles = (text: string) => text.split('/').map(cards);

export const race = (turn: number, times: (number | null)[], winner: number | null) => ({ turn, race: times, winner });
export const wrong = (turn: number, seat: number) => ({ turn, wrong: seat });
export const shuffle = (turn: number, order: string) => ({ turn, shuffle: cards(order) });
export const move = (turn: number, name: string) => ({ turn, move: name });

export function won(turn: number, winner: number, players = 2) {
  const times = Array.from({ length: players }, (_, i) => (i + 1 === winner ? 300 : 400));
  return race(turn, times, winner);
}

export const tied = (turn: number, players = 2) => race(turn, Array(players).fill(400), null);

/** The rules of a race, which the whole family shares. Each deal shows its first match, of two Aces, in `turn`. */
export function racePapers(
  turn: number,
  after: { tie: Position; noCall: Position; wonBy1: Position; wonBy2: Position },
): Paper[] {
  const paper = (says: string, times: (number | null)[], winner: number | null, position: Position, rules = {}) => ({
    says,
    deal: 'A 2/A 3',
    rules,
    steps: [race(turn, times, winner)],
    turns: turn,
    position,
  });
  return [
    paper('calls exactly tieMs apart tie', [400, 420], null, after.tie),
    paper('calls further apart do not', [421, 400], 2, after.wonBy2),
    paper('tieMs widens a tie', [400, 500], null, after.tie, { tieMs: 100 }),
    paper('with tieMs=0 equal times still tie', [400, 400], null, after.tie, { tieMs: 0 }),
    paper('with tieMs=0 any lead wins', [400, 400.5], 1, after.wonBy1, { tieMs: 0 }),
    paper('a call at turnMs counts, and a later one cannot tie with it', [1500, 1501], 1, after.wonBy1),
    paper('turnMs makes slow calls no calls', [301, 400], null, after.noCall, { turnMs: 300 }),
    paper('when nobody calls the cards stay', [null, null], null, after.noCall),
    paper('ties=random may give a tie to the faster', [400, 410], 1, after.wonBy1, { ties: 'random' }),
    paper('ties=random may give a tie to the slower', [400, 410], 2, after.wonBy2, { ties: 'random' }),
  ];
}
