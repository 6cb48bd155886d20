/** The charts that a document can ask for. */
export { heatMap } from './heat-map.js';
export { intervalChart } from './intervals.js';
export { minutesCharts, survivalChart } from './survival.js';
export { survivalSweeps, sweepChart } from './sweep.js';
