/**
 * Asks a strategy what it would do at each choice of a game that others played. The game is played again with that
 * strategy in every seat, so each of its players has one seat's view and random stream. Whatever a player answers, the
 * recorded move is made.
 */
import type { ChoicePlayer, ChoiceView } from '../../players/choice-api.js';
import { StrategyViolation, showAnswer } from '../../players/seating.js';
import { tapPlayer } from '../../players/tap.js';
import { createFault, StrategyError } from '../fault.js';
import type { Match } from '../match.js';
import type { Answer } from './entries.js';

/** The first `turns` turns of a game: every move that a player chose in them, in order. */
export interface PlayedMoves {
  readonly turns: number;
  readonly moves: readonly string[];
}

function checkScore(score: unknown): number | null {
  if (score === null || score === undefined || Number.isFinite(score)) return (score as number | undefined) ?? null;
  throw new StrategyViolation(`gave the score ${showAnswer(score)}; score must return a finite number, or null`);
}

function overrule(player: ChoicePlayer, nextMove: (answer: Answer) => string): object {
  return tapPlayer<ChoiceView>(player, {
    answered(move, view, question) {
      if (question !== 'choose') return move;
      const legal = new Set(view.moves());
      // The engine refuses it as in any game.
      if (!legal.has(move as number)) return move;
      const scores = [...legal].flatMap((one) => {
        const score = checkScore(player.score?.(one, view));
        return score === null ? [] : [[view.actions[one], score] as const];
      });
      return view.actions.indexOf(nextMove({ move: view.actions[move as number], scores: Object.fromEntries(scores) }));
    },
  });
}

/** `asked` has the strategy in every seat, and the deal of game `index`. */
export function askAtEachChoice(
  asked: Match,
  index: number,
  played: PlayedMoves,
  emit: (answer: Answer) => void,
): void {
  let next = 0;
  const nextMove = (answer: Answer): string => {
    emit(answer);
    return played.moves[next++];
  };
  const { engine, seating } = asked.withPlayers((player) => overrule(player as ChoicePlayer, nextMove));
  try {
    engine.begin(index);
    for (let turn = 0; turn < played.turns; turn++) engine.playTurn();
    seating.checkPurity();
  } catch (error) {
    throw new StrategyError(asked.table, createFault(error, seating.currentCall));
  }
}
