/**
 * The probe of users' players. A table's first games are played twice, by two sets of players: in order, and then
 * backwards under a racing clock. An honest strategy gives the same answers both times, whatever it caches or logs, so
 * only a difference in play is held against it.
 */
import { SPY_FRAMES, startSpying, trueTime, type UnseededSource } from '../../base/spies.js';
import { isCalledByUser } from '../../base/stack.js';
import { listOf, plural } from '../../base/text.js';
import { type Contestant, readCurrentCall, StrategyViolation, showAnswer } from '../../players/seating.js';
import { type AnyPlayer, type Question, tapPlayer } from '../../players/tap.js';
import { Random } from '../../random/random.js';
import type { Watch } from '../contestant.js';
import { runsProgram } from '../entrant.js';
import { createEntrantFault, createFault, type Fault, SAME_SEED, UnseededDraw } from '../fault.js';
import { getTableFacts, Match } from '../match.js';
import type { Table } from '../table.js';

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

export interface ProbeReport {
  readonly games: number;
  readonly answers: number;
}

/** Makes a player for an entrant, from 0, in pass 0 or 1. */
type PlayerSource = (entrant: number, pass: number) => Promise<Contestant>;
type Answer = readonly [entrant: number, value: unknown];

/** Thrown to leave a game that has shown enough. */
const ENOUGH = Symbol('enough');
const MAX_ANSWERS_PER_GAME = 500;
const MAX_TURNS = 5000;
const MIN_GAMES = 2;
/** A pure player's first question is put again and again, which shows one that counts its answers. */
const REPEATS = { count: 20_000, milliseconds: 200 };

/** A declared trait is false. */
class FalseTrait extends StrategyViolation {}

class Probe {
  /** Those of the game in progress. */
  private answers: Answer[] = [];
  private isEnough: (answers: number) => boolean = () => false;
  /** Whether the last game failed in a way that the run's own games might not show. */
  private wasFalse = false;
  /** What each entrant has used that no seed decides. */
  private readonly used: Set<UnseededSource>[];

  constructor(
    private readonly table: Table,
    private readonly plan: ProbePlan,
    private readonly watch: Watch,
    private readonly source: PlayerSource,
  ) {
    this.used = table.entrants.map(() => new Set());
  }

  async run(): Promise<ProbeReport | { fault: Fault }> {
    const games: Answer[][] = [];
    const fault =
      (await this.pass(0, (match) => this.playForwards(match, games))) ??
      (await this.pass(1, (match) => this.playBackwards(match, games)));
    return fault ? { fault } : { games: games.length, answers: games.flat().length };
  }

  private playForwards(match: Match, games: Answer[][]): Fault | null {
    const { plan } = this;
    let end = Infinity;
    for (let index = 0; index < plan.games && (index < MIN_GAMES || trueTime() < end); index++) {
      let gameEnd = Infinity;
      // Clocks start at the first answer, which may have had to wait for a program to start.
      const fault = this.play(match, index, (answers) => {
        if (answers === 1) gameEnd = trueTime() + plan.milliseconds / 4;
        if (answers === 1) end = Math.min(end, trueTime() + plan.milliseconds);
        return answers >= MAX_ANSWERS_PER_GAME || trueTime() > gameEnd;
      });
      if (fault !== null) return plan.strict || this.wasFalse || this.watch.gaveUp ? fault : null;
      games.push(this.answers);
      if (index === MIN_GAMES) end = Math.min(end, trueTime() + plan.milliseconds);
    }
    return null;
  }

  /** Returns the fault of the earliest game that has one. */
  private playBackwards(match: Match, games: readonly Answer[][]): Fault | null {
    const { table } = this;
    let earliest: Fault | null = null;
    for (let index = games.length - 1; index >= 0 && !this.watch.gaveUp; index--) {
      const expected = games[index];
      earliest = this.play(match, index, (answers) => answers >= expected.length) ?? earliest;
      const { answers } = this;
      const [at] = expected.find(([by, value], i) => answers[i]?.[0] === by && !Object.is(answers[i][1], value)) ?? [];
      if (at !== undefined) earliest = createEntrantFault(table, at + 1, index, explain(table, at, this.used[at]));
    }
    return earliest;
  }

