import { type Random, type SnapEvent, type SnapView, StrategyViolation, type TableEvent } from 'snaplab/strategy';
import { Caller, type Effects } from './effects.js';
import { ExGaussian, type Shape } from './ex-gaussian.js';

/** Stands for a card whose rank is not known. */
const UNKNOWN = 0;

/** What is left of the order of cards after a shuffle: nothing, unless they are all alike. */
function afterShuffle(cards: number[]): number[] {
  return cards.every((rank) => rank === cards[0]) ? cards : cards.fill(UNKNOWN);
}

type Place = Extract<TableEvent, { type: 'move' }>['from'];

function cannotFollow(what: string): StrategyViolation {
  return new StrategyViolation(
    `cannot follow ${what}; it knows a face-down and a face-up pile for each player and one face-up pool, and cards that leave them by moveTop or gather; pick another player, such as ex-gaussian`,
  );
}

/**
 * Where each card seen in this game now lies, worked out from public events alone.
 * Every pile is listed in the order in which its cards will be turned: a face-up pile from the bottom.
 */
export class PileMemory {
  /** For each face-up pile: the last turn in which a card that was not expected was turned onto it. */
  readonly surprisedIn: number[] = [];
  /** By seat, from 1. Face-up pile 0 is the pool. */
  private readonly faceDown: number[][] = [];
  private readonly faceUp: number[][] = [];

  /** `memorises` is asked of each new card that is turned. */
  constructor(
    dealt: SnapView,
    private readonly memorises: () => boolean = () => true,
  ) {
    this.forget(dealt);
  }

  private forget(dealt: SnapView): void {
    for (let seat = 0; seat <= dealt.players; seat++) {
      this.faceDown[seat] = new Array<number>(seat === 0 ? 0 : dealt.faceDown(seat)).fill(UNKNOWN);
      this.faceUp[seat] = new Array<number>(seat === 0 ? dealt.poolSize : dealt.faceUp(seat)).fill(UNKNOWN);
      this.surprisedIn[seat] = 0;
    }
  }

  /** The rank that a seat turns next, or 0 if it is not known. Once its cards are all face up, it turns them over first. */
  next(seat: number, overturnsShuffled = false): number {
    const up = this.faceUp[seat];
    return this.faceDown[seat][0] ?? (overturnsShuffled ? afterShuffle([...up]) : up)[0] ?? UNKNOWN;
  }

  /** Throws if a rules file moves cards in a way that this memory cannot follow. */
  follow(event: SnapEvent | TableEvent, view: SnapView): void {
    const { faceDown, faceUp } = this;
    switch (event.type) {
      case 'flip': {
        const isOwnPile = view.faceUp(event.seat) > faceUp[event.seat].length;
        this.turnUp(event.seat, isOwnPile ? event.seat : 0, event.rank, event.turn);
        break;
      }
      case 'overturn':
        this.putUnder(faceDown[event.seat], this.lift([event.seat]), event.shuffled);
        break;
      case 'take':
        this.putUnder(faceDown[event.seat], this.lift(event.pool ? [...event.piles, 0] : event.piles), event.shuffled);
        break;
      case 'to-pool':
        faceUp[0].push(...this.lift(event.piles));
        break;
      case 'pay':
        faceDown[event.to].push(faceDown[event.seat].shift() ?? UNKNOWN);
        break;
      case 'move':
        this.followMove(event, view);
        this.checkSizes(view);
        break;
      case 'gather':
        this.putUnder(
          this.find(event.to),
          event.from.flatMap((from) => this.find(from).splice(0)),
          event.shuffled,
        );
        this.checkSizes(view);
        break;
      case 'redeal':
        this.forget(view);
        break;
      case 'draw':
      case 'refill':
      case 'reshuffle':
        throw cannotFollow('cards that are drawn');
    }
  }

  private followMove({ from, to, end, turn }: Extract<TableEvent, { type: 'move' }>, view: SnapView): void {
    const [source, target] = [this.find(from), this.find(to)];
    if (from.kind === 'face-down' && to.kind === 'face-up' && end === null) {
      this.turnUp(from.seat, to.seat, to.seat === 0 ? view.poolTop : view.top(to.seat), turn);
      return;
    }
    const card = (from.kind === 'face-down' ? source.shift() : source.pop()) ?? UNKNOWN;
    if (end === null) target.push(card);
    else target.unshift(card);
  }

  private turnUp(seat: number, pile: number, rank: number, turn: number): void {
    const expected = this.faceDown[seat].shift() ?? UNKNOWN;
    if (expected === UNKNOWN) this.surprisedIn[pile] = turn;
    else if (expected !== rank) throw cannotFollow('a card that is taken from within a pile');
    this.faceUp[pile].push(expected || (this.memorises() ? rank : UNKNOWN));
  }

  private find({ kind, seat, pile }: Place): number[] {
    if (kind === 'face-up') return this.faceUp[seat];
    if (kind === 'face-down' && seat > 0) return this.faceDown[seat];
    throw cannotFollow(`the pile "${pile}"`);
  }

  /** A second pile of one kind would be taken for the first, which the view shows. */
  private checkSizes(view: SnapView): void {
    const fits = this.faceUp.every(({ length }, seat) =>
      seat === 0
        ? length === view.poolSize
        : length === view.faceUp(seat) && this.faceDown[seat].length === view.faceDown(seat),
    );
    if (!fits) throw cannotFollow('two piles of one kind');
  }

  private lift(seats: readonly number[]): number[] {
    const cards: number[] = [];
    for (const seat of seats) cards.push(...this.faceUp[seat].splice(0));
    return cards;
  }

  private putUnder(pile: number[], cards: number[], shuffled: boolean): void {
    pile.push(...(shuffled ? afterShuffle(cards) : cards));
  }
}

export const RECALL = {
  type: 'number',
  default: 1,
  min: 0,
  max: 1,
  tune: [0, 1],
  help: 'chance of memorising a card each time it is turned',
} as const;

/** An ex-Gaussian player with such a memory. */
export class RememberingCaller<Params extends Effects & Shape & { readonly recall: number }> extends Caller {
  protected memory!: PileMemory;

  constructor(protected readonly params: Params) {
    super(new ExGaussian(params), params);
  }

  override reset(view: SnapView, random: Random): void {
    const { recall } = this.params;
    super.reset(view, random);
    this.memory = new PileMemory(view, () => recall === 1 || random.chance(recall));
  }

  observe(event: SnapEvent, view: SnapView): void {
    this.memory.follow(event, view);
  }
}
