/**
 * Imagines games that fit what the choosing seat knows. The unknown cards are dealt anew at the start of the turn, which
 * is then played again up to the choice, so that even a card which the rules looked at earlier is not the real one.
 */

import type { Sample, SampleOptions } from '../../players/choice-api.js';
import { StrategyViolation } from '../../players/seating.js';
import { Random } from '../../random/random.js';
import { unrepeatable } from '../../rules/errors.js';
import type { Board } from '../../rules/state/board.js';
import type { CardPile } from '../../rules/state/pile.js';
import { findCards, seatKey } from '../../rules/state/position.js';
import { codeOf, isKnownTo, listSeen, markSeen, seenBy } from '../../rules/state/seen.js';
import type { State } from '../../rules/state/state.js';
import { History, type Snapshot } from '../../rules/state/turn-log.js';
import type { ConstrainedDeal } from './constrained-deal.js';
import { HistoryResponder } from './history-responder.js';
import { Recall } from './recall.js';
import { Retelling, Witness } from './retelling.js';
import { ImaginedGame, refuseToSample, Stage, type Stages } from './sample.js';

/** If no deal out of this many leads to the same choice, the cards are exchanged only once the choice is reached. */
const MAX_ATTEMPTS = 1000;
/** Once so many in a row have failed, the others' choices in the turn are guided by what was seen of them. */
const UNGUIDED_ATTEMPTS = 50;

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
  readonly readsHands: boolean;
  readonly description: string;
  readonly unknown: readonly Unknown[];
  /** Their codes are sorted, so that even a player who knows the random numbers learns nothing of their order. */
  readonly codes: readonly number[];
  /** Null if any of them may lie in any of those places. */
  readonly deal: ConstrainedDeal | null;
  /** Whether the turn has touched no hidden card, so that every deal leads to this choice. */
  readonly isUntouched: boolean;
  /** What the chooser has seen of the turn, if others have had a say in it. */
  readonly witness: Witness | null;
  isGuided: boolean;
}

/** All that the chooser knows at an open choice. */
function describeChoice(state: State, recalls: boolean): string {
  const { chooser, moves, moveCount, piles } = state;
  const seen = recalls ? piles.map((pile) => listSeen(chooser, pile)).join('/') : '';
  return `${chooser} ${moves.slice(0, moveCount).sort()} ${seatKey(state, chooser)} ${seen}`;
}

function exchange({ piles }: Board, unknown: readonly Unknown[], codes: readonly number[]): void {
  for (const [i, { pile, index }] of unknown.entries()) piles[pile].set(index, codes[i]);
  for (const pile of piles) pile.tidy();
}

export class Sampler {
  private readonly stages: Stages;
  /** By seat, and whether it reads hands. */
  private readonly recalls = new Map<string, Recall>();
  private choice: Choice | null = null;

  constructor(
    private readonly real: State,
    private readonly history: History,
  ) {
    this.stages = { steps: new Stage(real), playouts: new Stage(real) };
    this.stages.steps.state.makeSteppable();
  }

