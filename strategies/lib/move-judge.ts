/** Scores the moves of Exploding Snap by a weighted sum, without looking ahead. `snaplab tune` found the defaults. */
import {
  type Beliefs,
  type Card,
  cardOf,
  DERVISH,
  DRAW,
  type ExplodingView,
  isFace,
  type Move,
  RANKS,
  type Random,
  restartsRound,
  SCEPTRE,
  suitOf,
  type ValuesOf,
} from 'snaplab/strategy';

export const JUDGING = {
  planHand: { type: 'boolean', default: true, help: 'keep Dervishes, Fives, Sceptres and a way to follow any suit' },
  forceDraws: { type: 'boolean', default: true, help: "play what will make somebody draw before another's round ends" },
  leadRounds: { type: 'boolean', default: true, help: 'lead rounds that everybody can follow and nobody can take' },
  guardFaces: { type: 'boolean', default: true, help: 'keep face cards from a next player who may hold a Dervish' },
  keepDervish: { type: 'number', default: 0.1048, tune: [0, 0.3], help: 'cost of playing a Dervish' },
  keepRestart: { type: 'number', default: 0.1291, tune: [0, 0.3], help: 'cost of playing a Five or a Sceptre' },
  keepEscort: {
    type: 'number',
    default: 0.0647,
    tune: [-0.05, 0.1],
    help: 'cost of playing from the suit of a Five or Sceptre that stays in hand',
  },
  keepSuits: { type: 'number', default: 0.0306, tune: [0, 0.1], help: 'worth of each suit kept beside a Dervish' },
  cover: {
    type: 'number',
    default: 0.1485,
    tune: [0, 0.5],
    help: 'worth to a leader of being able to follow any card',
  },
  round: { type: 'number', default: 0.3247, tune: [0, 0.8], help: "worth of one's own round coming full circle" },
  takeover: {
    type: 'number',
    default: 0.0914,
    tune: [0, 0.4],
    help: "cost of another's Five or Sceptre taking it over",
  },
  threat: { type: 'number', default: 0.6506, tune: [0, 1.2], help: "cost of another's round coming full circle" },
  explosion: { type: 'number', default: 0.6735, tune: [0, 1.2], help: "cost of a Dervish landing on one's face card" },
} as const;

export type Judging = ValuesOf<typeof JUDGING>;

/**
 * A search adds scores to the results of playouts, so it needs them in the same unit, which tuning does not keep.
 * These weights are a least-squares fit to playouts at a table of four against `greedy`: with them, the difference
 * between two scores estimates the difference in the chance of winning.
 */
export const CALIBRATED: Judging = {
  planHand: true,
  forceDraws: true,
  leadRounds: true,
  guardFaces: true,
  keepDervish: 0.07,
  keepRestart: 0.103,
  keepEscort: 0.034,
  keepSuits: 0.02,
  cover: 0.166,
  round: 0.284,
  takeover: 0.08,
  threat: 0.27,
  explosion: 0.375,
};

/** The share of the pack that cannot follow a suited card. */
const MISS = 0.68;
/** By hand size, the chance of being able to follow when nothing is known. */
const TYPICAL_FOLLOW = Float64Array.from({ length: 77 }, (_, size) => 1 - MISS ** size);
/** The chance that the suit on top survives one player's turn. */
const SUIT_SURVIVES = 0.77;
/** What stands in for an estimate whose part is switched off, or that needs beliefs where there are none. */
const TYPICAL = { cover: 0.8, takeover: 0.2, takeoverAfterDervish: 0.6, dervish: 0.2 };
const RESTART_BITS = (1 << (5 - 1)) | (1 << (SCEPTRE - 1));

