/** Plays any game with choices by a network that takes an observation, and gives a score for each action. */
import {
  type ChoicePlayer,
  type ChoiceView,
  createChoiceEncoder,
  createExplodingEncoder,
  type Encoder,
  type ExplodingPlayer,
  type ExplodingView,
  type PolicyData,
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

/** The legal move with the highest score. A tie goes to the lowest number, as with `argmax`. */
function bestMove(scores: Float64Array, view: AnyView): number {
  let best = view.move(0);
  for (let i = 1, count = view.moveCount; i < count; i++) {
    const move = view.move(i);
    if (scores[move] > scores[best] || (scores[move] === scores[best] && move < best)) best = move;
  }
  return best;
}

function createPlayer<View extends AnyView>(scoreAll: (view: View) => Float64Array) {
  return {
    choose: (view: View): number => bestMove(scoreAll(view), view),
    score: (move: number, view: View): number => scoreAll(view)[move],
  };
}

export function explodingNetworkPlayer(policy: PolicyData, players: number): ExplodingPlayer {
  const encoder = createExplodingEncoder(players, policy.input_version);
  checkSizes(policy, encoder, players);
  const network = new Network(policy.layers);
  const row = new Uint8Array(encoder.size);
  const player = createPlayer((view: ExplodingView) => network.apply(encoder.encode(view, row)));
  if (!encoder.readsEvents) return player;
  return { ...player, reset: (view) => encoder.reset(view), observe: (event, view) => encoder.observe(event, view) };
}

/** Only a view tells what a rules file's observation holds, so the sizes are checked at each choice. */
export function choiceNetworkPlayer(policy: PolicyData): ChoicePlayer {
  const network = new Network(policy.layers);
  const row = new Uint8Array(network.layers[0].inputSize);
  let encoder: Encoder | undefined;
  return createPlayer((view: ChoiceView) => {
    encoder ??= createChoiceEncoder(view);
    checkSizes(policy, encoder, view.players);
    return network.apply(encoder.encode(view, row));
  });
}
