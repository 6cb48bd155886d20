/** What a rules file declares, and what it may do with the table. docs/writing-rules.md is the guide. */
import type { Options, ValuesOf } from '../base/options.js';
import type { CardFace, CardSet } from './cards.js';

/** Nobody sees the cards of a face-down pile, and everybody those of a face-up one. Only its owner sees a hand. */
export type PileKind = 'face-down' | 'face-up' | 'hand';

export const PILE_KINDS: readonly string[] = ['face-down', 'face-up', 'hand'] satisfies PileKind[];

/** Named piles and counters. A counter holds a whole number, from 0, or a player, from null. Everybody sees it. */
export type Parts = Readonly<Record<string, PileKind | 'number' | 'player'>>;

/**
 * Cards only ever move from pile to pile, so none can be lost or doubled. Unless `end` says otherwise, they go under a
 * face-down pile and on top of a face-up one. A hand has no order, so it has no top or bottom and cannot be shuffled.
 */
export interface Pile {
  readonly size: number;
  readonly isEmpty: boolean;
  /** Null when the pile is empty. */
  readonly top: CardFace | null;
  /** The card with `depth` cards above it, or null. */
  fromTop(depth: number): CardFace | null;
  /** A new list: of a face-down pile from the top, of a face-up pile as laid, and of a hand in the card set's order. */
  cards(): CardFace[];
  filter(test: (card: CardFace) => boolean): CardFace[];
  /** Moves the top card, and returns it. */
  moveTop(to: Pile, end?: 'top' | 'bottom'): CardFace;
  /** Of cards that are alike, it takes the one nearest the top. */
  move(card: CardFace, to: Pile, end?: 'top' | 'bottom'): void;
  /** Moves a card of a hand that is taken blind, and returns it. */
  moveRandom(to: Pile, end?: 'top' | 'bottom'): CardFace;
  /** Takes all the cards of one pile or several, in the order in which they list them, or shuffled together. */
  gather(from: Pile | readonly Pile[], shuffled?: boolean): void;
  /**
   * Takes up to `count` cards from the top of `stock`, and returns the last, or null if there was none. Whenever the
   * stock is empty, all of the face-up pile `discards` but its top card is shuffled into a new stock.
   */
  draw(stock: Pile, count?: number, discards?: Pile): CardFace | null;
  shuffle(): void;
  /** Shows some of its cards, which stay where they are, to one player, several or all. */
  show(cards: CardFace | readonly CardFace[], to?: Seated | readonly Seated[]): void;
}

/** A player of any game. */
interface Seated {
  readonly seat: number;
}

/** Who plays a game: those of `snap` race, and the others choose. */
export type FamilyName = 'snap' | ChoosingFamily;
type ChoosingFamily = 'exploding-snap' | 'choices';

export function hasRaces({ family }: Pick<GameParts, 'family'>): boolean {
  return [family].flat().includes('snap');
}

export function findChoosingFamily({ family }: Pick<GameParts, 'family'>): ChoosingFamily | undefined {
  return [family].flat().find((name) => name !== 'snap');
}

type OptionValues<Declared extends Options> = {
  readonly [Key in keyof Declared]: Declared[Key] extends { type: 'auto-integer' } ? number : ValuesOf<Declared>[Key];
};

/** The things that a game is played with. */
export interface GameParts<
  Declared extends Options = Options,
  Each extends Parts = Parts,
  Shared extends Parts = Parts,
  Reason extends string = string,
  Word extends string = string,
> {
  /** Which strategies play it. List `snap` and another if players both race and choose; leave it out for neither. */
  readonly family?: FamilyName | readonly FamilyName[];
  /** With a `step`, only `min`, `min + step` and so on can play. */
  readonly players: { readonly min: number; readonly max: number; readonly default: number; readonly step?: number };
  /** What `--rule` may set. */
  readonly options?: Declared;
  /** What `auto` means, for each option of type `auto-integer`. */
  readonly auto?: Readonly<Record<string, (players: number) => number>>;
  readonly cards: CardSet;
  pack(options: OptionValues<Declared>, players: number): readonly CardFace[];
  /** What each player has. */
  readonly each: Each;
  /** What lies on the table. */
  readonly shared?: Shared;
  /** The shuffled pack goes to the players' pile `to`: all of it, or `cards` each and the others to the pile `rest`. */
  readonly deal: {
    readonly to: NoInfer<keyof Each & string>;
    /** Deals round the table, where the default cuts the pack into shares. Only the latter takes a handicap. */
    readonly oneAtATime?: boolean;
    readonly cards?: number | ((options: OptionValues<Declared>, players: number) => number);
    readonly rest?: NoInfer<keyof Shared & string>;
  };
  /** The moves that are not cards. */
  readonly moves?: readonly Word[];
  /** Whether a choice may be among players. */
  readonly choosesPlayers?: boolean;
  /** The reasons for which a game ends. */
  readonly endings: Readonly<Record<Reason, 'win' | 'draw'>>;
  /** Everybody acts in every turn, so nobody is the mover. */
  readonly simultaneous?: boolean;
  /** The name of a second measure of length, such as "tricks", which `table.count()` adds to. */
  readonly counts?: string;
  /** The data files that the rules depend on, relative to their own file. A run's hash of the rules covers them. */
  uses?(): readonly string[];
}

