/**
 * Trains a network that scores moves, by REINFORCE (Williams, 1992) with a bonus for entropy. Each deal is played
 * several times with the same cards and the same luck, and a play is credited with how much better it did than the
 * others (Kool, van Hoof and Welling, 2019). So a deal that is won or lost whatever one does adds no noise.
 */
import { resolveOptions } from '../../src/base/options.js';
import type { Learning, SteppedPlay } from '../../src/engine/game.js';
import { findGame } from '../../src/games/index.js';
import { type Contestant, Seating } from '../../src/players/seating.js';
import { lowestSeat } from '../../src/rules/state/seat-set.js';
import { type ExplodingPlayer, type ExplodingView, type Move, Random, type Strategy } from '../../src/strategy.js';
import { MoveFeatures } from '../../strategies/lib/move-features.js';
import { winningMove } from '../../strategies/lib/move-judge.js';
import { beliefsFor, readingPlayer } from '../../strategies/lib/reading.js';
import type { TrainedNetwork } from './trained-network.js';

const PLAYS_PER_DEAL = 6;
const TRAITS = { pure: false, neverCalls: false, cheats: false };
const RULES = resolveOptions(findGame('exploding-snap').ruleOptions, [], 'rule');
const MAX_TURNS = 1000;

export interface Training {
  /** Names the deals. Judge the result on another. */
  readonly seed: string;
  /** Who holds all the seats but one, or null for self-play. */
  readonly opponent: Strategy | null;
  /** How many deals each update takes, by the number of players. */
  readonly deals: Readonly<Record<number, number>>;
  readonly updates: number;
  /** These two fall evenly from the first value to the second. The bonus is in wins for each nat of entropy. */
  readonly learningRate: readonly [number, number];
  readonly entropyBonus: readonly [number, number];
}

interface Choice {
  readonly play: number;
  readonly seat: number;
  /** The network's record of the first move. Those of the others follow it. */
  readonly first: number;
  readonly chances: readonly number[];
  readonly chosen: number;
}

function softmax(scores: number[]): number[] {
  const best = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, one) => sum + one);
  return odds.map((one) => one / total);
}

function sample(chances: readonly number[], random: Random): number {
  let index = 0;
  for (let rest = random.float() - chances[0]; rest >= 0 && index < chances.length - 1; ) rest -= chances[++index];
  return index;
}

function seatOpponent(strategy: Strategy, players: number): Contestant {
  const params = resolveOptions(strategy.params ?? {}, [], 'parameter');
  const player = strategy.create({ params, data: undefined, game: 'exploding-snap', players, rules: RULES });
  return { player, traits: TRAITS, builtIn: { name: strategy.name, params } };
}

/** Plays deals at one size of table, and adds their gradient to the network's. */
class TrainingTable {
  private readonly game: SteppedPlay;
  private readonly random: Random;
  private choices: Choice[] = [];
  private winners: number[] = [];
  private nextDeal = 0;

  constructor(
    private readonly network: TrainedNetwork,
    private readonly players: number,
    { seed, opponent }: Training,
  ) {
    const contestants = Array.from({ length: players }, (_, i) =>
      i === 0 || opponent === null ? { player: this.createLearner(), traits: TRAITS } : seatOpponent(opponent, players),
    );
    const seating = new Seating(`${seed}-${players}`, contestants, players);
    this.game = (findGame('exploding-snap').learning as Learning).createSteppedGame(
      { players, rules: RULES, maxTurns: MAX_TURNS },
      seating,
    );
    // Not a seat's own stream, which would give every play of a deal the same moves.
    this.random = Random.of(seating.key.k0);
  }

  learnFromDeal(entropyBonus: number): void {
    const deal = this.nextDeal++;
    this.choices = [];
    this.winners = [];
    this.network.forget();
    while (this.winners.length < PLAYS_PER_DEAL) {
      // One rotation of each deal, so that the learner changes seats from deal to deal.
      this.game.start(deal * this.players + (deal % this.players));
      this.winners.push(lowestSeat(this.game.winners));
    }
    for (const choice of this.choices) this.credit(choice, entropyBonus);
  }

  private createLearner(): ExplodingPlayer {
    const beliefs = beliefsFor({ readDraws: true, readPlays: true });
    const features = new MoveFeatures(beliefs);
    return readingPlayer(beliefs, { choose: (view) => this.choose(view, features) });
  }

  private choose(view: ExplodingView, features: MoveFeatures): Move {
    const win = winningMove(view);
    if (win >= 0) return win;
    const first = this.network.recorded;
    const moves = view.moves().filter((move, i, all) => move !== all[i - 1]);
    features.begin(view);
    const chances = softmax(moves.map((move) => this.network.score(features.of(move, view))));
    const chosen = sample(chances, this.random);
    this.choices.push({ play: this.winners.length, seat: view.seat, first, chances, chosen });
    return moves[chosen];
  }

  private credit({ play, seat, first, chances, chosen }: Choice, entropyBonus: number): void {
    const won = Number(this.winners[play] === seat);
    const wins = this.winners.reduce((sum, winner) => sum + Number(winner === seat), 0);
    const advantage = won - (wins - won) / (PLAYS_PER_DEAL - 1);
    const surprises = chances.map((chance) => -Math.log(chance + 1e-12));
    const entropy = chances.reduce((sum, chance, i) => sum + chance * surprises[i], 0);
    for (let i = 0; i < chances.length; i++) {
      const slope =
        advantage * (Number(i === chosen) - chances[i]) + entropyBonus * chances[i] * (surprises[i] - entropy);
      this.network.addGradient(first + i, slope);
    }
  }
}

/** Changes `network` in place, and yields the number of each update once it is made. */
export function* train(network: TrainedNetwork, training: Training): Generator<number> {
  const tables = Object.entries(training.deals).map(([players, deals]) => ({
    table: new TrainingTable(network, Number(players), training),
    deals,
  }));
  for (let update = 0; update < training.updates; update++) {
    const now = ([from, to]: readonly [number, number]): number => from + ((to - from) * update) / training.updates;
    for (const { table, deals } of tables) {
      for (let deal = 0; deal < deals; deal++) table.learnFromDeal(now(training.entropyBonus));
    }
    network.step(now(training.learningRate));
    yield update + 1;
  }
}
