/** Seats a table in a worker thread, showing on the board whose code runs wherever `currentCall` does not. */
import type { Contestant } from '../../games/seating.js';
import type { Observer } from '../../plugins/observer.js';
import { type Board, STAGE } from '../../play/worker-status.js';
import { createContestant, dismiss } from '../../play/entrant.js';
import { factsOf, Match } from '../../play/match.js';
import { loadObserver } from '../../play/observation.js';
import type { Table } from '../../play/table.js';

export async function settingUp<Result>(board: Board, entrant: number, step: () => Promise<Result>): Promise<Result> {
  board.enter(STAGE.setup, entrant);
  try {
    return await step();
  } finally {
    board.enter(STAGE.play);
  }
}

function watchObserver(observer: Observer, board: Board): Observer {
  const shown = <Result>(call: () => Result): Result => {
    board.enter(STAGE.observer);
    try {
      return call();
    } finally {
      board.enter(STAGE.play);
    }
  };
  return {
    name: observer.name,
    measures: observer.measures,
    create(table) {
      const game = shown(() => observer.create(table));
      return {
        observe: (event) => shown(() => game.observe?.(event)),
        finish: (result) => shown(() => game.finish(result)),
      };
    },
  };
}

export async function openWatched(table: Table, board: Board): Promise<Match> {
  const facts = factsOf(table);
  const contestants: Contestant[] = [];
  for (const [at, entrant] of table.entrants.entries()) {
    contestants.push(await settingUp(board, at + 1, () => createContestant(entrant, facts)));
  }
  const { observer: module } = table;
  const observer = module && watchObserver(await settingUp(board, 0, () => loadObserver(module)), board);
  return new Match(table, facts, contestants, observer, board.currentCall);
}

/** Closes players whose games are over. What one throws or does not finish now can spoil no result. */
export function closeWatched(contestants: readonly Contestant[], board: Board): void {
  const earlier = board.read();
  board.show({ ...earlier, stage: STAGE.later, owner: 0 });
  for (const contestant of contestants) {
    try {
      dismiss(contestant);
    } catch {
      // The others must still be closed.
    }
  }
  board.show(earlier);
}