/** Any game's parts, whatever their types. */
type SomeParts = Omit<GameParts, 'pack' | 'deal'>;

type Named<P, Kind> = { [Key in keyof P]: P[Key] extends Kind ? Key : never }[keyof P];

type Holding<P, G extends SomeParts> = { readonly [Key in Named<P, PileKind>]: Pile } & {
  [Key in Named<P, 'number'>]: number;
} & { [Key in Named<P, 'player'>]: PlayerOf<G> | null };

/** A player of the game `G`, with all that `each` declares. */
export type PlayerOf<G extends SomeParts> = {
  /** From 1. */
  readonly seat: number;
  readonly isIn: boolean;
  /** The cards in all of the player's piles. */
  readonly cardCount: number;
  /** The next player who is in, and the one before. */
  readonly left: PlayerOf<G>;
  readonly right: PlayerOf<G>;
} & Holding<G['each'], G>;

type Words<G extends SomeParts> = NonNullable<G['moves']>[number];

/** The whole state of the game `G`, with all that `shared` declares. */
export type TableOf<G extends SomeParts> = Omit<Kit<G>, keyof NonNullable<G['shared']> & LaterName> &
  Holding<NonNullable<G['shared']>, G>;

/** A part with one of these names hides the kit's own. */
type LaterName = 'seats' | 'chooseSealed' | 'reveal' | 'chance' | 'dealAgain' | 'bringBack';

type Choose<G extends SomeParts> = <Item extends CardFace | PlayerOf<G> = CardFace, Word extends Words<G> = never>(
  player: PlayerOf<G>,
  items: readonly Item[],
  moves?: readonly Word[],
) => NoInfer<Item> | NoInfer<Word> | null;

interface Kit<G extends SomeParts> {
  readonly options: OptionValues<NonNullable<G['options']>>;
  /** The players who are in, in seat order. */
  readonly players: readonly PlayerOf<G>[];
  /** All players, in or out, in seat order. */
  readonly seats: readonly PlayerOf<G>[];
  /** Seat 1 at first. A turn sets it to whoever moves next. */
  mover: PlayerOf<G>;
  /** A race for `card`, timed by the options `turnMs`, `tieMs` and `ties`. Only `among` lets those who are out call. */
  race(
    card: CardFace,
    among?: readonly PlayerOf<G>[],
  ): {
    readonly winner: PlayerOf<G> | null;
    /** A tie that nobody won. */
    readonly tied: boolean;
    /** All who called in time, fastest first, however close they were. */
    readonly order: readonly PlayerOf<G>[];
  };
  /** A look with no match. Each player who calls all the same is handed to `wrongCall`, in seat order. */
  allowWrongCalls(): void;
  /** The player's pick among cards or players and declared moves, or null if there are none. All hear a word or a player. */
  choose: Choose<G>;
  /** The same, but nobody else learns of it. */
  chooseSealed: Choose<G>;
  /** Tells everybody the sealed choices of this turn. */
  reveal(): void;
  /** True with that probability. Everybody sees how it comes out. */
  chance(probability: number): boolean;
  /** Shuffles all cards, and deals them as at first. Everybody is in, seat 1 is to move, and the counters stay. */
  dealAgain(): void;
  /** Lets a player who is out back in. */
  bringBack(player: PlayerOf<G>): void;
  /** Puts a player out. */
  drop(player: PlayerOf<G>): void;
  /** Puts out everybody who holds no cards, except `spared`. */
  dropEmptyHanded(spared?: PlayerOf<G> | null): void;
  /** Adds one to the measure that `counts` names. */
  count(): void;
  /** Makes this turn the last. A win needs its winner, or a list of them. */
  end(reason: keyof G['endings'], winner?: PlayerOf<G> | readonly PlayerOf<G>[]): void;
}

/** How a game is played. These functions may depend on nothing but the table. */
export interface Play<G extends SomeParts> {
  /** As among the game's parts. It may stand in either place. */
  uses?(): readonly string[];
  /** Runs after the deal. It may move cards and set counters, but may not draw chance, race or choose. */
  start?(table: TableOf<G>): void;
  turn(table: TableOf<G>): void;
  /** What a wrong call costs. Under options with which it does nothing, nobody calls wrongly. */
  wrongCall?(table: TableOf<G>, caller: PlayerOf<G>): void;
  /** Whether choosing `card` now wins at once, by what the chooser can see. The kit holds it to what `turn` does. */
  wins?(table: TableOf<G>, card: CardFace): boolean;
}

/** A rules file's default export, as the kit sees it. */
export type Definition = GameParts & {
  start?(table: object): void;
  turn(table: object): void;
  wrongCall?(table: object, caller: object): void;
  wins?(table: object, card: CardFace): boolean;
};

/** Returns its argument. It is there so that TypeScript infers the types of the table and of the players. */
export function defineGame<
  const Each extends Parts,
  const Reason extends string,
  const Declared extends Options = Record<never, never>,
  const Shared extends Parts = Record<never, never>,
  const Word extends string = never,
>(parts: GameParts<Declared, Each, Shared, Reason, Word>): GameParts<Declared, Each, Shared, Reason, Word> {
  return parts;
}

/** What a rules file exports by default. */
export function defineRules<G extends SomeParts>(game: G, play: Play<G>): G & Play<G> {
  return { ...game, ...play };
}
