/**
 * Imagines games that fit what the choosing seat knows. The unknown cards are dealt anew at the start of the turn, which
 * is then played again up to the choice, so that even a card which the rules looked at earlier is not the real one.
 */
import type { PlayOutOptions, Sample } from '../players/choice-api.js';
import { Seat, StrategyViolation, seatIndex } from '../players/seating.js';
import type { Random } from '../random/random.js';
import { unrepeatable } from '../rules/errors.js';
import { findCards, seatKey } from '../rules/state/position.js';
import { RandomResponder } from '../rules/state/random-responder.js';
import { codeOf, isKnownTo, listSeen, markSeen, seenBy } from '../rules/state/seen.js';
import type { State } from '../rules/state/state.js';
import type { Snapshot } from '../rules/state/turn-log.js';
import { SeatView } from './view.js';

/** If no deal out of this many leads to the same choice, the cards are exchanged only once the choice is reached. */
const MAX_ATTEMPTS = 1000;
const NO_TRAITS = Object.freeze({ pure: false, neverCalls: false, cheats: false });

/** A card that the chooser does not know: where it lies at the choice, and its word at the start of the turn. */
interface Unknown {
  readonly pile: number;
  readonly index: number;
  readonly word: number;
}

/** An open choice of the real game. */
interface Choice {
  readonly snapshot: Snapshot;
  readonly recalls: boolean;
  readonly description: string;
  readonly unknown: readonly Unknown[];
  /** Their codes are sorted, so that even a player who knows the random numbers learns nothing of their order. */
  readonly codes: readonly number[];
}

function refuseToSample(): never {
  throw new StrategyViolation('drew a sample inside a sample, which cannot be done');
}

/** All that the chooser knows at an open choice. */
function describeChoice(state: State, recalls: boolean): string {
  const { chooser, moves, moveCount, piles } = state;
  const seen = recalls ? piles.map((pile) => listSeen(chooser, pile)).join('/') : '';
  return `${chooser} ${moves.slice(0, moveCount).sort()} ${seatKey(state, chooser)} ${seen}`;
}

const withCode = (card: number, code: number): number => markSeen(code, seenBy(card));

/** Makes the first move with `open`, and the others by a policy or at random. */
class PlayoutResponder extends RandomResponder {
  constructor(
    random: Random,
    private open: (() => number) | null,
    private readonly views: readonly SeatView[],
    private readonly policy: PlayOutOptions['policy'],
  ) {
    super(random);
  }

  override choose(state: State): number {
    const { open, policy } = this;
    if (open === null && policy === undefined) return super.choose(state);
    this.open = null;
    const move = open === null ? policy?.choose(this.views[state.chooser - 1], this.random) : open();
    if (state.isLegal(move)) return move;
    throw new StrategyViolation(`played ${String(move)} in a sample, which is not one of the legal moves`);
  }
}

export class Sampler {
  private readonly imagined: State;
  private readonly views: readonly SeatView[];
  private choice: Choice | null = null;
  private isPlaying = false;

  constructor(private readonly real: State) {
    const state = real.createBlank();
    this.imagined = state;
    this.views = state.seats.map((_, i) => {
      const seat = new Seat(i, {}, NO_TRAITS);
      return new SeatView({ state, seat, isVariant: true, givenDeal: () => null, sample: refuseToSample });
    });
  }

  /** With `recalls`, the cards that the chooser has seen and followed stay where they are. */
  sample(random: Random, recalls: boolean): Sample {
    if (this.isPlaying) refuseToSample();
    const snapshot = this.real.save();
    if (this.choice?.snapshot !== snapshot || this.choice.recalls !== recalls) this.choice = this.study(recalls);
    const { choice } = this;
    let codes: number[] = [];
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      codes = [...choice.codes];
      random.shuffle(codes);
      const words = snapshot.words.slice();
      for (const [i, { word }] of choice.unknown.entries()) words[word] = withCode(words[word], codes[i]);
      if (this.reach({ ...snapshot, words }, recalls) === choice.description) {
        return this.createSample({ ...snapshot, words });
      }
    }
    return this.createSample(snapshot, () => this.exchange(choice.unknown, codes));
  }

  /** Traces each unknown card back to the start of the turn, by marking it with its word in place of who has seen it. */
  private study(recalls: boolean): Choice {
    const { real, imagined } = this;
    const snapshot = real.save();
    const words = snapshot.words.slice();
    for (const word of findCards(real, words)) words[word] = markSeen(codeOf(words[word]), word);
    if (this.reach({ ...snapshot, words }, false) !== describeChoice(real, false)) throw unrepeatable();
    const unknown: Unknown[] = [];
    for (const [at, pile] of real.piles.entries()) {
      for (let index = 0; index < pile.size; index++) {
        if (recalls ? isKnownTo(real.chooser, pile, index) : pile.isSeenBy(real.chooser)) continue;
        unknown.push({ pile: at, index, word: seenBy(imagined.piles[at].at(index)) });
      }
    }
    const codes = unknown.map(({ word }) => codeOf(words[word])).sort((a, b) => a - b);
    return { snapshot, recalls, description: describeChoice(real, recalls), unknown, codes };
  }

  /** The choice that the snapshot's turn comes to, or null if it comes to none. */
  private reach(snapshot: Snapshot, recalls: boolean): string | null {
    const { imagined } = this;
    imagined.responder = null;
    imagined.tracksSeen = recalls;
    return imagined.restore(snapshot) && imagined.waitsFor === 'choice' ? describeChoice(imagined, recalls) : null;
  }

  private exchange(unknown: readonly Unknown[], codes: readonly number[]): void {
    const { piles } = this.imagined;
    for (const [i, { pile, index }] of unknown.entries())
      piles[pile].set(index, withCode(piles[pile].at(index), codes[i]));
    for (const pile of piles) pile.tidy();
  }

  private createSample(snapshot: Snapshot, atChoice?: () => void): Sample {
    const { imagined, views } = this;
    let scores = views.map(() => NaN);
    const sample = {
      hasEnded: false,
      score: (seat: number): number => scores[seatIndex(seat, views.length)],
      playOut: (move: number, random: Random, { policy, maxTurns = 1000 }: PlayOutOptions = {}): number => {
        const open = (): number => {
          atChoice?.();
          return move;
        };
        imagined.responder = new PlayoutResponder(random, open, views, policy);
        // Only a policy can ask what a seat has seen.
        imagined.tracksSeen = policy !== undefined;
        this.playOut(snapshot, maxTurns);
        sample.hasEnded = imagined.isOver;
        scores = views.map((_, i) => imagined.score(i + 1));
        return imagined.winner;
      },
    };
    return sample;
  }

  private playOut(snapshot: Snapshot, maxTurns: number): void {
    const { imagined } = this;
    if (this.isPlaying) throw new StrategyViolation('played out a sample inside a playout, which cannot be done');
    this.isPlaying = true;
    try {
      imagined.restore(snapshot);
      for (let turns = 1; !imagined.isOver && turns < maxTurns; turns++) imagined.playTurn();
    } finally {
      this.isPlaying = false;
    }
  }
}
