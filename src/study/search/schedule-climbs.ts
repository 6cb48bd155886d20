/** Shares a budget of games among climbs. The budget alone decides how, so any number of workers finds the same deals. */
import { InterruptedError } from '../../base/errors.js';
import { plural } from '../../base/text.js';
import { findGame } from '../../games/index.js';
import { StrategyError } from '../../play/fault.js';
import { EMPTY_HAUL, type Goal, type Haul, mergeHauls, type Task } from '../../play/search/finds.js';
import type { Lab } from '../../workers/runner.js';
import { createSharedDeal, readSharedDeal } from '../../play/search/shared-deal.js';
import type { Table } from '../../play/table.js';

const GAMES_PER_CLIMB = 10_000;
/** A climb knows the finds of all climbs but the last few, which may still be running: this share of them, within limits. */
const UNSEEN = { share: 1 / 16, least: 4, most: 512 } as const;
/** Every other climb goes on from one of this many best deals, in turn. */
const ELITE = 5;

export interface Hunt {
  readonly table: Table;
  readonly goal: Goal;
  readonly games: number;
  readonly top: number;
}

function taskFor({ table, goal, games, top }: Hunt, number: number, known: Haul): Task {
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
async function runClimb(lab: Lab, climb: Task): Promise<Haul> {
  const { table } = climb;
  const sharedDeal = createSharedDeal();
  try {
    const haul = await lab.runTask<Haul>({ kind: 'climb', table, from: 0, climb, sharedDeal });
    lab.report(haul.games);
    return haul;
  } catch (error) {
    const deal = readSharedDeal(sharedDeal);
    if (!(error instanceof StrategyError) || deal === null) throw error;
    throw new StrategyError({ ...table, deal: findGame(table.game).formatDeal(deal) }, error.fault);
  }
}

function bestSoFar({ longest, endless }: Haul): string[] {
  return [
    ...longest.slice(0, 1).map(({ turns, deal }) => `The longest so far takes ${plural(turns, 'turn')}: ${deal}`),
    ...endless.slice(0, 1).map(({ deal }) => `Endless: ${deal}`),
  ];
}

export async function hunt(lab: Lab, plan: Hunt): Promise<Haul> {
  const climbs = Math.ceil(plan.games / GAMES_PER_CLIMB);
  const unseen = Math.min(UNSEEN.most, Math.max(UNSEEN.least, Math.floor(climbs * UNSEEN.share)));
  lab.plan(plan.games);
  const running: Promise<Haul>[] = [];
  let haul = EMPTY_HAUL;
  try {
    for (let next = 0; next < climbs || running.length > 0; ) {
      while (next < climbs && running.length < unseen) {
        const climb = runClimb(lab, taskFor(plan, next++, haul));
        // A failure is met when this climb's turn comes; until then it must not count as unhandled.
        climb.catch(() => {});
        running.push(climb);
      }
      haul = mergeHauls(haul, await (running.shift() as Promise<Haul>), Math.max(plan.top, ELITE));
      if (plan.goal === 'endless' && haul.endless.length >= plan.top) break;
    }
    return haul;
  } catch (error) {
    if (error instanceof InterruptedError) error.details.push(...bestSoFar(haul));
    throw error;
  }
}
