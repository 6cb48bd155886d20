/** What a policy file holds. */

export interface LayerData {
  /** A row for each output, as in PyTorch. */
  readonly weights: readonly (readonly number[])[];
  readonly biases: readonly number[];
  readonly activation: 'relu' | 'tanh' | 'none';
}

export interface PolicyData {
  /** The `family` of an encoder, for a network with an output for each action; or the features of one move. */
  readonly input: 'exploding-snap' | 'choices' | 'move-features';
  readonly input_version: number;
  /** For the input `choices`: what the network's inputs and outputs stand for. A file of version 1 has neither. */
  readonly observation_layout?: readonly { readonly name: string; readonly size: number }[];
  readonly actions?: readonly string[];
  readonly layers: readonly LayerData[];
}
