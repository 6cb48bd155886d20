/** A small feed-forward network. It uses only + - * and /, so it gives the same bits on every machine. */
import type { LayerData } from 'snaplab/strategy';

/** Within 1e-9 of `Math.tanh`, whose last bits may depend on the machine. */
export function tanh(x: number): number {
  if (x > 12 || x < -12) return Math.sign(x);
  // A Padé approximant of exp(x / 16) is above / below, and five squarings make that exp(2x).
  const y = x / 16;
  const even = 1 + y * y * (3 / 28 + (y * y) / 1680);
  const odd = y * (0.5 + (y * y) / 84);
  let above = even + odd;
  let below = even - odd;
  for (let i = 0; i < 5; i++) {
    above *= above;
    below *= below;
  }
  return (above - below) / (above + below);
}

export class Layer {
  /** Input by input, so that an input of 0 skips one stretch. Most of an observation is 0. */
  readonly weights: Float64Array;
  readonly biases: Float64Array;
  readonly outputs: Float64Array;
  readonly inputSize: number;
  readonly activation: LayerData['activation'];

  constructor({ weights, biases, activation }: LayerData) {
    const size = biases.length;
    this.inputSize = weights[0].length;
    this.weights = Float64Array.from({ length: this.inputSize * size }, (_, i) => weights[i % size][(i / size) | 0]);
    this.biases = Float64Array.from(biases);
    this.outputs = new Float64Array(size);
    this.activation = activation;
  }

  /** Returns `outputs`, which the next call overwrites. */
  apply(inputs: ArrayLike<number>): Float64Array {
    const { weights, biases, outputs, inputSize, activation } = this;
    const size = outputs.length;
    for (let j = 0; j < size; j++) outputs[j] = biases[j];
    for (let i = 0; i < inputSize; i++) {
      const input = inputs[i];
      if (input === 0) continue;
      for (let j = 0, at = i * size; j < size; j++, at++) outputs[j] += input * weights[at];
    }
    if (activation === 'relu') for (let j = 0; j < size; j++) outputs[j] = (outputs[j] + Math.abs(outputs[j])) * 0.5;
    if (activation === 'tanh') for (let j = 0; j < size; j++) outputs[j] = tanh(outputs[j]);
    return outputs;
  }
}

export class Network {
  readonly layers: readonly Layer[];

  constructor(layers: readonly LayerData[]) {
    this.layers = layers.map((layer) => new Layer(layer));
  }

  /** The last layer's outputs, which the next call overwrites. */
  apply(inputs: ArrayLike<number>): Float64Array {
    const { layers } = this;
    let values = layers[0].apply(inputs);
    for (let i = 1; i < layers.length; i++) values = layers[i].apply(values);
    return values;
  }
}
