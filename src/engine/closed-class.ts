/**
 * The proof for pure players when the rules draw chance: try every outcome of every shuffle from every position that
 * can be reached, and find that none ends the game and that all lead back. Only small classes can be tried.
 */
import type { Step } from '../rules/record.js';
import type { EveryChance } from '../rules/state/branches.js';
import { positionKey, writePosition } from '../rules/state/position.js';
import type { State } from '../rules/state/state.js';
import type { Snapshot } from '../rules/state/turn-log.js';
import type { ClassMember } from './certificate.js';

/** The most turns that one attempt plays. A class needs the same number from any of its positions. */
const MAX_BRANCHES = 5000;

interface Node {
  readonly snapshot: Snapshot;
  readonly ledFrom: Node[];
}

function allLeadTo(start: Node, count: number): boolean {
  const leading = new Set([start]);
  for (const node of leading) for (const earlier of node.ledFrom) leading.add(earlier);
  return leading.size === count;
}

/**
 * The positions of the closed class that the state is in, or null if it is in none. `playTurn` draws its chance from
 * `chance`, and gives false if the game ends or needs an impure player. The state is left anywhere.
 */
export function findClosedClass(state: State, chance: EveryChance, playTurn: () => boolean): Snapshot[] | null {
  const nodes = new Map<string, Node>();
  const findNode = (): Node => {
    const key = positionKey(state);
    if (!nodes.has(key)) nodes.set(key, { snapshot: state.save(), ledFrom: [] });
    return nodes.get(key) as Node;
  };
  const start = findNode();
  let branches = 0;
  for (const node of nodes.values()) {
    do {
      state.restore(node.snapshot);
      if (!playTurn() || ++branches > MAX_BRANCHES || chance.ways > MAX_BRANCHES) return null;
      findNode().ledFrom.push(node);
    } while (chance.advance());
  }
  return allLeadTo(start, nodes.size) ? Array.from(nodes.values(), ({ snapshot }) => snapshot) : null;
}

/** Writes down one position of a class for a certificate. Shuffles that only swap equal cards are one branch. */
export function describeMember(
  state: State,
  chance: EveryChance,
  snapshot: Snapshot,
  playTurn: () => void,
): ClassMember {
  const branches = new Map<string, Step[]>();
  do {
    const steps: Step[] = [];
    state.restore(snapshot);
    state.listen({ step: (step) => steps.push({ ...step, turn: 1 }) });
    playTurn();
    branches.set(JSON.stringify(steps), steps);
  } while (chance.advance());
  state.restore(snapshot);
  return { position: writePosition(state), branches: [...branches.values()] };
}
