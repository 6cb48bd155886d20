/**
 * Describes one move of Exploding Snap by numbers from 0 to 1, for a network that scores moves. No feature names a suit
 * or counts on a size of table, so what is learned about one card holds for all that are like it.
 * Stored networks depend on every detail here: a change needs a new `input_version`.
 */
import {
  type Beliefs,
  type Card,
  cardOf,
  DERVISH,
  DERVISHES,
  DRAW,
  type ExplodingView,
  isFace,
  type Move,
  PACK_SIZE,
  RANKS,
  restartsRound,
  SCEPTRE,
  suitOf,
  WARLOCK,
} from 'snaplab/strategy';

/** About the seats that must follow for the round to come full circle. They are 0 unless the move has that role. */
const ROUND = [
  'isSo',
  'nextFollows',
  'allFollowAnyCard',
  'allFollowIfNextSeesCard',
  'allFollowIfTwoSeeCard',
  'allFollowIfThreeSeeCard',
  'nextTakesOver',
  'laterTakesOver',
  'closeness',
] as const;

const OTHERS = [
  // The move.
  'draws',
  'dervish',
  'restarts',
  'face',
  'nextExplodes',
  'unseenOfSuit',
  'unseenOfRank',
  // The hand that it leaves.
  'emptyHand',
  'keepsDervish',
  'keepsTwoDervishes',
  'suits',
  'cover',
  'coverWithDervish',
  'leadingCover',
  'keepsSuit',
  'keepsTwoOfSuit',
  'keepsRestart',
  'keepsRestartOfSuit',
  'restartSuits',
  'faces',
  'dervishAwaitsFace',
  // The table.
  'fewCards',
  'fewPlayers',
  'unseenDervishes',
] as const;

export const MOVE_FEATURES: readonly string[] = [
  ...OTHERS,
  ...ROUND.map((name) => `leading.${name}`),
  ...ROUND.map((name) => `following.${name}`),
];

const indexByName = <Name extends string>(names: readonly Name[]): Record<Name, number> =>
  Object.fromEntries(names.map((name, i) => [name, i])) as Record<Name, number>;
const AT = indexByName(OTHERS);
const IN_ROUND = indexByName(ROUND);
const LEADING = OTHERS.length;
const FOLLOWING = LEADING + ROUND.length;

const ALL_RANKS = (1 << RANKS) - 1;
const NUMBER_RANKS = (1 << (WARLOCK - 1)) - 1;
const FACE_RANKS = ((1 << SCEPTRE) - 1) & ~NUMBER_RANKS;
const RESTART_RANKS = (1 << (5 - 1)) | (1 << (SCEPTRE - 1));
/** Further on, the top card has nearly always changed its suit. */
const SEATS_READ = 3;

/** By hand size, the chance that none of it can follow: 24 of the other 75 cards can follow a suited one. */
const CANNOT_FOLLOW = new Float64Array(PACK_SIZE + 1).fill(1);
for (let size = 1; size <= PACK_SIZE; size++) CANNOT_FOLLOW[size] = (CANNOT_FOLLOW[size - 1] * 51) / 75;

