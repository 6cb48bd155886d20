/** What Snap and Speed Snap share: a face-up pile for each player, matches between their tops, and the snap pool. */

import type { Position, Setup, Trap } from '../../rules/game.js';
import type { Seating } from '../../rules/seating.js';
import { seatNumbers } from '../bits.js';
import { ENDING, NO_TRAP } from './endings.js';
import { SnapFamilyEngine } from './engine.js';
import type { Holding } from './layout.js';
import { TIED } from './referee.js';
import { Traps } from './traps.js';

export abstract class PileEngine extends SnapFamilyEngine {
  /**
   * A turn is not skipped when its player has this many face-down cards or fewer: 1 if a last card means an overturn
   * at once, 0 if an empty pile means a shuffle, and -1 if the pile just comes round.
   */
  protected readonly guard: number;
  private readonly atOnce: boolean;
  private readonly traps: Traps;

  constructor(
    setup: Setup,
    seating: Seating,
    private readonly together: boolean,
  ) {
    super(setup, seating);
    this.atOnce = this.rules.overturnWhen === 'at-once';
    this.guard = this.atOnce ? 1 : this.rules.overturn === 'shuffled' ? 0 : -1;
    this.traps = new Traps(this.layout, together, this.atOnce);
  }

  position(): Position {
    const { holdings, poolSize } = this.layout;
    return {
      down: holdings.map(({ next, end }) => this.names(next, end)),
      up: holdings.map(({ start, next }) => this.names(start, next)),
      pool: this.names(0, poolSize),
      to_move: this.together ? null : this.mover.seat + 1,
    };
  }

  override trap(): Trap {
    const isLoop = this.referee.wrongCallers === 0 && this.findTrap(false) === ENDING.deadLoop;
    return { ...super.trap(), loopTurns: isLoop ? this.traps.lapTurns() : null };
  }

  protected turnCard(holding: Holding): void {
    if (holding.next === holding.end) this.overturn(holding);
    const rank = this.layout.flip(holding);
    if (this.audience.present)
      this.audience.tell({ type: 'flip', turn: this.layout.turn, seat: holding.seat + 1, rank });
  }

  protected settleMatches(): boolean {
    const { layout } = this;
    const { holdings, poolTop } = layout;
    let suspects = this.seatsWithRepeatedMarks();
    let raced = false;
    let piles = poolTop === 0 ? 0 : layout.seatsShowing(poolTop);
    let withPool = piles !== 0;
    // The pool's match comes first, then the others by their lowest seat.
    while (suspects !== 0) {
      const rank = withPool ? poolTop : holdings[31 - Math.clz32(suspects & -suspects)].top;
      if (!withPool) piles = layout.seatsShowing(rank);
      suspects &= ~piles;
      if (withPool || (piles & (piles - 1)) !== 0) {
        const result = this.referee.race(rank);
        if (result >= 0) this.take(holdings[result], piles, withPool);
        else if (result === TIED) this.sendToPool(piles);
        raced = true;
      }
      withPool = false;
    }
    return raced;
  }

  protected override tidyUp(): void {
    if (!this.atOnce) return;
    const { living, livingCount } = this.layout;
    for (let i = 0; i < livingCount; i++) if (living[i].next === living[i].end) this.overturn(living[i]);
  }

  protected findTrap(lastResort: boolean): number {
    const { traps, mover } = this;
    const shuffles = this.rules.overturn === 'shuffled' && this.someLiving((holding) => holding.size > 1);
    if (!traps.poolRankIsHeld() && !(shuffles ? traps.canMeetShuffled(mover) : traps.canMeetInOrder(mover))) {
      if (!traps.someRankIsShared(mover)) return ENDING.noMatch;
      return shuffles ? ENDING.neverTogether : ENDING.deadLoop;
    }
    // Silent pure players whose piles keep their order go round a cycle, and that proof comes first.
    const leftToCycleSearch = !lastResort && !shuffles && this.isForeseeable();
    return this.allLivingDeclare('neverCalls') && !leftToCycleSearch ? ENDING.noCaller : NO_TRAP;
  }

  /** On a dead loop a pile is only ever bare if it is turned over at once. */
  protected override enterTrap(trap: number): void {
    if (trap !== ENDING.deadLoop || this.atOnce) return;
    while (this.someLiving((holding) => holding.top === 0)) this.playTurn();
  }

  private someLiving(test: (holding: Holding) => boolean): boolean {
    return this.layout.living.slice(0, this.layout.livingCount).some(test);
  }

  /** The seats that may be in a match: their mark is on show more than once. */
  private seatsWithRepeatedMarks(): number {
    const { living, livingCount } = this.layout;
    let seen = this.layout.poolMark;
    let repeated = 0;
    for (let i = 0; i < livingCount; i++) {
      const { mark } = living[i];
      repeated |= seen & mark;
      seen |= mark;
    }
    let seats = 0;
    for (let i = 0; i < livingCount; i++) seats |= living[i].bit & -+((living[i].mark & repeated) !== 0);
    return seats;
  }

  private take(winner: Holding, match: number, withPool: boolean): void {
    const { layout } = this;
    const pileStays = withPool && (match & (match - 1)) === 0 && this.rules.poolWin === 'pool';
    const piles = pileStays ? 0 : match;
    layout.makeRoom(winner);
    const end = winner.end;
    // Seats below the winner's move to the upper half of the word, so that the lowest bit is always the next pile.
    for (let rest = (piles & -winner.bit) | ((piles & (winner.bit - 1)) << 16); rest !== 0; rest &= rest - 1) {
      layout.movePileUnder(layout.holdings[(31 - Math.clz32(rest & -rest)) & 15], winner);
    }
    if (withPool) layout.movePoolUnder(winner);
    this.finishTaking(winner, winner.end - end, piles, withPool);
  }

  private sendToPool(piles: number): void {
    const { layout, audience } = this;
    for (let rest = piles; rest !== 0; rest &= rest - 1)
      layout.movePileToPool(layout.holdings[31 - Math.clz32(rest & -rest)]);
    this.disturb();
    if (audience.present)
      audience.tell({ type: 'to-pool', turn: layout.turn, piles: Object.freeze(seatNumbers(piles)) });
  }
}
