/** Drives the WebAssembly kernel of Snap, Speed Snap and Easy Snap, which is in `assembly/`. */

import { isInClosedClass } from '../../../engine/closed-class.js';
import type { Deal, EventListener, Game, Kernel, Setup } from '../../../engine/game.js';
import type { Records } from '../../../engine/records.js';
import { loadKernel } from '../../../kernel/load.js';
import type { Seating } from '../../../players/seating.js';
import { packSize, type SnapRules } from '../rules.js';
import { EventReporter } from './events.js';
import { KernelLookAhead } from './look-ahead.js';
import type { SnapModule } from './module.js';
import { ExternalPlayers, findExGaussianParams } from './players.js';

/** The modes of `assembly/rules.ts`. */
const GAMES = { snap: 1, 'speed-snap': 2, 'easy-snap': 4 } as const;

/** The table that the thread's one instance is set up for. An instance for each would slow a study of many tables. */
let active: SnapKernel;
let instance: SnapModule | undefined;

/** The functions of `assembly/host.ts`. */
const host = {
  askForTimes: (seats: number, turn: number) => active.players.askForTimes(seats, turn),
  askForGap: (seat: number, turn: number) => active.players.askForGap(seat, turn),
  rejectCall: (seat: number, turn: number) => active.players.rejectCall(seat, turn),
  tellEvents: (words: number) => active.events.tellAll(words),
  hasRepeated: () => active.lookAhead.cycles.visit(),
  isOnCycle: () => active.lookAhead.cycles.isOnCycle(active.setup.maxTurns),
  isInClosedClass: () => isInClosedClass(active.lookAhead),
  pickOutcome: (count: number) => active.lookAhead.chance.below(count),
};

/** One table's games, and all that the kernel calls while it plays them. */
export class SnapKernel implements Kernel {
  listener: EventListener | null = null;
  readonly module: SnapModule;
  readonly players: ExternalPlayers;
  readonly events: EventReporter;
  readonly lookAhead: KernelLookAhead;
  private readonly exGaussians: (number[] | null)[];
  private readonly result: Int32Array;
  /** Whether any player is called in JavaScript, and so needs the seating's streams. */
  private readonly callsPlayers: boolean;
  private readonly pack: Uint16Array;
  private readonly shares: Int32Array;
  /** Whether the kernel was last set up for a given deal. */
  private isDealGiven = false;

  constructor(
    private readonly game: Game,
    readonly setup: Setup,
    private readonly seating: Seating,
    public deal: Deal | null,
  ) {
    // Copied, because V8 looks up the members of an instance's own exports slowly.
    instance ??= { ...loadKernel<SnapModule>('snap-family', { host }) };
    const module = instance;
    this.module = module;
    this.players = new ExternalPlayers(module, seating);
    const turnMs = Number(setup.rules.turnMs);
    this.events = new EventReporter(module, this.players, seating, turnMs, game.name === 'easy-snap');
    this.lookAhead = new KernelLookAhead(module, seating.chanceStream, setup.players);
    this.exGaussians = seating.contestants.map(findExGaussianParams);
    this.result = new Int32Array(module.memory.buffer, module.RESULT.value, 3);
    this.callsPlayers = this.exGaussians.includes(null);
    this.pack = new Uint16Array(module.memory.buffer, module.PACK.value);
    this.shares = new Int32Array(module.memory.buffer, module.SHARES.value);
  }

  get usedRandom(): boolean {
    return (
      this.module.hasUsedRandom() !== 0 || (this.callsPlayers && this.seating.seats.some(({ random }) => random.used))
    );
  }

  playGames(first: number, games: number, records: Records, at: number): void {
    const { module, seating, result, callsPlayers, listener, deal } = this;
    const { rotations } = seating;
    if (active !== this || this.isDealGiven !== (deal !== null)) this.activate();
    if (deal !== null) this.sendDeal(deal);
    this.events.subscribe(listener);
    for (let i = 0; i < games; i++) {
      const index = first + i;
      const dealIndex = rotations === 1 ? index : Math.floor(index / rotations);
      if (callsPlayers) {
        seating.seatPlayers(index);
        this.lookAhead.cycles.reset();
      } else {
        seating.playing(index);
      }
      module.deal(index, dealIndex, (index - dealIndex * rotations) | 0);
      listener?.dealt(this.readDeal());
      this.players.reset();
      records.ending[at + i] = module.play();
      seating.checkPurity();
      records.seat[at + i] = result[0];
      records.turns[at + i] = result[1];
      records.seatsOut[at + i] = result[2];
      records.counter[at + i] = 0;
    }
  }

  cardsHeld(): number[] {
    return this.events.cardsHeld();
  }

  private readDeal(): Deal {
    return this.cardsHeld().map((size, seat) => {
      const pile = new Array<number>(size);
      for (let place = 0; place < size; place++) pile[place] = this.module.cardAt(seat, place);
      return pile;
    });
  }

  private activate(): void {
    const { module, seating, deal } = this;
    const { players, maxTurns } = this.setup;
    const rules = this.setup.rules as SnapRules;
    active = this;
    this.isDealGiven = deal !== null;
    module.setKey(seating.key.k0, seating.key.k1, seating.key.k2, seating.key.k3);
    module.setRules(
      GAMES[this.game.name as keyof typeof GAMES],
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
      module.setEntrant(entrant, deal === null ? (share ?? 0) : 0, traits.pure, traits.neverCalls, mayCallWrongly);
      const params = this.exGaussians[entrant];
      if (params !== null) module.setExGaussian(entrant, ...params);
    }
    if (deal === null) this.sendNewPack(rules, players);
  }

  private sendNewPack(rules: SnapRules, players: number): void {
    const size = packSize(rules);
    for (let i = 0; i < size; i++) this.pack[i] = (i % rules.ranks) + 1;
    // Early seats get one card more, as they would if the pack were dealt round.
    for (let seat = 0; seat < players; seat++) this.shares[seat] = Math.ceil((size - seat) / players);
    this.module.setPack(size, false);
  }

  private sendDeal(deal: Deal): void {
    const { pack, shares } = this;
    let size = 0;
    for (let seat = 0; seat < deal.length; seat++) {
      const pile = deal[seat];
      shares[seat] = pile.length;
      for (let i = 0; i < pile.length; i++) pack[size++] = pile[i];
    }
    this.module.setPack(size, true);
  }
}
