/**
 * Leads an imagined deal through the part of a turn that has been played, where others have had a say in it. What the
 * chooser saw of their answers is repeated, and the rest is made up.
 */

import type { Random } from '../../random/random.js';
import type { TableEvent } from '../../rules/state/events.js';
import type { Gamble } from '../../rules/state/gamble.js';
import { RandomResponder } from '../../rules/state/random-responder.js';
import { eventFor, type StateListener } from '../../rules/state/reporter.js';
import { hasSeat, hasSeveralSeats } from '../../rules/state/seat-set.js';
import type { State } from '../../rules/state/state.js';
import type { Answer, Answered, Question } from '../../rules/state/turn-log.js';

/** It is below 1, since a card that is seen to move need not be the one that was chosen. */
const LEANING = 0.9;

/** What one seat has seen of a turn so far. */
export class Witness implements StateListener {
  readonly events: TableEvent[] = [];
  /** Every choice, even one with a single move, and how many events had come before it. */
  readonly choices: { readonly seat: number; readonly move: string | null; readonly after: number }[] = [];

  constructor(readonly seat: number) {}

  readonly event: StateListener['event'] = (whole, secret) => {
    const event = eventFor(this.seat, whole, secret);
    if (event !== null) this.events.push(event);
  };

  chose(seat: number, _legal: readonly string[], move: string | null): void {
    this.choices.push({ seat, move, after: this.events.length });
  }

  /** The cards are left out: where they are now is compared apart. */
  describe(): string {
    return JSON.stringify(this.events, (key, value) => (key === 'card' || key === 'cards' ? undefined : value));
  }
}

/** The moves that the witness's own sight suggests for another seat's choice number `at`. The real one plays no part. */
function listLikelyMoves({ seat: own, events, choices }: Witness, at: number, real: State): number[] {
  const { seat, after } = choices[at];
  const ownPiles = real.piles.filter((pile) => pile.seat === own && pile.isSeenBy(own));
  return events.slice(after).flatMap((event): readonly number[] => {
    if (event.type === 'say') return event.seat === seat ? [real.actions.indexOf(event.move)] : [];
    if (event.type === 'show') return event.from.seat === seat ? (event.cards ?? []) : [];
    if (event.type !== 'move' || event.from.seat !== seat) return [];
    if (event.card !== null) return [event.card];
    return event.to.seat === own ? ownPiles.flatMap((pile) => pile.list().map(({ code }) => code)) : [];
  });
}

export class Retelling extends RandomResponder {
  readonly witness: Witness;
  private readonly answers: Answered[];
  private readonly races: Extract<TableEvent, { type: 'race' }>[];

  /**
   * `seen` is what the chooser saw of the `real` turn, which had these `answers`. The others choose evenly, unless the
   * retelling `isGuided`: they then lean towards what was seen, which finds a fit far sooner.
   */
  constructor(
    random: Random,
    private readonly real: State,
    private readonly seen: Witness,
    answers: readonly Answered[],
    private readonly isGuided: boolean,
  ) {
    super(random);
    this.witness = new Witness(seen.seat);
    this.answers = [...answers];
    this.races = seen.events.filter((event) => event.type === 'race');
  }

  override choose(state: State): number {
    const at = this.witness.choices.length;
    if (at >= this.seen.choices.length) return state.wait();
    const { seat, move } = this.seen.choices[at];
    const hints = this.isGuided && this.random.chance(LEANING) ? listLikelyMoves(this.seen, at, this.real) : [];
    const likely = (seat === this.seen.seat ? [this.real.actions.indexOf(move ?? '')] : hints).filter((one) =>
      state.isLegal(one),
    );
    return likely.length > 0 ? likely[this.random.below(likely.length)] : super.choose(state);
  }

  /** A secret race that nobody called in was not seen, and one that was seen needs its winner. */
  override race({ times, racers, isRaceSecret }: State): void {
    const { calls, result, winner } = this.races[0] ?? {};
    const isNext = !isRaceSecret || (winner ? hasSeat(racers, winner) : hasSeveralSeats(racers));
    if (calls === undefined || !isNext) times.fill(Infinity);
    else times.set(calls.map((ms) => ms ?? (isRaceSecret && result === 'tie' ? 0 : Infinity)));
    if (isNext) this.races.shift();
  }

  override lot(tied: number): number {
    const seat = this.next('lot') as number;
    return hasSeat(tied, seat) ? seat : super.lot(tied);
  }

  override look(): number {
    return (this.next('look') as number | undefined) ?? 0;
  }

  override pick(gamble: Gamble): number {
    const outcome = this.next('pick') as number;
    const isKnown = hasSeat(gamble.viewers ?? ~0, this.seen.seat) && gamble.outcomes.includes(outcome);
    return isKnown ? outcome : super.pick(gamble);
  }

  override shuffle(order: Uint16Array, count: number): void {
    const real = this.next('shuffle') as number[] | undefined;
    if (real?.length === count) order.set(real);
    else super.shuffle(order, count);
  }

  private next(question: Question): Answer | undefined {
    const at = this.answers.findIndex((answered) => answered.question === question);
    return at < 0 ? undefined : this.answers.splice(at, 1)[0].answer;
  }
}
