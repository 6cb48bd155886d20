/** The verdict of a check, for the terminal and for a failing test. */
import { grouped, listOf, plural } from '../../base/text.js';
import type { CellCheck, CheckResult } from '../../study/baseline/check.js';
import type { Difference } from '../../study/baseline/first-difference.js';
import type { LoggedGame } from '../../study/baseline/game-codec.js';
import { describeCell } from '../../study/experiment/definition.js';
import { type Block, command, type Document } from '../document.js';

const MAX_CELLS = 10;
const MAX_MEASURES = 6;
const MAX_SETTINGS = 6;

function gameText({ ending, winner_seat, winner_seats, turns, counter }: LoggedGame): string {
  const winner = winner_seats ? `, seats ${listOf(winner_seats)}` : winner_seat === null ? '' : `, seat ${winner_seat}`;
  return `${ending}${winner}${turns === null ? '' : `, ${plural(turns, 'turn')}`}${counter ? `, count ${counter}` : ''}`;
}

function differenceLines({ from, to, before, after, replay }: Difference): Block {
  if (before === null || after === null) {
    return [
      `  The first game that differs is one of games ${from} to ${to}; a baseline keeps only its first games one by one.`,
      command('  To see the first of that range: ', replay),
    ];
  }
  const [was, is] = [gameText(before), gameText(after)];
  return [
    `  Game ${from} is the first that differs.`,
    was === is ? "    It ends as before, but the observer's values differ." : [`    was  ${was}`, `    now  ${is}`],
    command('  To see it: ', replay),
  ];
}

/** Six digits, or all of them where six would look alike. */
function changeText(before: number | null, after: number | null): string {
  const show = (digits: number): string[] =>
    [before, after].map((value) => (value === null ? 'not defined' : String(Number(value.toPrecision(digits)))));
  return (new Set(show(6)).size === 2 ? show(6) : show(12)).join(' -> ');
}

function shorten<Item>(items: readonly Item[], most: number, noun: string): (Item | string)[] {
  return items.length <= most
    ? [...items]
    : [...items.slice(0, most), `and ${plural(items.length - most, `more ${noun}`)}`];
}

function cellLines({ cell, values, changed_settings, difference, moved }: CellCheck): Block {
  const settings = changed_settings.map(({ setting, before, after }) => `${setting} ${before} -> ${after ?? 'none'}`);
  const measures = moved.map(({ measure, before, after, p_value: p }) => {
    const evidence = p === undefined ? '' : p < 1e-9 ? ' (p < 1e-9)' : ` (p = ${p.toPrecision(2)})`;
    return `${measure} ${changeText(before, after)}${evidence}`;
  });
  return [
    describeCell(cell, values),
    settings.length > 0 && `  Settings: ${shorten(settings, MAX_SETTINGS, 'setting').join(', ')}`,
    difference !== null && differenceLines(difference),
    shorten(measures, MAX_MEASURES, 'measure').map((line) => `  ${line}`),
  ];
}

export function checkDocument({ passed, alpha, tests, cells }: CheckResult): Document {
  const games = plural(
    cells.reduce((sum, cell) => sum + cell.games, 0),
    'game',
  );
  const method = `${plural(tests ?? 0, 'test')} on ${games}, with a false-alarm rate of at most ${alpha} in all`;
  const all = plural(cells.length, 'cell');
  if (passed) {
    const finding =
      alpha === null ? `${games} in ${all} came out exactly as recorded` : `no measure shifted in ${all} (${method})`;
    return { answer: `Passed: ${finding}.`, body: [] };
  }
  const failed = cells.filter((cell) => !cell.passed);
  return {
    answer: `Failed: ${grouped(failed.length)} of ${all} ${alpha === null ? 'moved' : `shifted (${method})`}.`,
    body: [
      ...shorten(failed.map(cellLines), MAX_CELLS, 'cell'),
      [
        'If the change is meant, record the baseline again with "snaplab baseline FILE --out BASE.json --force".',
        alpha === null && 'If it should only have altered the random draws, try --statistical.',
      ],
    ],
  };
}
