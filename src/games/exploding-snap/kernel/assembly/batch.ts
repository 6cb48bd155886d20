/**
 * Batches at a table where the kernel plays every seat.
 *
 * One game alone spends most of its time on wrongly predicted branches: whether a seat draws, and whether it has a
 * choice. So under the usual rules 16 games are played side by side, one in each byte *lane* of a vector.
 */
import { DERVISH_WON, PASS_AFTER_DRAW, ROUND_WON } from '../layout';
import { RESTART_KIND } from './cards';
import { runGame, startGame } from './game';
import { HISTORY_STEPS, laneGame, seatInGame, setUpLanes, startLane } from './lanes/games';
import { LANES } from './lanes/hands';
import { playStep } from './lanes/step';
import { storeResult } from './results';
import { TableMemory } from './table';

/** This often, a game that has lasted this long leaves its lane and is played alone, where the cap and cycles count. */
const MAX_LANE_TURNS = HISTORY_STEPS / 2;

function playAlone(table: TableMemory, first: f64, number: i32, isDealGiven: bool): void {
  startGame(table, first + f64(number), isDealGiven, 0);
  const ending = runGame(table);
  storeResult(number, ending, table.winner, table.turns);
}

function suitsLanes(table: TableMemory, games: i32): bool {
  const hasUsualRules =
    !table.mayDraw && i32(table.afterDraw) === PASS_AFTER_DRAW && (table.leaderKinds & RESTART_KIND) !== 0;
  return hasUsualRules && table.maxTurns >= HISTORY_STEPS && games >= 2 * LANES;
}

/** Plays the games that have lasted too long, and returns their lanes. */
function playLongGamesAlone(table: TableMemory, first: f64, active: i32, step: i32): i32 {
  let lanes = 0;
  for (let rest = active; rest !== 0; rest &= rest - 1) {
    const game = laneGame(ctz(rest));
    if (step - game.firstStep < MAX_LANE_TURNS) continue;
    playAlone(table, first, game.number, false);
    lanes |= rest & -rest;
  }
  return lanes;
}

function playInLanes(table: TableMemory, first: f64, games: i32): void {
  const allLanes = (1 << LANES) - 1;
  setUpLanes(table);
  let active = 0;
  for (let step = 0, seat = 0, started = 0; started < games || active !== 0; step++, seat = table.leftOf(seat)) {
    if (step % MAX_LANE_TURNS === 0) active &= ~playLongGamesAlone(table, first, active, step);
    for (; active !== allLanes && started < games; active |= active + 1)
      startLane(ctz(~active), first, started++, seat, step);
    const wins = playStep(table, seat, step, active);
    for (let rest = wins & allLanes; rest !== 0; rest &= rest - 1) {
      const lane = ctz(rest);
      const ending = select(DERVISH_WON, ROUND_WON, (wins >> (LANES + lane)) & 1);
      storeResult(
        laneGame(lane).number,
        ending,
        seatInGame(lane, seat, table.players),
        step + 1 - laneGame(lane).firstStep,
      );
    }
    active &= ~wins;
  }
}

/** Plays up to `MAX_RESULTS` games into `RESULTS`. */
export function playGames(table: TableMemory, first: f64, games: i32, isDealGiven: bool): void {
  if (!isDealGiven && suitsLanes(table, games)) playInLanes(table, first, games);
  else for (let number = 0; number < games; number++) playAlone(table, first, number, isDealGiven);
}