function countBits(bits: number): number {
  const pairs = bits - ((bits >> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

export class MoveFeatures {
  private readonly values = new Float64Array(MOVE_FEATURES.length);
  /** The ranks of each suit as bits: in the hand, in the hand once the move is made, and in neither hand nor pile. */
  private readonly held = new Int32Array(4);
  private readonly kept = new Int32Array(4);
  private readonly unseen = new Int32Array(4);
  private unseenDervishes = 0;

  constructor(private readonly beliefs: Beliefs) {}

  /** Reads what all the moves of a choice share. Call it before `of`. */
  begin(view: ExplodingView): void {
    const { held, unseen } = this;
    for (let suit = 0; suit < 4; suit++) {
      held[suit] = view.suitBits(suit);
      unseen[suit] = ALL_RANKS & ~held[suit];
    }
    this.unseenDervishes = DERVISHES - view.dervishes;
    for (let i = 0, size = view.pileSize; i < size; i++) {
      const card = view.pileCard(i);
      if (card === DERVISH) this.unseenDervishes--;
      else unseen[suitOf(card)] &= ~(1 << (card % RANKS));
    }
  }

  /** In the order of `MOVE_FEATURES`. The next call overwrites them. */
  of(move: Move, view: ExplodingView): Float64Array {
    const { values } = this;
    const top = move === DRAW ? view.top : move;
    const leads = move !== DRAW && (view.leader === 0 || view.leader === view.seat || restartsRound(move));
    values.fill(0);
    values[AT.fewPlayers] = 2 / view.players;
    values[AT.unseenDervishes] = this.unseenDervishes / DERVISHES;
    this.describeMove(move, top, view);
    this.describeHand(move, top, view);
    if (leads) {
      values[AT.leadingCover] = values[AT.coverWithDervish];
      this.describeRound(LEADING, top, view.players - 1, view);
    } else if (move !== DRAW) {
      this.describeRound(FOLLOWING, top, (view.leader - view.seat + view.players) % view.players, view);
    }
    return values;
  }

  private describeMove(move: Move, top: Card, view: ExplodingView): void {
    const { values, unseen } = this;
    if (move === DRAW) values[AT.draws] = 1;
    else if (move === DERVISH) values[AT.dervish] = 1;
    else if (restartsRound(move)) values[AT.restarts] = 1;
    if (top === DERVISH) return;
    if (isFace(top) && view.rules.dervishWins) {
      values[AT.face] = 1;
      values[AT.nextExplodes] = this.beliefs.chanceToHold((view.seat % view.players) + 1, DERVISH);
    }
    let ofRank = 0;
    for (let suit = 0; suit < 4; suit++) ofRank += (unseen[suit] >> (top % RANKS)) & 1;
    values[AT.unseenOfRank] = ofRank / 3;
    values[AT.unseenOfSuit] = countBits(unseen[suitOf(top)]) / RANKS;
  }

  private describeHand(move: Move, top: Card, view: ExplodingView): void {
    const { values, held, kept, unseen } = this;
    for (let suit = 0; suit < 4; suit++) kept[suit] = held[suit];
    if (move < DERVISH) kept[suitOf(move)] &= ~(1 << (move % RANKS));
    const dervishes = view.dervishes - (move === DERVISH ? 1 : 0);
    const size = view.handSize(view.seat) - (move === DRAW ? 0 : 1);
    const ranks =
      (kept[0] | kept[1] | kept[2] | kept[3]) & (view.rules.faceMatch === 'rank' ? ALL_RANKS : NUMBER_RANKS);
    let followed = 0;
    let cards = 0;
    let faces = 0;
    for (let suit = 0; suit < 4; suit++) {
      cards += countBits(unseen[suit]);
      followed += countBits(kept[suit] === 0 ? unseen[suit] & ranks : unseen[suit]);
      faces += countBits(kept[suit] & FACE_RANKS);
      if (kept[suit] !== 0) values[AT.suits] += 0.25;
      if ((kept[suit] & RESTART_RANKS) !== 0) values[AT.restartSuits] += 0.25;
    }
    values[AT.fewCards] = 1 / (1 + size);
    values[AT.emptyHand] = size === 0 ? 1 : 0;
    values[AT.keepsDervish] = dervishes > 0 ? 1 : 0;
    values[AT.keepsTwoDervishes] = dervishes > 1 ? 1 : 0;
    values[AT.cover] = cards === 0 ? 0 : followed / cards;
    values[AT.coverWithDervish] = dervishes > 0 ? 1 : values[AT.cover];
    values[AT.keepsRestart] = values[AT.restartSuits] > 0 ? 1 : 0;
    values[AT.faces] = Math.min(faces, 3) / 3;
    if (top === DERVISH) return;
    const ofSuit = kept[suitOf(top)];
    values[AT.keepsSuit] = ofSuit !== 0 ? 1 : 0;
    values[AT.keepsTwoOfSuit] = countBits(ofSuit) > 1 ? 1 : 0;
    values[AT.keepsRestartOfSuit] = (ofSuit & RESTART_RANKS) !== 0 ? 1 : 0;
    if (dervishes > 0) values[AT.dervishAwaitsFace] = countBits(unseen[suitOf(top)] & FACE_RANKS) / 4;
  }

  /** The round is won if each of the next `seats` seats follows. */
  private describeRound(start: number, top: Card, seats: number, view: ExplodingView): void {
    const { values, beliefs } = this;
    const { players, rules } = view;
    const anyCard = start + IN_ROUND.allFollowAnyCard;
    for (let seeing = 0; seeing <= SEATS_READ; seeing++) values[anyCard + seeing] = 1;
    values[start + IN_ROUND.isSo] = 1;
    values[start + IN_ROUND.closeness] = 1 / seats;
    let noneLater = 1;
    for (let away = 1, seat = view.seat; away <= seats; away++) {
      seat = seat === players ? 1 : seat + 1;
      const size = view.handSize(seat);
      const bySize = 1 - CANNOT_FOLLOW[size > 0 || rules.refillBreaksRound ? size : rules.handSize];
      const isRead = size > 0 && away <= (top === DERVISH ? 1 : SEATS_READ);
      const onTop = isRead ? (top === DERVISH ? 1 : beliefs.chanceToFollow(seat, top)) : bySize;
      for (let seeing = 0; seeing <= SEATS_READ; seeing++) values[anyCard + seeing] *= away <= seeing ? onTop : bySize;
      const takesOver = isRead && top !== DERVISH ? this.chanceToRestart(seat, suitOf(top)) : 0;
      if (away > 1) {
        noneLater *= 1 - takesOver;
      } else {
        values[start + IN_ROUND.nextFollows] = onTop;
        values[start + IN_ROUND.nextTakesOver] = takesOver;
      }
    }
    values[start + IN_ROUND.laterTakesOver] = 1 - noneLater;
  }

  /** That a seat holds the Five or the Sceptre of a suit. */
  private chanceToRestart(seat: number, suit: number): number {
    const { beliefs } = this;
    return (
      1 - (1 - beliefs.chanceToHold(seat, cardOf(suit, 5))) * (1 - beliefs.chanceToHold(seat, cardOf(suit, SCEPTRE)))
    );
  }
}
