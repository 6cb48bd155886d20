/** Seats players at an engine, and holds its steps and positions to the checker's reading after every turn. */
import { deepStrictEqual } from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import { resolveOptions, type Values } from '../../src/base/options.js';
import type { Engine, EngineListener } from '../../src/engine/engine.js';
import type { Deal, Game, Position, Step } from '../../src/engine/game.js';
import type { Theory } from '../../src/engine/theory.js';
import { StepResponder } from '../../src/exact/verify/step-responder.js';
import { findGame } from '../../src/games/index.js';
import { type Contestant, Seating } from '../../src/players/seating.js';
import type { Strategy } from '../../src/players/strategy.js';
import { writePosition } from '../../src/rules/state/position.js';
import type { State } from '../../src/rules/state/state.js';

export interface TestTable {
  readonly game: Game;
  readonly players: number;
  readonly rules: Values;
  readonly deal: Deal | null;
  /** A second state, with no players at it. */
  readonly state: State;
  readonly theory: Theory;
}

/** `seats` is the size of the table, or a deal. */
export async function cellTable(name: string | Game, seats: number | string, given: object = {}): Promise<TestTable> {
  const game = typeof name === 'string' ? findGame(name) : name;
  const typed = resolveOptions(game.ruleOptions, Object.entries(given), 'rule');
  const deal = typeof seats === 'string' ? game.parseDeal(seats, typed) : null;
  const players = deal ? game.seatsIn(deal) : Number(seats);
  const rules = game.resolveRules(typed, players, deal);
  return { game, players, rules, deal, state: game.createState(players, rules), theory: game.createTheory(rules) };
}

/** Starts a game on the table's own state, to be played from `steps`. */
export function startFrom({ state }: TestTable, deal: Deal, steps: readonly Step[]) {
  state.dealer.dealGiven(deal);
  state.start();
  return new StepResponder(state, steps);
}

export function instantiateStrategy({ game, players, rules }: TestTable, declared: object, given: object): Contestant {
  const strategy = declared as Strategy;
  const params = resolveOptions(strategy.params ?? {}, Object.entries(given), 'parameter');
  const holds = (trait: Strategy['pure']) => (typeof trait === 'function' ? trait(params, rules) : trait === true);
  return {
    player: strategy.create({
      params,
      data: undefined,
      game: game.name,
      family: game.strategies?.family,
      isVariant: game.isVariant,
      players,
      rules,
    }),
    traits: {
      pure: holds(strategy.pure),
      neverCalls: holds(strategy.neverCalls),
      guessesRight: holds(strategy.guessesRight),
      cheats: false,
    },
  };
}

export function seat(table: TestTable, contestants: readonly Contestant[], maxTurns: number, seed = 'test') {
  const seating = new Seating(seed, contestants, 1);
  const engine = table.game.createEngine({ players: table.players, rules: table.rules, maxTurns }, seating);
  engine.deal = table.deal;
  const play = (index: number, listener: EngineListener | null) => {
    engine.listener = listener;
    return table.game.endings[engine.playGame(index)];
  };
  return { engine, play };
}

/** Every card of a position, sorted. Beggar-my-neighbour writes a pile as one string. */
export function cardsIn({ to_move, leader, debt, ...piles }: Position): string[] {
  const all = Object.values(piles).flat(2 as 1) as string[];
  return (debt === undefined ? all : [...all.join('')]).sort();
}

/** Feeds the engine's steps to the checker, which refuses any that is illegal, missing or left over. */
export class Lockstep implements EngineListener {
  deal = '';
  readonly steps: Step[] = [];
  /** The engine's, by turn, from the deal at 0. */
  readonly positions: Position[] = [];
  private checker!: StepResponder;

  constructor(
    private readonly table: TestTable,
    private readonly engine: Engine,
  ) {}

  get position() {
    return this.positions[this.positions.length - 1];
  }

  /** Null while the game goes on. */
  get finish() {
    const { isOver, reasons, ending, winner } = this.table.state;
    return isOver ? { outcome: winner ? 'win' : 'draw', reason: reasons[ending], winner: winner || null } : null;
  }

  get count() {
    return this.table.state.counted;
  }

  dealt(deal: Deal) {
    const { game, state } = this.table;
    this.deal = game.formatDeal(deal);
    if (this.table.deal === null) deepStrictEqual(deal.flat().sort(), state.pack.toSorted());
    this.checker = startFrom(this.table, deal, this.steps);
    this.positions.push(writePosition(state));
  }

  event() {}

  step(step: Step) {
    this.steps.push(step);
  }

  turnEnded(turn: number) {
    deepStrictEqual([turn, this.finish], [this.positions.length, null], `turn ${turn} should not be next`);
    this.checker.playTurn();
    const [checked, seen] = [this.table.state, this.engine.state].map(writePosition);
    if (!isDeepStrictEqual(checked, seen))
      deepStrictEqual({ turn, from: this.position, to: seen }, { turn, from: this.position, to: checked });
    this.positions.push(seen);
  }
}
