/**
 * The probe itself. A table's first games are played twice, by two sets of players: in order, and then backwards
 * with chance and the clock disturbed. An honest strategy gives the same answers both times, whatever it caches or
 * logs, so only a difference in play is held against it.
 */
import { listOf, plural } from '../../base/text.js';
import { type Contestant, StrategyViolation, showAnswer } from '../../players/seating.js';
import type { PlayerBase } from '../../players/strategy.js';
import { Random } from '../../random/random.js';
import { runsProgram } from '../entrant.js';
import { createEntrantFault, createFault, type Fault, isInStack } from '../fault.js';
import { getTableFacts, Match } from '../match.js';
import type { Table } from '../table.js';
import { STAGE, type WorkerStatus } from '../worker-status.js';
import { SAME_SEED, Spies, trueTime, UnseededDraw, type UnseededSource } from './spies.js';

export interface ProbePlan {
  /** The entrants to probe, from 0. */
  readonly suspects: readonly number[];
  /** The first pass ends after this many games, or after this long. */
  readonly games: number;
  readonly milliseconds: number;
  /** Whether each pass gets new instances of users' modules. */
  readonly fresh: boolean;
  /** Whether a throw or an illegal move is reported. A run leaves those to its batches, which meet them in order. */
  readonly strict: boolean;
}

/** Where a probe gets its players. */
export interface PlayerSource {
  readonly status: WorkerStatus;
  create(entrant: number, pass: number): Promise<Contestant>;
  close(contestants: readonly Contestant[]): void;
}

export interface ProbeReport {
  readonly games: number;
  readonly answers: number;
}

type Player = PlayerBase<unknown, unknown> & Record<string, (view: unknown, random: Random) => unknown>;
type Answer = readonly [entrant: number, value: unknown];

/** Thrown to leave a game that has shown enough. */
const ENOUGH = Symbol('enough');
const MAX_ANSWERS_PER_GAME = 500;
const MAX_TURNS = 5000;
const MIN_GAMES = 2;
/** A pure player's first question is put again and again, which shows one that counts its answers. */
const REPEATS = { count: 20_000, milliseconds: 200 };
const QUESTIONS = ['choose', 'react', 'looksUntilWrongCall'];

/** A declared trait is false. */
class FalseTrait extends StrategyViolation {}

/** One set of players, with their answers recorded. */
class Pass {
  readonly games: Answer[][] = [];
  private answers: Answer[] = [];
  private isEnough: (answers: number) => boolean = () => false;
  private readonly created: Contestant[] = [];

  constructor(
    private readonly table: Table,
    private readonly plan: ProbePlan,
    private readonly source: PlayerSource,
    private readonly number: number,
    private readonly used: readonly Set<UnseededSource>[],
  ) {}

  /** Seats the players, and has `work` play games with them. */
  async run<Result>(work: (match: Match) => Result): Promise<Result> {
    const { table, source } = this;
    const note = (used: UnseededSource): void => {
      const seen = source.status.activeCall();
      // The module loader looks at the clock too.
      if (seen !== null && (seen.stage === STAGE.play || isCalledByUser(table))) this.used[seen.entrant - 1]?.add(used);
    };
    const spies = new Spies(note, this.number > 0);
    try {
      const contestants: Contestant[] = [];
      for (const at of table.entrants.keys()) contestants.push(await this.seat(at));
      const short = { ...table, max_turns: Math.min(table.max_turns, MAX_TURNS) };
      return work(new Match(short, getTableFacts(table), contestants, null, source.status.currentCall));
    } finally {
      spies.remove();
      source.close(this.created);
    }
  }

  /** Plays game `index` until it ends or `isEnough`. Returns a fault, and whether it is a false claim. */
  play(match: Match, index: number, isEnough: (answers: number) => boolean): [Fault, boolean] | null {
    this.answers = this.games[index] = [];
    this.isEnough = isEnough;
    try {
      match.playOnKernel(index);
    } catch (error) {
      const isFalseClaim = error instanceof FalseTrait || error instanceof UnseededDraw;
      if (error !== ENOUGH) return [createFault(error, match.seating.currentCall), isFalseClaim];
      match.seating.answered(0);
    }
    return null;
  }

  private async create(at: number): Promise<Contestant> {
    const contestant = await this.source.create(at, this.number);
    this.created.push(contestant);
    return contestant;
  }

