/** Plays by a network that takes an observation, and gives a score for each action. */
import {
  type ChoicePlayer,
  type ChoiceView,
  createChoiceEncoder,
  createExplodingEncoder,
  createSnapEncoder,
  type Encoder,
  type ExplodingPlayer,
  type ExplodingView,
  type PolicyData,
  type Random,
  type SnapPlayer,
} from 'snaplab/strategy';
import { Network } from './network.js';

type AnyView = ChoiceView | ExplodingView;

function checkSizes({ layers }: PolicyData, encoder: Pick<Encoder, 'size' | 'actions'>, players: number): void {
  const [inputs, outputs] = [layers[0].weights[0].length, layers[layers.length - 1].biases.length];
  if (inputs !== encoder.size) {
    throw new Error(
      `its network takes ${inputs} inputs, but with ${players} players its observation has ${encoder.size}; play it at the game and the number of --players that it was trained for`,
    );
  }
  if (outputs !== encoder.actions.length) {
    throw new Error(
      `its network gives ${outputs} scores, but the game has ${encoder.actions.length} actions; give its last layer an output for each`,
    );
  }
}

/** `what` is the kind of item in both lists. */
function checkSame(what: string, trained: readonly string[], given: readonly string[]): void {
  const at = [...trained, undefined].findIndex((name, i) => name !== given[i]);
  if (at < 0) return;
  const [was, now] = [trained[at], given[at]].map((name) => (name === undefined ? 'nothing' : JSON.stringify(name)));
  throw new Error(
    `its network was trained with ${was} as ${what} ${at}, where this game has ${now}; give the game the players, cards, "each", "shared" and "moves" that it was trained with, in the same order, or train it again`,
  );
}

function checkLayout({ observation_layout: parts, actions }: PolicyData, encoder: Encoder): void {
  const describe = ({ name, size }: { name: string; size: number }): string => `${name}, of size ${size}`;
  if (parts) checkSame('observation part', parts.map(describe), encoder.layout.map(describe));
  if (actions) checkSame('action', actions, encoder.actions);
}

/** The legal move with the highest score. A tie goes to the lowest number, as with `argmax`. */
function bestMove(scores: Float64Array, view: AnyView): number {
  let best = view.move(0);
  for (let i = 1, count = view.moveCount; i < count; i++) {
    const move = view.move(i);
    if (scores[move] > scores[best] || (scores[move] === scores[best] && move < best)) best = move;
  }
  return best;
}

/** Draws one of the moves, each with a chance in proportion to e to the power of its score. */
function sampleMove(scores: Float64Array, moves: readonly number[], random: Random): number {
  const highest = Math.max(...moves.map((move) => scores[move]));
  const weights = moves.map((move) => Math.exp(scores[move] - highest));
  let rest = random.float() * weights.reduce((sum, weight) => sum + weight);
  let at = 0;
  for (; at < moves.length - 1 && rest >= weights[at]; at++) rest -= weights[at];
  return moves[at];
}

/** `prepare` is called once, with the first view, since only a view tells what a rules file declares. */
function createPlayer<View extends AnyView>(
  policy: PolicyData,
  samples: boolean,
  prepare: (view: View) => Pick<Encoder<View>, 'encode'>,
) {
  const network = new Network(policy.layers);
  const row = new Uint8Array(network.layers[0].inputSize);
  let encoder: ReturnType<typeof prepare> | undefined;
  const scoreAll = (view: View): Float64Array => {
    encoder ??= prepare(view);
    return network.apply(encoder.encode(view, row));
  };
  return {
    choose: (view: View, random: Random): number =>
      samples ? sampleMove(scoreAll(view), [...new Set(view.moves())], random) : bestMove(scoreAll(view), view),
    score: (move: number, view: View): number => scoreAll(view)[move],
  };
}

export function explodingNetworkPlayer(policy: PolicyData, players: number, samples: boolean): ExplodingPlayer {
  const encoder = createExplodingEncoder(players, policy.input_version);
  checkSizes(policy, encoder, players);
  const player = createPlayer(policy, samples, (view: ExplodingView) => {
    // A rules file of the family may add moves, for which the network has no score.
    const { actions } = view as Partial<ChoiceView>;
    if (actions) checkSame('action', encoder.actions.slice(0, -1), actions);
    return encoder;
  });
  if (!encoder.readsEvents) return player;
  return { ...player, reset: (view) => encoder.reset(view), observe: (event, view) => encoder.observe(event, view) };
}

export function choiceNetworkPlayer(policy: PolicyData, samples: boolean): ChoicePlayer {
  return createPlayer(policy, samples, (view: ChoiceView) => {
    const encoder = createChoiceEncoder(view, policy.input_version);
    checkLayout(policy, encoder);
    checkSizes(policy, encoder, view.players);
    return encoder;
  });
}

export function snapNetworkPlayer(policy: PolicyData, players: number, samples: boolean): SnapPlayer {
  const [WAIT, CALL] = [0, 1];
  const network = new Network(policy.layers);
  const row = new Uint8Array(network.layers[0].inputSize);
  let encoder: ReturnType<typeof createSnapEncoder> | undefined;
  return {
    reset(view) {
      const seats = Array.from({ length: players }, (_, i) => i + 1);
      const cards = seats.reduce((sum, seat) => sum + view.faceDown(seat) + view.faceUp(seat), view.poolSize);
      encoder ??= createSnapEncoder(players, cards);
      checkSizes(policy, encoder, players);
    },
    guess(view, random) {
      const scores = network.apply(encoder?.encode(view, row) ?? row);
      return samples ? sampleMove(scores, [WAIT, CALL], random) === CALL : scores[CALL] > scores[WAIT];
    },
  };
}
