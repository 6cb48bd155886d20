export type { LayerData, PolicyData } from './policy-file.js';
