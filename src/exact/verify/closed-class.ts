/** The proof by closed class: the listed positions, under every outcome of chance, lead only to each other. */
import type { Certificate, ClassMember } from '../../engine/certificate.js';
import { CLOSED_CLASS } from '../../engine/prover.js';
import type { Position, Step } from '../../rules/record.js';
import { BranchingResponder, EveryChance } from '../../rules/state/branches.js';
import { readPosition, writePosition } from '../../rules/state/position.js';
import type { State } from '../../rules/state/state.js';
import { blaming, FalseClaim } from './claim.js';
import { type AnswerListener, StepResponder } from './step-responder.js';

const CLAIM = 'closed_class';

function toKey(part: Position | Step): string {
  return JSON.stringify(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A late call is written as null when a run records it. */
function joinSteps(steps: readonly Step[], { turnMs }: State): string {
  const inTime = (time: number | null): number | null => (time !== null && time <= turnMs ? time : null);
  return steps.map((step) => toKey('race' in step ? { ...step, race: step.race.map(inTime) } : step)).join();
}

function incomplete(): FalseClaim {
  return new FalseClaim(CLAIM, 'the branches of a position are not each outcome of chance once, with the same calls');
}

/** Leaves chance open, and gives each call and move of the first listed branch that has gone the same way so far. */
class ListedAnswers extends BranchingResponder {
  steps: Step[] = [];
  private readonly nextSteps = new Map<string, Step>();

  constructor(chance: EveryChance, { branches }: ClassMember, state: State) {
    super(chance);
    for (const steps of branches.toReversed()) {
      for (const [i, step] of steps.entries()) this.nextSteps.set(joinSteps(steps.slice(0, i), state), step);
    }
  }

  race(state: State): void {
    const step = this.nextSteps.get(joinSteps(this.steps, state));
    if (step === undefined || !('race' in step)) throw incomplete();
    state.times.set(step.race.map((time) => time ?? Infinity));
  }

  choose(state: State): number {
    const step = this.nextSteps.get(joinSteps(this.steps, state));
    if (step === undefined || !('move' in step)) throw incomplete();
    return state.actions.indexOf(step.move);
  }
}

/** Each branch is turn 1 from its position. */
function goTo(state: State, position: Position): void {
  readPosition(state, position);
  state.turn = 0;
}

/** Plays a position in every way that chance allows, which must be the listed ways, each once. */
function checkComplete(state: State, member: ClassMember): void {
  const unplayed = new Set(member.branches.map((steps) => joinSteps(steps, state)));
  if (unplayed.size !== member.branches.length) throw incomplete();
  const chance = new EveryChance();
  const answers = new ListedAnswers(chance, member, state);
  state.responder = answers;
  state.listen({ step: (step) => answers.steps.push(step) });
  do {
    answers.steps = [];
    goTo(state, member.position);
    state.playTurn();
    if (!unplayed.delete(joinSteps(answers.steps, state))) throw incomplete();
  } while (chance.advance());
  state.listen(null);
  if (unplayed.size > 0) throw incomplete();
}

/** Plays the state's next turn, and says whether it drew chance. */
function playBranch({ assumptions }: Certificate, state: State, steps: readonly Step[]): boolean {
  if (steps.some((step) => 'wrong' in step)) throw new FalseClaim(CLAIM, 'it may hold no wrong call');
  const answers = new StepResponder(state, steps);
  if (!blaming(CLAIM, () => answers.playTurn())) {
    throw new FalseClaim(CLAIM, `one of its turns ends the game in a ${state.winners ? 'win' : 'draw'}`);
  }
  if (answers.next !== undefined) throw new FalseClaim(CLAIM, 'every step of a branch belongs to turn 1');
  for (const { seat, pure, never_calls, never_calls_wrongly } of assumptions) {
    const calls = steps.some((step) => 'race' in step && step.race[seat - 1] !== null);
    const alwaysSilent = never_calls && steps.every((step) => !('move' in step));
    if (
      (answers.acted.has(seat) && !pure && !alwaysSilent) ||
      (answers.looked.has(seat) && !never_calls_wrongly) ||
      (calls && never_calls)
    ) {
      throw new FalseClaim('assumptions', `what seat ${seat} does in the class does not follow from them`);
    }
  }
  return answers.firstChance !== null;
}

export function checkClosedClass(certificate: Certificate, state: State, checkPurity: AnswerListener): void {
  const listed = certificate.closed_class ?? [];
  const members = new Map(listed.map((member) => [toKey(member.position), member]));
  // Only positions that play really reaches are ever handed to the rules.
  const reached = new Set([toKey(certificate.position)]);
  let chanceIsDrawn = false;
  for (const key of reached) {
    const member = members.get(key);
    if (member === undefined) throw new FalseClaim(CLAIM, 'it lacks a position that play can reach');
    for (const steps of member.branches) {
      goTo(state, member.position);
      if (playBranch(certificate, state, steps)) chanceIsDrawn = true;
      reached.add(toKey(writePosition(state)));
    }
    checkComplete(state, member);
  }
  if (reached.size !== listed.length)
    throw new FalseClaim(CLAIM, 'it lists a position twice, or one that play cannot reach');
  if (!chanceIsDrawn) throw new FalseClaim('reason', `no chance is drawn, so cycle comes before ${CLOSED_CLASS}`);
  for (const { position, branches } of listed) {
    for (const steps of branches) {
      goTo(state, position);
      new StepResponder(state, steps, checkPurity).playTurn();
    }
  }
}