  /** Plays game `index` until it ends or `isEnough`. */
  private play(match: Match, index: number, isEnough: (answers: number) => boolean): Fault | null {
    this.answers = [];
    this.isEnough = isEnough;
    try {
      match.playOnKernel(index);
    } catch (error) {
      this.wasFalse = error instanceof FalseTrait || error instanceof UnseededDraw;
      if (error !== ENOUGH) return createFault(error, match.seating.currentCall);
      match.seating.answered(0);
    }
    return null;
  }

  /** Seats a new set of players, and has `work` play games with them. */
  private async pass(number: number, work: (match: Match) => Fault | null): Promise<Fault | null> {
    const { table, watch, used } = this;
    const [created, seated]: Contestant[][] = [[], []];
    let match: Match | undefined;
    const onUse = (source: UnseededSource): void => {
      const { seat, index } = readCurrentCall(watch.currentCall);
      if (match === undefined) {
        // The module loader looks at the clock too.
        if (isCalledByUser(onUse, SPY_FRAMES)) used[seated.length]?.add(source);
      } else if (seat !== 0) {
        if (source !== 'the clock') throw new UnseededDraw(source);
        used[match.entrantAt(seat, index) - 1].add(source);
      }
    };
    const stopSpying = startSpying({ onUse, rushesClock: number > 0 });
    try {
      for (const [at, { traits }] of table.entrants.entries()) {
        const isSuspect = this.plan.suspects.includes(at);
        const contestant = await this.source(at, number);
        created.push(contestant);
        const twin = isSuspect && traits.pure && number > 0 ? await this.source(at, number) : null;
        if (twin !== null) created.push(twin);
        seated.push(isSuspect ? this.record(at, contestant, twin?.player) : contestant);
      }
      const short = { ...table, max_turns: Math.min(table.max_turns, MAX_TURNS) };
      match = new Match(short, getTableFacts(table), seated, null, watch.currentCall);
      return work(match);
    } finally {
      stopSpying();
      watch.close(created);
    }
  }

  /** Notes an entrant's answers, and holds them to its traits. `twin` is another player of its kind. */
  private record(at: number, contestant: Contestant, twin?: AnyPlayer): Contestant {
    const { builtIn: _, player, traits, ...rest } = contestant;
    let repeats = this.plan.fresh ? REPEATS.count : 0;
    const answered = (answer: unknown, view: unknown, question: Question, random: Random): unknown => {
      if (this.isEnough(this.answers.length)) throw ENOUGH;
      this.answers.push([at, answer]);
      if (question !== 'looksUntilWrongCall' && !random.used && twin) {
        const isFirstGame = readCurrentCall(this.watch.currentCall).index === 0;
        checkPure(twin, question, view, answer, isFirstGame ? repeats : 0);
        if (isFirstGame) repeats = 0;
      }
      if (question === 'react' && traits.neverCalls) checkSilent(answer, Number(this.table.rules.turnMs));
      return answer;
    };
    return { ...rest, traits, player: tapPlayer(player, { answered }) };
  }
}

/** A pure player answers as one would that has only just sat down. */
function checkPure(twin: AnyPlayer, question: Question, view: unknown, answer: unknown, repeats: number): void {
  if (!['number', 'boolean'].includes(typeof answer) || Number.isNaN(answer)) return;
  const random = Random.of(0);
  twin.reset?.(view, random);
  const deadline = trueTime() + REPEATS.milliseconds;
  for (let asked = 0; asked === 0 || (asked <= repeats && trueTime() < deadline); asked++) {
    const fresh = twin[question]?.(view, random);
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

export function probeTable(
  table: Table,
  plan: ProbePlan,
  watch: Watch,
  source: PlayerSource,
): Promise<ProbeReport | { fault: Fault }> {
  return new Probe(table, plan, watch, source).run();
}
