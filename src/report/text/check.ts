/** The verdict of a check, for the terminal and for a failing test. */
import { grouped, plural, printable } from '../../base/text.js';
import type { CellCheck, CheckResult } from '../../study/baseline/check.js';
import type { Difference } from '../../study/baseline/first-difference.js';
import type { LoggedGame } from '../../study/baseline/game-codec.js';
import { describeCell } from '../../study/experiment/definition.js';

const MAX_CELLS = 10;
const MAX_MEASURES = 6;
const MAX_SETTINGS = 6;

function gameText({ ending, winner_seat, turns, counter }: LoggedGame): string {
  const winner = winner_seat === null ? '' : `, seat ${winner_seat}`;
  return `${ending}${winner}${turns === null ? '' : `, ${plural(turns, 'turn')}`}${counter ? `, count ${counter}` : ''}`;
}

function differenceLines({ from, to, before, after, replay }: Difference): string[] {
  if (before === null || after === null) {
    return [
      `The first game that differs is one of games ${from} to ${to}; a baseline keeps only its first games one by one.`,
      `To see the first of that range: ${replay}`,
    ];
  }
  const [was, is] = [gameText(before), gameText(after)];
  const how =
    was === is ? ["  It ends as before, but the observer's values differ."] : [`  was  ${was}`, `  now  ${is}`];
  return [`Game ${from} is the first that differs.`, ...how, `To see it: ${replay}`];
}

/** Six digits, or all of them where six would look alike. */
function changeText(before: number | null, after: number | null): string {
  const show = (digits: number): string[] =>
    [before, after].map((value) => (value === null ? 'not defined' : String(Number(value.toPrecision(digits)))));
  return (new Set(show(6)).size === 2 ? show(6) : show(12)).join(' -> ');
}

function shorten(lines: readonly string[], most: number, noun: string): string[] {
  return lines.length <= most
    ? [...lines]
    : [...lines.slice(0, most), `and ${plural(lines.length - most, `more ${noun}`)}`];
}

function cellText({ cell, values, changed_settings, difference, moved }: CellCheck): string {
  const settings = changed_settings.map(({ setting, before, after }) => `${setting} ${before} -> ${after ?? 'none'}`);
  const measures = moved.map(({ measure, before, after, p_value: p }) => {
    const evidence = p === undefined ? '' : p < 1e-9 ? ' (p < 1e-9)' : ` (p = ${p.toPrecision(2)})`;
    return `${measure} ${changeText(before, after)}${evidence}`;
  });
  const lines = [
    ...(settings.length > 0 ? [`Settings: ${shorten(settings, MAX_SETTINGS, 'setting').join(', ')}`] : []),
    ...(difference === null ? [] : differenceLines(difference)),
    ...shorten(measures, MAX_MEASURES, 'measure'),
  ];
  return [describeCell(cell, values), ...lines.map((line) => `  ${line}`)].map(printable).join('\n');
}

export function checkText({ passed, alpha, tests, cells }: CheckResult): string {
  const games = plural(
    cells.reduce((sum, cell) => sum + cell.games, 0),
    'game',
  );
  const method = `${plural(tests ?? 0, 'test')} on ${games}, with a false-alarm rate of at most ${alpha} in all`;
  if (passed && alpha === null)
    return `Passed: ${games} in ${plural(cells.length, 'cell')} came out exactly as recorded.`;
  if (passed) return `Passed: no measure shifted in ${plural(cells.length, 'cell')} (${method}).`;
  const failed = cells.filter((cell) => !cell.passed);
  const count = `${grouped(failed.length)} of ${plural(cells.length, 'cell')}`;
  const accept =
    'If the change is meant, record the baseline again with "snaplab baseline FILE --out BASE.json --force".';
  return [
    alpha === null ? `Failed: ${count} moved.` : `Failed: ${count} shifted (${method}).`,
    ...shorten(failed.map(cellText), MAX_CELLS, 'cell'),
    alpha === null ? `${accept}\nIf it should only have altered the random draws, try --statistical.` : accept,
  ].join('\n\n');
}
