export { tallySchema } from '../play/tally-schema.js';
