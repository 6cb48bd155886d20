/** Seats players at an engine, and holds its steps and positions to the checker's reading after every turn. */
import { deepStrictEqual } from 'node:assert';
import { resolveOptions, type Values } from '../../src/base/options.js';
import type { Deal, Engine, Game, Position, Step, Watcher } from '../../src/engine/game.js';
import type { Model, PlayedTurn } from '../../src/engine/model.js';
import { sameJson } from '../../src/exact/same.js';
import { StepScript } from '../../src/exact/step-script.js';
import { findGame } from '../../src/games/index.js';
import { type Contestant, Seating } from '../../src/players/seating.js';
import type { Strategy } from '../../src/players/strategy.js';

export interface TestTable {
  readonly game: Game;
  readonly players: number;
  readonly rules: Values;
  readonly deal: Deal | null;
  readonly model: Model;
}

/** `seats` is the size of the table, or a deal. */
export async function cellTable(name: string | Game, seats: number | string, given: object = {}): Promise<TestTable> {
  const game = typeof name === 'string' ? findGame(name) : name;
  const typed = resolveOptions(game.ruleOptions, Object.entries(given), 'rule');
  const deal = typeof seats === 'string' ? game.parseDeal(seats, typed) : null;
  const players = deal ? game.seatsIn(deal) : Number(seats);
  const rules = game.resolveRules(typed, players, deal);
  return { game, players, rules, deal, model: game.createModel(players, rules) };
}

export function instantiateStrategy({ game, players, rules }: TestTable, declared: object, given: object): Contestant {
  const strategy = declared as Strategy;
  const params = resolveOptions(strategy.params ?? {}, Object.entries(given), 'parameter');
  const holds = (trait: Strategy['pure']) => (typeof trait === 'function' ? trait(params, rules) : trait === true);
  return {
    player: strategy.create({ params, data: undefined, game: game.name, players, rules }),
    traits: { pure: holds(strategy.pure), neverCalls: holds(strategy.neverCalls), cheats: false },
  };
}

export function seat(table: TestTable, contestants: readonly Contestant[], maxTurns: number, seed = 'test') {
  const seating = new Seating(seed, contestants, 1);
  const engine = table.game.createEngine({ players: table.players, rules: table.rules, maxTurns }, seating);
  engine.deal = table.deal;
  const play = (index: number, watcher: Watcher | null) => {
    seating.begin(index);
    engine.watcher = watcher;
    return table.game.endings[engine.play()];
  };
  return { engine, play };
}

/** Every card of a position, sorted. Beggar-my-neighbour writes a pile as one string. */
export function cardsIn({ to_move, leader, debt, ...piles }: Position): string[] {
  const all = Object.values(piles).flat(2 as 1) as string[];
  return (debt === undefined ? all : [...all.join('')]).sort();
}

/** Feeds the engine's steps to the model, which refuses any that is illegal, missing or left over. */
export class Lockstep implements Watcher {
  deal = '';
  readonly steps: Step[] = [];
  /** The engine's, by turn, from the deal at 0. */
  readonly positions: Position[] = [];
  finish: PlayedTurn['finish'] = null;
  count = 0;
  private readonly script: StepScript;

  constructor(
    private readonly table: TestTable,
    private readonly engine: Engine,
  ) {
    this.script = new StepScript(this.steps);
  }

  get position() {
    return this.positions[this.positions.length - 1];
  }

  dealt(deal: Deal) {
    this.deal = this.table.game.formatDeal(deal);
    if (this.table.deal === null) this.table.model.checkShuffled(deal);
    this.positions.push(this.table.model.start(deal));
  }

  event() {}

  step(step: Step) {
    this.steps.push(step);
  }

  turnEnded(turn: number) {
    deepStrictEqual([turn, this.finish], [this.positions.length, null], `turn ${turn} should not be next`);
    const { position, finish, count } = this.script.play(this.table.model, this.position);
    const seen = finish ? { ...this.engine.position(), to_move: position.to_move } : this.engine.position();
    if (!sameJson(position, seen))
      deepStrictEqual({ turn, from: this.position, to: seen }, { turn, from: this.position, to: position });
    this.positions.push(seen);
    this.finish = finish;
    this.count += count;
  }
}
