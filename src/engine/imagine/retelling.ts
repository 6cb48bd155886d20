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

/** The move of choice number `at`, if the witness knows it; otherwise -1. */
function findKnownMove({ seat: own, events, choices }: Witness, at: number, real: State): number {
  const { seat, move, after } = choices[at];
  const code = real.actions.indexOf(move ?? '');
  const isInSight = real.piles.some(
    (pile) => pile.seat === own && pile.isSeenBy(own) && pile.list().includes(real.kinds[code]),
  );
  const tells = (event: TableEvent): boolean => {
    if (event.type === 'say') return event.seat === seat && event.move === move;
    if (event.type === 'show') return event.from.seat === seat && event.cards?.includes(code) === true;
    if (event.type !== 'move' || event.from.seat !== seat) return false;
    return event.card === code || (event.to.seat === own && isInSight);
  };
  return seat === own || events.slice(after).some(tells) ? code : -1;
}

export class Retelling extends RandomResponder {
  readonly witness: Witness;
  private readonly answers: Answered[];
  private readonly races: Extract<TableEvent, { type: 'race' }>[];

  /** `seen` is what the chooser saw of the `real` turn, which had these `answers`. */
  constructor(
    random: Random,
    private readonly real: State,
    private readonly seen: Witness,
    answers: readonly Answered[],
  ) {
    super(random);
    this.witness = new Witness(seen.seat);
    this.answers = [...answers];
    this.races = seen.events.filter((event) => event.type === 'race');
  }

  override choose(state: State): number {
    const at = this.witness.choices.length;
    if (at >= this.seen.choices.length) return state.wait();
    const move = findKnownMove(this.seen, at, this.real);
    return state.isLegal(move) ? move : super.choose(state);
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
