/** Plays Snap, Speed Snap and Easy Snap on the WebAssembly kernel in `assembly/`. */
import type { Deal, Game, Setup } from '../../../engine/game.js';
import type { Records } from '../../../engine/records.js';
import type { Seating } from '../../../players/seating.js';
import { CompiledKernel } from '../../compiled-kernel.js';
import { packSize, type SnapRules } from '../rules.js';
import { EventReporter } from './events.js';
import { SnapInstance } from './instance.js';
import { ExternalPlayers, findExGaussianParams } from './players.js';

/** The modes of `assembly/setup.ts`. */
const MODES: Readonly<Record<string, number>> = { snap: 1, 'speed-snap': 2, 'easy-snap': 4 };

/** The table that the thread's one instance is set up for. */
let active: SnapKernel;
let instance: SnapInstance | undefined;

/** The functions of `assembly/host.ts`. */
const host = {
  askForTimes: (seats: number, turn: number) => active.players.askForTimes(seats, turn),
  askForGap: (seat: number, turn: number) => active.players.askForGap(seat, turn),
  rejectCall: (seat: number, turn: number) => active.players.rejectCall(seat, turn),
  tellEvents: (words: number) => active.events.tellAll(words),
};

/** The unshuffled pack, cut into each seat's share. Early seats get one card more, as they would if it were dealt round. */
function cutPack(rules: SnapRules, players: number): Deal {
  const pack = Array.from({ length: packSize(rules) }, (_, i) => (i % rules.ranks) + 1);
  return Array.from({ length: players }, (_, seat) => pack.splice(0, Math.ceil(pack.length / (players - seat))));
}

export class SnapKernel extends CompiledKernel {
  readonly players: ExternalPlayers;
  readonly events: EventReporter;
  private readonly instance: SnapInstance;
  private readonly mode: number;
  private readonly exGaussians: (number[] | null)[];
  /** Whether any player is called in JavaScript, and so needs the seating's streams. */
  private readonly callsPlayers: boolean;
  /** The kernel notices a closed class later than the proof stops the game, and a listener must hear no more than that. */
  private readonly mayReachClosedClass: boolean;
  /** Whether the kernel was last set up for a given deal. */
  private isDealGiven = false;

  constructor(game: Game, setup: Setup, seating: Seating, deal: Deal | null) {
    super(game, setup, seating, deal);
    const { turnMs, overturn, pickup, ties } = setup.rules as SnapRules;
    instance ??= new SnapInstance('snap-family', host);
    this.instance = instance;
    this.mode = MODES[game.name];
    this.players = new ExternalPlayers(instance, seating);
    this.events = new EventReporter(instance, this.players, seating, turnMs, game.name === 'easy-snap');
    this.exGaussians = seating.contestants.map(findExGaussianParams);
    this.callsPlayers = this.exGaussians.includes(null);
    const hasChance = overturn === 'shuffled' || pickup === 'shuffled' || ties === 'random';
    this.mayReachClosedClass = hasChance && seating.contestants.filter(({ traits }) => traits.pure).length > 1;
  }

  protected prepare(): void {
    const { instance, deal } = this;
    if (active !== this || this.isDealGiven !== (deal !== null)) this.activate();
    if (deal !== null) {
      instance.writeDeal(deal);
      instance.exports.setPack(true);
    }
    this.events.subscribe(this.listener);
  }

  protected playGame(index: number, records: Records, at: number): void {
    const { instance, seating, listener } = this;
    if (listener !== null && this.mayReachClosedClass) {
      this.handOver(listener).playGames(index, 1, records, at);
      return;
    }
    const { exports, result } = instance;
    const { rotations } = seating;
    const dealIndex = rotations === 1 ? index : Math.floor(index / rotations);
    if (this.callsPlayers) seating.seatPlayers(index);
    else seating.playing(index);
    exports.deal(index, dealIndex, (index - dealIndex * rotations) | 0);
    listener?.dealt?.(this.readDeal());
    this.players.reset();
    records.ending[at] = exports.play();
    seating.checkPurity();
    records.seat[at] = result[0];
    records.turns[at] = result[1];
    records.losers[at] = result[2];
    records.counter[at] = 0;
  }

  protected hasUsedRandom(): boolean {
    if (this.instance.exports.hasUsedRandom()) return true;
    return this.callsPlayers && this.seating.seats.some(({ random }) => random.used);
  }

  protected countCards(): number[] {
    return this.events.cardsHeld();
  }

  private readDeal(): Deal {
    return this.seating.seats.map(({ index }) => this.instance.listCards(index));
  }

  private activate(): void {
    const { instance, seating, deal } = this;
    const { exports } = instance;
    const { players, maxTurns } = this.setup;
    const rules = this.setup.rules as SnapRules;
    active = this;
    this.isDealGiven = deal !== null;
    exports.setKey(seating.key.k0, seating.key.k1, seating.key.k2, seating.key.k3);
    exports.setRules(
      this.mode,
      players,
      maxTurns,
      rules.turnMs,
      rules.tieMs,
      rules.penalty,
      rules.overturn === 'shuffled',
      rules.overturnWhen === 'at-once',
      rules.pickup === 'shuffled',
      rules.ties === 'random',
      rules.poolWin === 'pool-and-pile',
    );
    for (const [entrant, { player, traits, share }] of seating.contestants.entries()) {
      const mayCallWrongly = 'looksUntilWrongCall' in player;
      exports.setEntrant(entrant, deal === null ? (share ?? 0) : 0, traits.pure, traits.neverCalls, mayCallWrongly);
      const params = this.exGaussians[entrant];
      if (params !== null) exports.setExGaussian(entrant, ...params);
    }
    if (deal !== null) return;
    instance.writeDeal(cutPack(rules, players));
    exports.setPack(false);
  }
}
