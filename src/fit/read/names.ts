/** What the name of a column or a row says about it. */

import { labelOf } from '../../base/csv/cells.js';
import { type Unit, unitNamed } from './cells.js';

const TIME_NAME = /(?:^| )(?:rts?|rtms|latency|(?:reaction|response|resp) ?times?)(?: |$)/;
/** Clock readings (E-Prime's RTTime), running totals (OpenSesame's avg_rt), limits and transformed values. */
const DERIVED =
  /(?:^| )(?:rt ?time|avg|average|mean|median|total|sum|sd|std|log|ln|z|min|max|limit|timeout|deadline|onset)(?: |$)/;

const SUMMARY = /^(?:(?:grand )?totals?|sum|mean|average|avg|median|sd|st(?:d ?)?dev|std|min|max|count):?$/i;

function splitName(name: string): string[] {
  return labelOf(name.slice(0, 200))
    .replace(/RT(?=ms|sec)/g, 'RT ')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1 $2')
    .toLowerCase()
    .split(/\P{L}+/u)
    .filter((word) => word !== '');
}

/** Whether a column is named as labs name reaction times: rt, key_resp.rt, Stimulus.RT, response_time, latency. */
export function isTimeName(name: string): boolean {
  const words = splitName(name).join(' ');
  return TIME_NAME.test(words) && !DERIVED.test(words);
}

/** Whether a column's name, such as mouse.time, says that it holds times of some kind. */
export function mentionsTime(name: string): boolean {
  const words = splitName(name).join(' ');
  return /(?:^| )times?(?: |$)/.test(words) && !DERIVED.test(words);
}

/** Whether a row's first cell is such as "Total" or "Mean". */
export function isSummaryLabel(label: string): boolean {
  return SUMMARY.test(label);
}

/** The unit that ends a name such as "rt_ms" or "Reaction time (s)". */
export function unitInName(name: string): Unit | undefined {
  return /\d$/.test(name) ? undefined : unitNamed(splitName(name).at(-1) ?? '');
}

/** Two spellings of a column's name are the same when they differ only in case, spaces and punctuation. */
export function foldColumn(name: string): string {
  return labelOf(name)
    .toLowerCase()
    .replace(/[\s._-]/g, '');
}
