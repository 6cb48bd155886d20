/** Holds the proofs to the whole Markov chain of a small table: do they catch every trap, and nothing else? */
import type { Position } from '../../src/engine/game.js';
import { CHANCED, Chain, type Problem, RACED } from '../../src/exact/solve/chain.js';
import { type Class, classesOf } from '../../src/exact/solve/classes.js';
import type { Racers } from '../../src/exact/solve/racers.js';
import { createProblem, type SmallTable, STATES, sizeGuard } from '../../src/exact/solve/solve.js';

/** A closed class that no proof catches: its games can only be `capped`. */
export interface MissedTrap {
  readonly position: Position;
  readonly positions: number;
  /** Whether matches go on being shown in it. */
  readonly races: boolean;
}

export interface Audit {
  /** How many positions there are, up to renaming of ranks. */
  readonly positions: number;
  /** The closed classes, counted by the first proof that holds throughout them. */
  readonly caught: Readonly<Record<string, number>>;
  readonly missed: readonly MissedTrap[];
  /** Positions in which a proof holds although the game can still end. Any entry is a fault in that proof. */
  readonly unsound: readonly { readonly reason: string; readonly position: Position }[];
}

function happensIn(chain: Chain, { states }: Class, event: number): boolean {
  return states.some((state) => (chain.events[state] & event) !== 0);
}

function reasonFor({ theory, racers }: Problem, chain: Chain, trap: Class): string | undefined {
  const positions = Array.from(trap.states, (state) => chain.states.readPosition(state));
  const proof = theory.proofs.find((one) => positions.every((at) => one.whyNotProved(at, racers.seats) === null));
  const predictable = !happensIn(chain, trap, RACED) || racers.seats.every(({ pure }) => pure);
  const isCycle = predictable && !happensIn(chain, trap, CHANCED);
  if (isCycle && !proof?.outranksCycle) return 'cycle';
  return proof?.reason ?? (racers.seats.every(({ pure }) => pure) ? 'closed-class' : undefined);
}

/** Audits one table. `racers` comes from `racersByChance` or `racersByClock`. */
export async function auditTable(
  table: SmallTable,
  racers: Racers,
  maxStates: number = STATES.default,
): Promise<Audit> {
  const problem = createProblem(table, racers);
  const checkSize = sizeGuard(problem, maxStates);
  const chain = new Chain(problem, true);
  while (!chain.complete) chain.expandNext(() => checkSize(chain));
  const caught: Record<string, number> = {};
  const missed: MissedTrap[] = [];
  const unsound: Audit['unsound'][number][] = [];
  for (const one of classesOf(chain)) {
    if (one.closed) {
      const reason = reasonFor(problem, chain, one);
      const position = chain.states.readPosition(one.states[0]);
      if (reason) caught[reason] = (caught[reason] ?? 0) + 1;
      else missed.push({ position, positions: one.states.length, races: happensIn(chain, one, RACED) });
    }
    for (const state of one.canEnd ? one.states : []) {
      const position = chain.states.readPosition(state);
      const proof = problem.theory.proofs.find(
        ({ whyNotProved }) => whyNotProved(position, problem.racers.seats) === null,
      );
      if (proof) unsound.push({ reason: proof.reason, position });
    }
  }
  return { positions: chain.states.size, caught, missed, unsound };
}
