/**
 * Imagines games that fit what the choosing seat sees. The unseen cards are dealt anew at the start of the turn, which
 * is then played again up to the choice, so that even a card which the rules looked at earlier is not the real one.
 */

import type { PlayOutOptions, Sample } from '../players/choice-api.js';
import { Seat, StrategyViolation } from '../players/seating.js';
import type { Random } from '../random/random.js';
import type { CardFace } from '../rules/cards.js';
import { INTERRUPT, unrepeatable } from '../rules/errors.js';
import { countHeaderWords, snapshot } from '../rules/state/position.js';
import { RandomScript } from '../rules/state/random-script.js';
import { GOING_ON, State } from '../rules/state/state.js';
import { Rerun, type TurnLog } from '../rules/state/turn-log.js';
import { SeatChoiceView } from './choice-view.js';

/** If no deal out of this many leads to the same choice, the cards are exchanged only once the choice is reached. */
const MAX_ATTEMPTS = 1000;
const NO_TRAITS = Object.freeze({ pure: false, neverCalls: false, cheats: false });

function refuseToSample(): never {
  throw new StrategyViolation('drew a sample inside a sample, which cannot be done');
}

/** All that the chooser knows at an open choice. */
function describeChoice(state: State): string {
  return `${state.chooser} ${state.moves.slice(0, state.moveCount).sort()} ${snapshot(state, state.chooser)}`;
}

class PolicyScript extends RandomScript {
  constructor(
    random: Random,
    private readonly views: readonly SeatChoiceView[],
    private readonly policy: PlayOutOptions['policy'],
  ) {
    super(random);
  }

  override choose(state: State): number {
    if (this.policy === undefined) return super.choose(state);
    return checkMove(state, this.policy.choose(this.views[state.chooser - 1], this.random));
  }
}

function checkMove(state: State, move: number): number {
  if (state.isLegal(move)) return move;
  throw new StrategyViolation(`played ${String(move)} in a sample, which is not one of the legal moves`);
}

export class Sampler {
  /** Each card has a slot of its own here, so that dealing anew is only changing which card a slot stands for. */
  private readonly faces: CardFace[] = [];
  private readonly imagined: State;
  private readonly views: readonly SeatChoiceView[];
  /** Of the choice in hand: the start of its turn in slots, the real card of each, and the slots that are unseen. */
  private words = new Int32Array(0);
  private realFaces: CardFace[] = [];
  private unseen: number[] = [];
  private choice = '';
  private preparedFor: { answers: unknown; count: number } | null = null;
  private samples = 0;

  constructor(
    private readonly real: State,
    private readonly log: TurnLog,
  ) {
    const state = new State(real.rules, real.options, real.seats.length, this.faces);
    this.imagined = state;
    this.views = state.seats.map((_, i) => {
      const seat = new Seat(i, {}, NO_TRAITS);
      return new SeatChoiceView({ state, seat, isVariant: true, givenDeal: () => null, sample: refuseToSample });
    });
  }

  sample(random: Random): Sample {
    const { answers } = this.log;
    if (this.preparedFor?.answers !== answers || this.preparedFor.count !== answers.length) this.prepare();
    this.preparedFor = { answers, count: answers.length };
    let faces = this.realFaces;
    let fits = false;
    for (let attempt = 0; attempt < MAX_ATTEMPTS && !fits; attempt++) {
      faces = this.dealUnseen(random);
      fits = this.findChoice(faces) === this.choice;
    }
    const serial = ++this.samples;
    const sample: Sample & { hasEnded: boolean } = {
      hasEnded: false,
      playOut: (move, playRandom, options = {}) => {
        if (serial !== this.samples || this.log.answers !== answers || answers.length !== this.preparedFor?.count) {
          throw new StrategyViolation(
            'played out an old sample; a sample holds only until the next, or until the move',
          );
        }
        const winner = this.playOut(fits ? faces : this.realFaces, faces, move, playRandom, options);
        sample.hasEnded = this.imagined.ending !== GOING_ON;
        return winner;
      },
    };
    return sample;
  }

  private prepare(): void {
    const { log, real, imagined } = this;
    const words = log.words.slice(0, log.length);
    this.realFaces = [];
    for (let at = countHeaderWords(real); at < words.length; at += words[at] + 1) {
      for (let i = at + 1; i <= at + words[at]; i++) words[i] = this.realFaces.push(real.kinds[words[i]]) - 1;
    }
    this.words = words;
    this.choice = describeChoice(real);
    if (this.findChoice(this.realFaces) !== this.choice) throw unrepeatable();
    this.unseen = imagined.piles
      .filter((pile) => !pile.isSeenBy(real.chooser))
      .flatMap((pile) => Array.from({ length: pile.size }, (_, i) => pile.slotAt(i)));
  }

  /** The cards are sorted first, so that even a player who knows the random numbers learns nothing of their order. */
  private dealUnseen(random: Random): CardFace[] {
    const faces = [...this.realFaces];
    const cards = this.unseen.map((slot) => faces[slot]).sort((a, b) => a.code - b.code);
    random.shuffle(cards);
    for (const [i, slot] of this.unseen.entries()) faces[slot] = cards[i];
    return faces;
  }

  private setFaces(faces: readonly CardFace[]): void {
    for (let slot = 0; slot < faces.length; slot++) this.faces[slot] = faces[slot];
  }

  private rerun(faces: readonly CardFace[], reach: (state: State) => number): boolean {
    this.setFaces(faces);
    this.log.rewind(this.imagined, this.words);
    this.imagined.script = new Rerun(this.log.answers, reach);
    return this.imagined.playTurn();
  }

  /** The choice that the turn comes to with these cards, or null if it comes to none. */
  private findChoice(faces: readonly CardFace[]): string | null {
    let choice: string | null = null;
    try {
      this.rerun(faces, (state) => {
        choice = describeChoice(state);
        throw INTERRUPT;
      });
    } catch (error) {
      if (error !== INTERRUPT) throw error;
    }
    return choice;
  }

  private playOut(
    atStart: readonly CardFace[],
    atChoice: readonly CardFace[],
    move: number,
    random: Random,
    { policy, maxTurns = 1000 }: PlayOutOptions,
  ): number {
    const { imagined } = this;
    let goesOn = this.rerun(atStart, (state) => {
      if (atChoice !== atStart) {
        this.setFaces(atChoice);
        for (const pile of state.piles) pile.tidy();
      }
      state.script = new PolicyScript(random, this.views, policy);
      return checkMove(state, move);
    });
    for (let turns = 1; goesOn && turns < maxTurns; turns++) goesOn = imagined.playTurn();
    return imagined.winner;
  }
}
