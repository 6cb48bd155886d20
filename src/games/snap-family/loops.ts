/**
 * The arithmetic of Snap and Speed Snap while no card changes hands and none is shuffled. Each player's cards then go
 * round like a wheel, so what will ever be on show follows from the sizes of the wheels. docs/proofs.md has the argument.
 */
import type { SnapRules } from './rules.js';

type Cards = readonly string[];

/** `to_move` is null in Speed Snap, where everybody turns a card at once. */
export type SnapPosition = {
  readonly down: readonly Cards[];
  readonly up: readonly Cards[];
  readonly pool: Cards;
  readonly to_move: number | null;
};

export interface Wheel {
  readonly seat: number;
  /** All that the player holds, face-up cards first. */
  readonly cards: Cards;
  /** How many of them are face up. */
  readonly turned: number;
}

/** The players who are in, in the order of their next turns. */
export function listWheels({ down, up, to_move }: SnapPosition): Wheel[] {
  const wheels = down.map((_, i) => {
    const at = ((to_move ?? 1) - 1 + i) % down.length;
    return { seat: at + 1, cards: up[at].concat(down[at]), turned: up[at].length };
  });
  return wheels.filter(({ cards }) => cards.length > 0);
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}

/**
 * Whether `turner` ever turns a card that matches the top card of `other`, who by then has turned `behind` (0 or 1)
 * cards fewer. Two wheels reach a given pair of cards together exactly when the distances to them agree modulo the
 * greatest common divisor of their sizes (the Chinese remainder theorem).
 */
function everMatches(turner: Wheel, other: Wheel, behind: number, lastCardHidden: boolean): boolean {
  const divisor = gcd(turner.cards.length, other.cards.length);
  const onShow = lastCardHidden ? other.cards.slice(0, -1) : other.cards;
  return turner.cards.some((card, i) =>
    onShow.some((top, j) => card === top && (i - turner.turned - (j - other.turned + behind)) % divisor === 0),
  );
}

export function holderOfPoolRank(position: SnapPosition): Wheel | undefined {
  const top = position.pool.at(-1);
  return listWheels(position).find(({ cards }) => top !== undefined && cards.includes(top));
}

/** A player whose cards will be shuffled on some later turn, if there is one. */
export function shuffler(position: SnapPosition, rules: SnapRules): Wheel | undefined {
  return rules.overturn === 'shuffled' ? listWheels(position).find(({ cards }) => cards.length > 1) : undefined;
}

/** What will disturb the wheels even if nobody calls wrongly, in words; null when nothing ever will. */
export function disturbance(position: SnapPosition, rules: SnapRules): string | null {
  const shuffling = shuffler(position, rules);
  if (shuffling) return `the cards of seat ${shuffling.seat} will be shuffled`;
  const holder = holderOfPoolRank(position);
  if (holder) return `seat ${holder.seat} holds the rank on top of the pool`;
  const wheels = listWheels(position);
  const inTurn = position.to_move !== null;
  // A pile that is turned over at once has gone by the time anybody else turns a card.
  const lastCardHidden = inTurn && rules.overturnWhen === 'at-once';
  for (const [i, turner] of wheels.entries()) {
    for (const [j, other] of wheels.entries()) {
      if (i !== j && everMatches(turner, other, inTurn && j > i ? 1 : 0, lastCardHidden)) {
        return `seats ${turner.seat} and ${other.seat} will show a match`;
      }
    }
  }
  return null;
}

/** The turns until the position first comes back, or null if it never does: an empty face-up pile may not return. */
export function measureLap(position: SnapPosition, rules: SnapRules): bigint | null {
  const wheels = listWheels(position);
  if (rules.overturnWhen === 'next-turn' && wheels.some(({ turned }) => turned === 0)) return null;
  const rounds = wheels.reduce((multiple, { cards: { length } }) => {
    return multiple * BigInt(length / gcd(length, Number(multiple % BigInt(length))));
  }, 1n);
  return position.to_move === null ? rounds : rounds * BigInt(wheels.length);
}

/** The position `turns` turns on, if nothing but a wrong call can disturb the wheels. */
export function fastForward(position: SnapPosition, turns: number, rules: SnapRules): SnapPosition | null {
  if (disturbance(position, rules) !== null) return null;
  const wheels = listWheels(position);
  const inTurn = position.to_move !== null;
  const [down, up] = [[...position.down], [...position.up]];
  for (const [i, { seat, cards, turned }] of wheels.entries()) {
    const more = inTurn ? Math.ceil((turns - i) / wheels.length) : turns;
    if (more <= 0) continue;
    const faceUp =
      rules.overturnWhen === 'at-once' ? (turned + more) % cards.length : ((turned + more - 1) % cards.length) + 1;
    up[seat - 1] = cards.slice(0, faceUp);
    down[seat - 1] = cards.slice(faceUp);
  }
  return { down, up, pool: position.pool, to_move: inTurn ? wheels[turns % wheels.length].seat : null };
}
