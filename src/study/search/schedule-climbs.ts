/** Shares a budget of games among climbs. The budget alone decides how, so any number of workers finds the same deals. */

import { InterruptedError } from '../../base/errors.js';
import { plural } from '../../base/text.js';
import { StrategyError } from '../../play/fault.js';
import { type ClimbTask, type Finds, type Goal, mergeFinds, NO_FINDS } from '../../play/search/finds.js';
import { createSharedDeal, readSharedDeal } from '../../play/search/shared-deal.js';
import type { Table } from '../../play/table.js';
import { getGame } from '../../plugins/load-game.js';
import type { Runner } from '../../workers/runner.js';

const GAMES_PER_CLIMB = 10_000;
/** A climb knows the finds of all climbs but the last few, which may still be running: this share of them, within limits. */
const UNSEEN = { share: 1 / 16, least: 4, most: 512 } as const;
/** Every other climb goes on from one of this many best deals, in turn. */
const ELITE = 5;

export interface SearchPlan {
  readonly table: Table;
  readonly goal: Goal;
  readonly games: number;
  readonly top: number;
}

function taskFor({ table, goal, games, top }: SearchPlan, number: number, known: Finds): ClimbTask {
  const elite = known.longest.slice(0, ELITE);
  return {
    table,
    goal,
    number,
    games: Math.min(GAMES_PER_CLIMB, games - number * GAMES_PER_CLIMB),
    start: number % 2 === 1 && elite.length > 0 ? elite[Math.floor(number / 2) % elite.length].deal : null,
    keep: goal === 'longest' ? Math.max(top, ELITE) : top,
  };
}

/** A strategy's error gets the deal that was being played, so that its `replay` command shows that game. */
async function runClimb(runner: Runner, climb: ClimbTask): Promise<Finds> {
  const { table } = climb;
  const sharedDeal = createSharedDeal();
  try {
    const finds = await runner.runTask<Finds>({ kind: 'climb', table, from: 0, climb, sharedDeal });
    runner.report(finds.games);
    return finds;
  } catch (error) {
    const deal = readSharedDeal(sharedDeal);
    if (!(error instanceof StrategyError) || deal === null) throw error;
    throw new StrategyError({ ...table, deal: getGame(table).formatDeal(deal) }, error.fault);
  }
}

function bestSoFar({ longest, endless }: Finds): string[] {
  return [
    ...longest.slice(0, 1).map(({ turns, deal }) => `The longest so far takes ${plural(turns, 'turn')}: ${deal}`),
    ...endless.slice(0, 1).map(({ deal }) => `Endless: ${deal}`),
  ];
}

export async function scheduleClimbs(runner: Runner, plan: SearchPlan): Promise<Finds> {
  const climbs = Math.ceil(plan.games / GAMES_PER_CLIMB);
  const unseen = Math.min(UNSEEN.most, Math.max(UNSEEN.least, Math.floor(climbs * UNSEEN.share)));
  runner.plan(plan.games);
  const running: Promise<Finds>[] = [];
  let finds = NO_FINDS;
  try {
    for (let next = 0; next < climbs || running.length > 0; ) {
      while (next < climbs && running.length < unseen) {
        const climb = runClimb(runner, taskFor(plan, next++, finds));
        // A failure is met when this climb's turn comes; until then it must not count as unhandled.
        climb.catch(() => {});
        running.push(climb);
      }
      finds = mergeFinds(finds, await (running.shift() as Promise<Finds>), Math.max(plan.top, ELITE));
      if (plan.goal === 'endless' && finds.endless.length >= plan.top) break;
    }
    return finds;
  } catch (error) {
    if (error instanceof InterruptedError) error.details.push(...bestSoFar(finds));
    throw error;
  }
}