  private async seat(at: number): Promise<Contestant> {
    const contestant = await this.create(at);
    if (!this.plan.suspects.includes(at)) return contestant;
    const { traits, needsChoiceView } = contestant;
    const player = contestant.player as Player;
    const twin = traits.pure && this.number > 0 ? ((await this.create(at)).player as Player) : null;
    const recorded: Record<string, unknown> = {
      reset: player.reset?.bind(player),
      observe: player.observe?.bind(player),
    };
    let repeats = this.plan.fresh ? REPEATS.count : 0;
    for (const question of QUESTIONS.filter((name) => player[name] !== undefined)) {
      recorded[question] = (view: unknown, random: Random): unknown => {
        if (this.isEnough(this.answers.length)) throw ENOUGH;
        const answer = player[question](view, random);
        this.answers.push([at, answer]);
        if (question !== 'looksUntilWrongCall' && !random.used && twin) {
          const isFirstGame = this.answers === this.games[0];
          checkPure(twin, question, view, answer, isFirstGame ? repeats : 0);
          if (isFirstGame) repeats = 0;
        }
        if (question === 'react' && traits.neverCalls) checkSilent(answer, Number(this.table.rules.turnMs));
        return answer;
      };
    }
    return { player: recorded, traits, needsChoiceView };
  }
}

function isCalledByUser(table: Table): boolean {
  const stack = new Error().stack ?? '';
  return stack.includes('?snaplab=') || table.entrants.some(({ module }) => module && isInStack(stack, module.path));
}

/** A pure player answers as one would that has only just sat down. */
function checkPure(twin: Player, question: string, view: unknown, answer: unknown, repeats: number): void {
  if (typeof answer !== 'number' || Number.isNaN(answer)) return;
  const random = Random.of(0);
  twin.reset?.(view, random);
  const deadline = trueTime() + REPEATS.milliseconds;
  for (let asked = 0; asked === 0 || (asked <= repeats && trueTime() < deadline); asked++) {
    const fresh = twin[question](view, random);
    if (fresh === answer) continue;
    const when = asked === 0 ? '' : ` once it had been asked ${plural(asked, 'time')}`;
    throw new FalseTrait(
      `declares that it is pure, but answered ${showAnswer(answer)} where a new player of its kind answered ${showAnswer(fresh)}${when}; drop "pure", or whatever it uses besides the position`,
    );
  }
}

function checkSilent(ms: unknown, turnMs: number): void {
  if (typeof ms !== 'number' || !(ms >= 0 && ms <= turnMs)) return;
  throw new FalseTrait(`declares that it never calls, but called after ${ms} ms; drop "neverCalls"`);
}

function explain(table: Table, at: number, used: Set<UnseededSource>): string {
  const chance = [...used].filter((source) => source !== 'the clock');
  if (runsProgram(table.entrants[at])) {
    return `runs a program that played the same game in two ways, ${SAME_SEED}; take all chance from each message's "seed", ignore the clock, and forget all at "new_game"`;
  }
  if (chance.length > 0) return new UnseededDraw(listOf(chance)).message;
  if (used.size > 0) {
    return `reads the clock and played the same game in two ways, ${SAME_SEED}; count steps in place of time, and carry nothing from one game to the next`;
  }
  return `carries state from one game to the next, ${SAME_SEED}; clear it in reset(), also what lies outside the player`;
}

/** The entrant that gave the first answer to differ. */
function firstToDiffer(first: readonly Answer[], second: readonly Answer[]): number | undefined {
  return first.find(([entrant, value], i) => second[i]?.[0] === entrant && !Object.is(second[i][1], value))?.[0];
}

export async function probeTable(
  table: Table,
  plan: ProbePlan,
  source: PlayerSource,
): Promise<ProbeReport | { fault: Fault }> {
  const used = table.entrants.map(() => new Set<UnseededSource>());
  const [forward, backward] = [0, 1].map((number) => new Pass(table, plan, source, number, used));
  const failure = await forward.run((match) => {
    let end = Infinity;
    for (let index = 0; index < plan.games && (index < MIN_GAMES || trueTime() < end); index++) {
      let gameEnd = Infinity;
      // Clocks start at the first answer, which may have had to wait for a program to start.
      const isEnough = (answers: number): boolean => {
        if (answers === 1) gameEnd = trueTime() + plan.milliseconds / 4;
        if (answers === 1) end = Math.min(end, trueTime() + plan.milliseconds);
        return answers >= MAX_ANSWERS_PER_GAME || trueTime() > gameEnd;
      };
      const failed = forward.play(match, index, isEnough);
      if (failed !== null) return failed;
      if (index === MIN_GAMES) end = Math.min(end, trueTime() + plan.milliseconds);
    }
    return null;
  });
  if (failure !== null) {
    if (plan.strict || failure[1] || source.status.gaveUp) return { fault: failure[0] };
    forward.games.pop();
  }
  const fault = await backward.run((match) => {
    let earliest: Fault | null = null;
    for (let index = forward.games.length - 1; index >= 0; index--) {
      const expected = forward.games[index];
      const failed = backward.play(match, index, (answers) => answers >= expected.length);
      const at = firstToDiffer(expected, backward.games[index]);
      if (at !== undefined) earliest = createEntrantFault(table, at + 1, index, explain(table, at, used[at]));
      else if (failed !== null) earliest = failed[0];
      if (source.status.gaveUp) break;
    }
    return earliest;
  });
  if (fault !== null) return { fault };
  return {
    games: forward.games.length,
    answers: forward.games.reduce((sum, answers) => sum + answers.length, 0),
  };
}
