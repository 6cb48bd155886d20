/** Plays batches of Beggar-my-neighbour on the WebAssembly kernel in `assembly/`. */
import type { Deal, EventListener, Game, GameEvent, Kernel, Setup } from '../../../engine/game.js';
import type { Records } from '../../../engine/records.js';
import type { Seating } from '../../../players/seating.js';
import { formatCards } from '../notation.js';
import { BeggarInstance } from './instance.js';
import { LAY_EVENT, MAX_RESULTS, TRICK_EVENT, TURN_END_EVENT } from './layout.js';

const CARD_LETTERS = formatCards([0, 1, 2, 3, 4]);

function eventsWantedBy({ eventTypes }: EventListener): number {
  const bit = (type: string, value: number): number => (eventTypes === null || eventTypes.has(type) ? value : 0);
  return bit('lay', LAY_EVENT) | bit('trick', TRICK_EVENT) | bit('turn-end', TURN_END_EVENT);
}

export class BeggarKernel implements Kernel {
  listener: EventListener | null = null;
  /** The deal alone decides a game. */
  readonly usedRandom = false;
  private readonly instance = new BeggarInstance(this.report.bind(this));
  private readonly maxTurns: number;

  constructor(
    _game: Game,
    { maxTurns }: Setup,
    private readonly seating: Seating,
    public deal: Deal | null,
  ) {
    const { k0, k1, k2, k3 } = seating.key;
    this.instance.exports.setKey(k0, k1, k2, k3);
    this.maxTurns = maxTurns;
  }

  playGames(first: number, games: number, records: Records, at: number): void {
    const { instance, listener, deal, seating } = this;
    if (deal !== null) instance.sendDeal(deal);
    const gamesPerCall = listener === null ? MAX_RESULTS : 1;
    for (let done = 0; done < games; done += gamesPerCall) {
      const count = Math.min(games - done, gamesPerCall);
      seating.playing(first + done);
      if (listener !== null) this.playFor(listener, first + done);
      else instance.exports.playGames(first + done, count, seating.rotations, this.maxTurns, Number(deal !== null));
      this.copyResults(count, records, at + done);
    }
  }

  cardsHeld(): number[] {
    const { exports } = this.instance;
    return [exports.handSize(0), exports.handSize(1)];
  }

  private playFor(listener: EventListener, index: number): void {
    const { instance } = this;
    if (this.deal === null) instance.exports.dealShuffled(Math.floor(index / this.seating.rotations));
    instance.exports.start(eventsWantedBy(listener));
    listener.dealt([instance.hand(0), instance.hand(1)]);
    instance.exports.finish(this.maxTurns, instance.results.byteOffset);
  }

  private copyResults(games: number, records: Records, at: number): void {
    const { results } = this.instance;
    for (let i = 0; i < games; i++) {
      records.ending[at + i] = results[4 * i];
      records.seat[at + i] = results[4 * i + 1];
      records.turns[at + i] = results[4 * i + 2];
      records.counter[at + i] = results[4 * i + 3];
    }
  }

  private report(type: number, turn: number, index: number, detail: number): void {
    const { listener } = this;
    const seat = index + 1;
    if (type === LAY_EVENT) listener?.event({ type: 'lay', turn, seat, card: CARD_LETTERS[detail] } as GameEvent);
    else if (type === TRICK_EVENT) listener?.event({ type: 'trick', turn, seat, cards: detail } as GameEvent);
    else listener?.turnEnded(turn);
  }
}