  sample(random: Random, { recall: recalls = false, readDraws = true }: SampleOptions): Sample {
    const { real, stages } = this;
    if (stages.playouts.isBusy) refuseToSample();
    const [snapshot, readsHands] = [real.save(), recalls && readDraws];
    if (
      this.choice?.snapshot !== snapshot ||
      this.choice.recalls !== recalls ||
      this.choice.readsHands !== readsHands
    ) {
      this.choice = this.study(recalls, readsHands);
    }
    const { choice } = this;
    const { unknown } = choice;
    let codes: number[] = [];
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      choice.isGuided ||= attempt >= UNGUIDED_ATTEMPTS;
      codes = choice.deal?.deal(random) ?? [...choice.codes];
      if (choice.deal === null) random.shuffle(codes);
      const words = snapshot.words.slice();
      for (let i = 0; i < unknown.length; i++) words[unknown[i].word] = codes[i];
      const reached = choice.isUntouched ? { ...snapshot, words } : this.reach({ ...snapshot, words }, choice, random);
      if (reached !== null) return new ImaginedGame(stages, reached, real.chooser);
    }
    if (choice.witness !== null) {
      throw new StrategyViolation(
        `could not imagine what the others have done in this turn, in ${MAX_ATTEMPTS} tries; split the turn into several, or pick a player that does not search`,
      );
    }
    const edit = { after: snapshot.answers?.length ?? 0, apply: (board: Board) => exchange(board, unknown, codes) };
    return new ImaginedGame(stages, { ...snapshot, edit }, real.chooser);
  }

  /** Traces each unknown card back to the start of the turn, by marking it with its word in place of who has seen it. */
  private study(recalls: boolean, readsHands: boolean): Choice {
    const { real } = this;
    const { steps, playouts } = this.stages;
    const { chooser } = real;
    const snapshot = real.save();
    const words = snapshot.words.slice();
    for (const word of findCards(real, words)) words[word] = markSeen(codeOf(words[word]), word);
    steps.state.asksAtLooks = playouts.state.asksAtLooks = real.asksAtLooks;
    const { witness, hasRead } = this.watch({ ...snapshot, words });
    if (describeChoice(steps.state, false) !== describeChoice(real, false)) throw unrepeatable();
    const unknown: Unknown[] = [];
    for (const [at, pile] of real.piles.entries()) {
      for (let index = 0; index < pile.size; index++) {
        if (recalls ? isKnownTo(chooser, pile, index) : pile.isSeenBy(chooser)) continue;
        unknown.push({ pile: at, index, word: seenBy(steps.state.piles[at].at(index)) });
      }
    }
    const codes = unknown.map(({ word }) => codeOf(words[word])).sort((a, b) => a - b);
    const deal = recalls ? this.findRecall(readsHands).findDeal() : null;
    const isShared =
      witness.choices.some(({ seat }) => seat !== chooser) ||
      (snapshot.answers ?? []).some(({ question }) => question === 'race' || question === 'pick');
    return {
      ...{ snapshot, recalls, readsHands, unknown, codes, description: describeChoice(real, recalls) },
      deal: deal?.isSound(codes, Random.of(0)) ? deal : null,
      isUntouched: !hasRead && !isShared && witness.events.every(({ type }) => type === 'counter' || type === 'say'),
      witness: isShared ? witness : null,
      isGuided: false,
    };
  }

  /** Plays the turn up to the choice. `hasRead` says whether the rules have looked at a pile that the chooser cannot see. */
  private watch(snapshot: Snapshot): { witness: Witness; hasRead: boolean } {
    const { steps } = this.stages;
    const { state } = steps;
    const seen = { witness: new Witness(this.real.chooser), hasRead: false };
    const noteRead = (pile: CardPile): void => {
      seen.hasRead ||= !pile.isSeenBy(seen.witness.seat);
    };
    const history = new History();
    history.answers.push(...(snapshot.answers ?? []).flatMap(({ answer }) => answer));
    steps.shows = null;
    state.restore({ ...snapshot, answers: null });
    Object.assign(state, { responder: new HistoryResponder(history, state), readListener: { noteRead } });
    state.listen(seen.witness);
    state.playTurn();
    state.listen(null);
    return seen;
  }

  private findRecall(readsHands: boolean): Recall {
    const { real, recalls } = this;
    const key = `${real.chooser} ${readsHands}`;
    if (!recalls.has(key)) recalls.set(key, new Recall(real, this.history, real.chooser, readsHands));
    return recalls.get(key) as Recall;
  }

  /** The moment at which the snapshot's turn comes to the choice, or null if it does not. */
  private reach(
    snapshot: Snapshot,
    { witness, recalls, description, isGuided }: Choice,
    random: Random,
  ): Snapshot | null {
    const { steps } = this.stages;
    const { state } = steps;
    state.tracksSeen = recalls;
    try {
      if (witness === null)
        return steps.show(snapshot) && describeChoice(state, recalls) === description ? snapshot : null;
      const retelling = new Retelling(random, this.real, witness, snapshot.answers ?? [], isGuided);
      steps.shows = null;
      state.restore({ ...snapshot, answers: null });
      state.responder = retelling;
      state.listen(retelling.witness);
      state.playTurn();
      const isAlike = state.waitsFor === 'choice' && retelling.witness.describe() === witness.describe();
      return isAlike && describeChoice(state, recalls) === description ? state.save() : null;
    } finally {
      state.tracksSeen = false;
      state.listen(null);
    }
  }
}
