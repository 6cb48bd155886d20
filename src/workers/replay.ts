/** One game of a table, told turn by turn. Users' code plays in a worker thread, and so fails as it does in a run. */

import { EXIT, SnaplabError } from '../base/errors.js';
import { quote } from '../base/text.js';
import type { Certificate } from '../engine/certificate.js';
import { isFailure, unwrap } from '../play/batch.js';
import type { Entrant } from '../play/entrant.js';
import { StrategyError } from '../play/fault.js';
import { Match } from '../play/match.js';
import { askAtEachChoice, type PlayedMoves } from '../play/replay/ask.js';
import type { Answer, Choice, ReplayEntry, ReplayScope } from '../play/replay/entries.js';
import { findCertificate, type ReplayMessage, streamReplay } from '../play/replay/replay.js';
import { hasUserCode, type Table } from '../play/table.js';
import type { GameResult } from '../plugins/observer.js';
import { probeRules } from './check-determinism.js';
import type { Limits } from './limits.js';
import { ThreadExecutor } from './threads/executor.js';

type Emit = (entry: ReplayEntry) => void;

/** One game, and the limits on the code that plays it. */
export interface GameToReplay {
  readonly table: Table;
  readonly index: number;
  readonly limits: Limits;
}

async function withMatch<Result>(table: Table, work: (match: Match) => Result): Promise<Result> {
  const match = await Match.open(table);
  try {
    return work(match);
  } finally {
    match.close();
  }
}

async function withThread<Result>(limits: Limits, work: (thread: ThreadExecutor) => Promise<Result>): Promise<Result> {
  const thread = new ThreadExecutor(1, limits);
  try {
    return await work(thread);
  } finally {
    await thread.close();
  }
}

function receiveWith<Item>(emit: (item: Item) => void): (message: unknown) => void {
  return (received) => {
    const message = received as ReplayMessage<Item>;
    if ('item' in message) emit(message.item);
    else process.stderr.write(message.output);
  };
}

export function replayGame(
  { table, index, limits }: GameToReplay,
  scope: ReplayScope,
  emit: Emit,
): Promise<GameResult | null> {
  if (!hasUserCode(table)) {
    return withMatch(table, (match) =>
      streamReplay(match, index, findCertificate(match, index, scope.to), scope, emit),
    );
  }
  return withThread(limits, async (thread) => {
    const { result: found, stall } = await thread.run<Certificate | null>({
      kind: 'certificate',
      table,
      from: index,
      lastTurn: scope.to,
    });
    const task = { kind: 'replay', table, from: index, certificate: isFailure(found) ? null : found, scope } as const;
    const extras = { onMessage: receiveWith(emit), knownStall: stall, isStateful: true };
    const result = unwrap<GameResult | null>(table, (await thread.run<GameResult | null>(task, extras)).result);
    if (table.game_file !== undefined) await probeRules(table, thread);
    return result;
  });
}

async function ask(
  { table, index, limits }: GameToReplay,
  played: PlayedMoves,
  emit: (answer: Answer) => void,
): Promise<void> {
  try {
    if (!hasUserCode(table)) return await withMatch(table, (match) => askAtEachChoice(match, index, played, emit));
    await withThread(limits, async (thread) => {
      const extras = { onMessage: receiveWith(emit), isStateful: true };
      unwrap(table, (await thread.run({ kind: 'ask', table, from: index, played }, extras)).result);
    });
  } catch (error) {
    if (!(error instanceof StrategyError)) throw error;
    // Its own message would offer the replay of a game that the asked strategy plays.
    const { seat, what, details } = error.fault;
    const who = `the strategy ${quote(table.entrants[0].strategy)}, asked in seat ${seat},`;
    throw new SnaplabError(`in game ${index}, ${who} ${what}`, EXIT.failed, [...details]);
  }
}

const wasOpen = ({ legal }: Choice): boolean => legal.length > 1;

/** The game is over before `asked` hears of it, so nothing that it does can change the game. */
export async function replayAsking(
  game: GameToReplay,
  scope: ReplayScope,
  asked: Entrant,
  emit: Emit,
): Promise<GameResult | null> {
  const entries: ReplayEntry[] = [];
  const played = { turns: 0, moves: [] as string[] };
  const answers: Answer[] = [];
  let { deal } = game.table;
  let next = 0;
  const record = (entry: ReplayEntry): void => {
    if (entry.type === 'deal') deal = entry.deal;
    if (entry.type === 'turn' && entry.cards !== null) {
      played.turns = entry.turn;
      for (const choice of entry.choices ?? []) if (wasOpen(choice)) played.moves.push(String(choice.move));
    }
    if (entry.type === 'turn' && entry.turn < scope.from) next = played.moves.length;
    else entries.push(entry);
  };
  const [outcome] = await Promise.allSettled([replayGame(game, { ...scope, from: 1, choices: true }, record)]);
  const table = { ...game.table, deal, observer: null, entrants: game.table.entrants.map(() => asked) };
  try {
    if (played.turns > 0) await ask({ ...game, table }, played, (answer) => answers.push(answer));
  } finally {
    const addAnswer = (choice: Choice): Choice =>
      wasOpen(choice) && next++ < answers.length ? { ...choice, asked: answers[next - 1] } : choice;
    for (const entry of entries) {
      emit(entry.type === 'turn' ? { ...entry, choices: entry.choices?.map(addAnswer) } : entry);
      if (next > answers.length) break;
    }
  }
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}
