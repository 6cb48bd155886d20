/** The players of a kernel's table: those that it plays itself, and the calls to the others. */
import type { Contestant, Seat, Seating } from '../../../players/seating.js';
import { badGap, badTime, undeclaredCall } from '../../../players/violations.js';
import type { SnapEvent, SnapPlayer, SnapView } from '../api.js';
import type { SnapInstance } from './instance.js';
import { KernelView } from './view.js';

const EX_GAUSSIAN_STRATEGIES = ['ex-gaussian', 'adult', 'age-6', 'age-11'];
const EFFECTS = ['miss', 'falseCall', 'ownCard', 'perPile', 'fatigue', 'fatigueTurns'];

interface ExGaussianShape {
  readonly mu: number;
  readonly sigma: number;
  readonly tau: number;
}

/** The arguments of `setExGaussian` for a player that the kernel can play itself; otherwise null. */
export function findExGaussianParams({ builtIn, player }: Contestant): number[] | null {
  if (builtIn === undefined || !EX_GAUSSIAN_STRATEGIES.includes(builtIn.name) || builtIn.params.spread) return null;
  // A preset works out its own shape, so that is read from the player: the model itself, or a `Caller` that holds it.
  const { mu, sigma, tau } = ('model' in player ? player.model : player) as ExGaussianShape;
  return [mu, sigma, tau, ...EFFECTS.map((name) => Number(builtIn.params[name]))];
}

/** Calls the players that the kernel does not play, and checks their answers. */
export class ExternalPlayers {
  /** Each seat's time in the latest race, in the kernel's memory. */
  private readonly times: Float64Array;
  private readonly seats: readonly Seat<SnapPlayer>[];
  private readonly views: readonly SnapView[];

  constructor(
    instance: SnapInstance,
    private readonly seating: Seating,
  ) {
    const seats = seating.seats as Seat<SnapPlayer>[];
    this.seats = seats;
    this.views = seats.map((seat) => new KernelView(instance, seat, seats.length));
    this.times = new Float64Array(instance.bytes.buffer, instance.exports.TIMES.value, seats.length);
  }

  reset(): void {
    this.seating.resetPlayers(this.views);
  }

  /** One call from the kernel asks every seat in the set, since each crossing costs about as much as a player. */
  askForTimes(set: number, turn: number): void {
    const { seats, views, seating, times } = this;
    for (let rest = set; rest !== 0; rest &= rest - 1) {
      const index = 31 - Math.clz32(rest & -rest);
      const seat = seats[index];
      seating.asking(index, turn);
      const ms: unknown = (seat.player as Required<SnapPlayer>).react(views[index], seat.random);
      if (typeof ms !== 'number' || !(ms >= 0)) throw badTime(ms);
      times[index] = ms;
    }
    seating.answered(turn);
  }

  askForGap(index: number, turn: number): number {
    const { player, random } = this.seats[index];
    if (player.looksUntilWrongCall === undefined) return Infinity;
    this.seating.asking(index, turn);
    const gap: unknown = player.looksUntilWrongCall(this.views[index], random);
    if (typeof gap !== 'number' || (gap !== Infinity && !(Number.isInteger(gap) && gap >= 0))) throw badGap(gap);
    if (gap !== Infinity) this.seating.noteWait(index, gap);
    this.seating.answered(turn);
    return gap;
  }

  rejectCall(index: number, turn: number): never {
    this.seating.asking(index, turn);
    throw undeclaredCall();
  }

  tell(event: SnapEvent): void {
    this.seating.tellPlayers(event, this.views);
  }
}
