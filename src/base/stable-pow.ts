/** An entry point imports this first, so that the constants of later modules are the same on every version of Node. */
import { borrowHost } from './host.js';

export const endImport = borrowHost();
