/**
 * The file that piscina loads in each thread. It loads by `require`, and Node 20 aborts the whole process if a thread
 * is stopped while it requires an ES module. So this one is CommonJS, and gives piscina a promise of each task.
 */
const worker = import('./worker.js');

module.exports = {
  __esModule: true,
  default: worker.then((tasks) => tasks.default),
  release: worker.then((tasks) => tasks.release),
};