/** A move that wins at once, or -1. */
export function winningMove(view: Pick<ExplodingView, 'moveCount' | 'move' | 'wins'>): Move {
  for (let i = 0, count = view.moveCount; i < count; i++) {
    const move = view.move(i);
    if (view.wins(move)) return move;
  }
  return -1;
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

function leftOf(seat: number, view: ExplodingView): number {
  return seat === view.players ? 1 : seat + 1;
}

/** What a hand is good for once a card has left it. */
class Remainder {
  dervishes = 0;
  suits = 0;
  /** The cards left in the suit of the card played, as bits. */
  sameSuit = 0;
  /** The chance of being able to follow any card at all, and one of the suit played. */
  cover = 0;
  coverOfSuit = 0;

  after(card: Card, view: ExplodingView): this {
    const played = suitOf(card);
    let ranks = 0;
    this.suits = this.sameSuit = 0;
    for (let suit = 0; suit < 4; suit++) {
      let bits = view.suitBits(suit);
      if (suit === played) this.sameSuit = bits &= ~(1 << (card % RANKS));
      if (bits !== 0) this.suits++;
      ranks |= bits;
    }
    this.dervishes = view.dervishes - (card === DERVISH ? 1 : 0);
    const byRank = countBits(ranks) / RANKS;
    this.cover = this.dervishes > 0 ? 1 : 1 - (1 - this.suits / 4) * (1 - byRank);
    if (this.dervishes > 0 || card === DERVISH) this.coverOfSuit = this.cover;
    else this.coverOfSuit = this.sameSuit !== 0 ? 1 : byRank;
    return this;
  }
}

export class MoveJudge {
  private readonly remainder = new Remainder();

  /** Without beliefs it knows only its own hand and the size of the others, which is quick enough for playouts. */
  constructor(
    private readonly params: Judging,
    private readonly beliefs: Beliefs | null,
  ) {}

  /** A winning move, or else the best by score. Ties go by lot. */
  choose(view: ExplodingView, random: Random): Move {
    let best = winningMove(view);
    if (best >= 0) return best;
    let bestScore = -Infinity;
    let ties = 0;
    for (let i = 0, count = view.moveCount; i < count; i++) {
      const move = view.move(i);
      const score = this.score(move, view);
      if (score < bestScore) continue;
      ties = score === bestScore ? ties + 1 : 1;
      if (ties === 1 || random.below(ties) === 0) best = move;
      bestScore = score;
    }
    return best;
  }

  score(move: Move, view: ExplodingView): number {
    // A draw ends any round, spends no card, and leaves the top card for the next player.
    if (move === DRAW) return -this.explosionCost(view.top, view);
    const left = this.remainder.after(move, view);
    const leads = view.leader === 0 || restartsRound(move);
    const round = leads ? this.leadWorth(move, left, view) : -this.threatCost(move, view);
    return round + this.handWorth(move, left) - this.explosionCost(move, view);
  }

  private handWorth(card: Card, left: Remainder): number {
    const { planHand, keepDervish, keepRestart, keepEscort, keepSuits } = this.params;
    if (!planHand) return 0;
    let worth = left.dervishes > 0 ? keepSuits * left.suits : 0;
    if (card === DERVISH) worth -= keepDervish;
    if (restartsRound(card)) worth -= keepRestart;
    if ((left.sameSuit & RESTART_BITS) !== 0) worth -= keepEscort;
    return worth;
  }

  private leadWorth(card: Card, left: Remainder, view: ExplodingView): number {
    const { planHand, leadRounds, cover, round, takeover } = this.params;
    const any = planHand ? left.cover : TYPICAL.cover;
    const finish = planHand ? (left.cover + left.coverOfSuit) / 2 : TYPICAL.cover;
    const lastSeat = view.seat === 1 ? view.players : view.seat - 1;
    const circle = this.chanceAllFollow(card, lastSeat, leadRounds, view);
    const taken = leadRounds ? this.chanceOfTakeover(card, view) : TYPICAL.takeover;
    return cover * any + round * circle * finish - takeover * taken;
  }

  private threatCost(card: Card, view: ExplodingView): number {
    const { threat, forceDraws } = this.params;
    return threat * this.chanceAllFollow(card, view.leader, forceDraws, view);
  }

  private explosionCost(top: Card, view: ExplodingView): number {
    const { guardFaces, explosion } = this.params;
    if (!guardFaces || !isFace(top) || !view.rules.dervishWins) return 0;
    return explosion * (this.beliefs?.chanceToHold(leftOf(view.seat, view), DERVISH) ?? TYPICAL.dervish);
  }

  /** That nobody draws, up to and including `lastSeat`. The further a seat, the less the card played bears on it. */
  private chanceAllFollow(card: Card, lastSeat: number, heedCard: boolean, view: ExplodingView): number {
    const { beliefs } = this;
    let all = 1;
    let bearing = heedCard ? 1 : 0;
    for (let seat = view.seat; seat !== lastSeat; bearing *= card === DERVISH ? 0 : SUIT_SURVIVES) {
      seat = leftOf(seat, view);
      const size = view.handSize(seat);
      const typical = TYPICAL_FOLLOW[size > 0 || view.rules.refillBreaksRound ? size : view.rules.handSize];
      let onCard = typical;
      if (size > 0 && bearing > 0) onCard = card === DERVISH ? 1 : (beliefs?.chanceToFollow(seat, card) ?? typical);
      all *= typical + bearing * (onCard - typical);
    }
    return all;
  }

  /** That somebody holds the Five or Sceptre of the card's suit while it is still on top. */
  private chanceOfTakeover(card: Card, view: ExplodingView): number {
    const { beliefs } = this;
    if (card === DERVISH) return TYPICAL.takeoverAfterDervish;
    if (beliefs === null) return TYPICAL.takeover;
    const five = cardOf(suitOf(card), 5);
    const sceptre = cardOf(suitOf(card), SCEPTRE);
    let none = 1;
    let bearing = 1;
    for (let seat = leftOf(view.seat, view); seat !== view.seat; seat = leftOf(seat, view)) {
      none *= (1 - bearing * beliefs.chanceToHold(seat, five)) * (1 - bearing * beliefs.chanceToHold(seat, sceptre));
      bearing *= SUIT_SURVIVES;
    }
    return 1 - none;
  }
}
