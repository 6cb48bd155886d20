/** A network with one hidden layer of ReLUs and one output, with its gradient, and Adam (Kingma and Ba, 2015). */
import type { LayerData, Random } from '../../src/strategy.js';
import { type Layer, Network } from '../../strategies/lib/network.js';

const DECIMALS = 3;

export function randomLayers(inputs: number, hidden: number, random: Random): LayerData[] {
  const matrix = (rows: number, columns: number, scale: number): number[][] =>
    Array.from({ length: rows }, () => Array.from({ length: columns }, () => random.normal() * scale));
  return [
    { weights: matrix(hidden, inputs, 0.3), biases: Array(hidden).fill(0.3), activation: 'relu' },
    { weights: matrix(1, hidden, 0.2), biases: [0], activation: 'none' },
  ];
}

/** An array of parameters, with the gradient that is being summed and Adam's two running means. */
class Parameters {
  readonly gradient: Float64Array;
  private readonly mean: Float64Array;
  private readonly square: Float64Array;
  private meanBias = 1;
  private squareBias = 1;

  constructor(private readonly values: Float64Array) {
    this.gradient = new Float64Array(values.length);
    this.mean = new Float64Array(values.length);
    this.square = new Float64Array(values.length);
  }

  step(rate: number): void {
    const { values, gradient, mean, square } = this;
    this.meanBias *= 0.9;
    this.squareBias *= 0.99;
    for (let i = 0; i < values.length; i++) {
      mean[i] += 0.1 * (gradient[i] - mean[i]);
      square[i] += 0.01 * (gradient[i] * gradient[i] - square[i]);
      values[i] += (rate * mean[i]) / (1 - this.meanBias) / (Math.sqrt(square[i] / (1 - this.squareBias)) + 1e-8);
    }
    gradient.fill(0);
  }
}

function toLayerData({ weights, biases, inputSize, activation }: Layer): LayerData {
  // Adding 0 turns -0 into 0.
  const round = (value: number): number => Number(value.toFixed(DECIMALS)) + 0;
  const row = (output: number): number[] =>
    Array.from({ length: inputSize }, (_, input) => round(weights[input * biases.length + output]));
  return { weights: Array.from(biases, (_, output) => row(output)), biases: Array.from(biases, round), activation };
}

export class TrainedNetwork {
  /** How many scores have been given since `forget`. Their inputs and hidden values are kept, for `addGradient`. */
  recorded = 0;
  private readonly records: { readonly inputs: Float64Array; readonly hidden: Float64Array }[] = [];
  private readonly network: Network;
  private readonly weights: Parameters;
  private readonly biases: Parameters;
  private readonly outputWeights: Parameters;
  private readonly slopes: Float64Array;

  constructor(layers: readonly LayerData[]) {
    this.network = new Network(layers);
    const [hidden, output] = this.network.layers;
    this.weights = new Parameters(hidden.weights);
    this.biases = new Parameters(hidden.biases);
    this.outputWeights = new Parameters(output.weights);
    this.slopes = new Float64Array(hidden.biases.length);
  }

  /** Rounded, to keep a file of them small. */
  get layers(): LayerData[] {
    return this.network.layers.map(toLayerData);
  }

  score(inputs: Float64Array): number {
    const score = this.network.apply(inputs)[0];
    const hidden = this.network.layers[0].outputs;
    this.records[this.recorded] ??= { inputs: inputs.slice(), hidden: hidden.slice() };
    const record = this.records[this.recorded++];
    record.inputs.set(inputs);
    record.hidden.set(hidden);
    return score;
  }

  forget(): void {
    this.recorded = 0;
  }

  /** Adds the gradient of a recorded score, times `slope`. */
  addGradient(record: number, slope: number): void {
    const { inputs, hidden } = this.records[record];
    const { slopes } = this;
    const size = slopes.length;
    const outputWeights = this.network.layers[1].weights;
    for (let j = 0; j < size; j++) {
      this.outputWeights.gradient[j] += slope * hidden[j];
      slopes[j] = Number(hidden[j] > 0) * slope * outputWeights[j];
      this.biases.gradient[j] += slopes[j];
    }
    const { gradient } = this.weights;
    for (let i = 0; i < inputs.length; i++) {
      const input = inputs[i];
      if (input === 0) continue;
      for (let j = 0, at = i * size; j < size; j++, at++) gradient[at] += input * slopes[j];
    }
  }

  /** Moves up the gradient that was added since the last step. */
  step(rate: number): void {
    for (const parameters of [this.weights, this.biases, this.outputWeights]) parameters.step(rate);
  }
}
