/** A comparison's games.csv. Its cells are numbers and the games' own fixed words, which never need quoting. */

import { appendFileSync } from 'node:fs';
import { writing } from '../../base/files.js';
import type { Records } from '../../engine/records.js';
import { scorersOf } from '../../play/score.js';
import { type Table, unitSize } from '../../play/table.js';
import { summariseGame } from '../../plugins/load-game.js';
import { GAMES_FILE } from '../../store/game-log.js';
import type { ResultsFolder } from '../../store/results-folder.js';
import type { PairedGames } from '../paired-games.js';

const HEADER = 'index,seat,result_a,reason_a,turns_a,result_b,reason_b,turns_b\r\n';
const ROWS_PER_WRITE = 4096;

/** Starts the file, and returns a function that appends a row for each pair of games. */
export function openPairRows(folder: ResultsFolder, table: Table): (games: PairedGames) => void {
  const { endings } = summariseGame(table);
  const unit = unitSize(table);
  const cells = (records: Records, at: number, seat: number): string => {
    const { ending, turns } = records;
    const { outcome, reason } = endings[ending[at]];
    const isLoss = outcome === 'win' && (scorersOf(records, at, table.players) & (1 << seat)) === 0;
    return `${isLoss ? 'loss' : outcome},${reason},${outcome === 'endless' ? '' : turns[at]}`;
  };
  folder.write(GAMES_FILE, [HEADER]);
  return ({ from, to, records: [a, b] }) => {
    for (let start = from; start < to; start += ROWS_PER_WRITE) {
      let rows = '';
      for (let index = start; index < Math.min(to, start + ROWS_PER_WRITE); index++) {
        const seat = index % unit;
        rows += `${index},${seat + 1},${cells(a, index - from, seat)},${cells(b, index - from, seat)}\r\n`;
      }
      const path = folder.file(GAMES_FILE);
      writing(path, () => appendFileSync(path, rows));
    }
  };
}
