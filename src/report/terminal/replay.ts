/** A replay for the terminal, entry by entry. */
import { grouped, listOf, plural } from '../../base/text.js';
import type { Json, Position } from '../../engine/game.js';
import type { Choice, ReplayEntry, TurnEntry } from '../../play/replay/entries.js';
import type { Table } from '../../play/table.js';
import type { PileContents } from '../../rules/state/position.js';
import type { ReplayPlan } from '../../study/replay/replay.js';
import { describeTable, nameOf } from '../wording.js';
import type { ListingEntry } from './shorten-replay.js';

function showCards(value: Json): string {
  if (!Array.isArray(value)) return String(value) || '(none)';
  if (value.some(Array.isArray)) return value.map(showCards).join(' / ');
  return value.join(' ') || '(none)';
}

function showPosition(position: Position): string[] {
  return Object.entries(position)
    .filter(([, value]) => value !== null)
    .map(([part, value]) => `  ${part.replace('_', ' ')}: ${showCards(value)}`);
}

function labelOf(table: Table, entrant: number): string {
  return `entrant ${entrant}, ${nameOf(table.entrants[entrant - 1])}`;
}

function namePile({ pile, seat }: PileContents): string {
  const name = /^(up|down)$/.test(pile) ? `face-${pile} pile` : pile;
  return seat === 0 ? `the ${name}` : `seat ${seat}'s ${name}`;
}

/** Of a shared pile, only what bears on the next turn. */
function describePile(contents: PileContents): string {
  const { kind, seat, cards } = contents;
  const [name, count] = [namePile(contents), plural(cards.length, 'card')];
  if (cards.length === 0) return `${name}: (none)`;
  if (kind === 'hand') return `${name}: ${cards.join(' ')}`;
  const fromTop = kind === 'face-up' ? cards.toReversed() : cards;
  if (seat > 0) return `${name}, from the top: ${fromTop.join(' ')}`;
  return kind === 'face-up' ? `${name}: ${fromTop[0]} on top, ${count}` : `${name}: ${count}`;
}

function describeChoice({ seat, legal, move, asked }: Choice, plan: ReplayPlan): string[] {
  const offer =
    legal.length > 1
      ? `may play ${listOf(legal, 'or')}`
      : legal.length === 1
        ? `can only play ${legal[0]}`
        : 'has no legal move';
  const lines = plan.scope.hands || asked ? [`seat ${seat} ${offer}`] : [];
  if (asked === undefined || plan.asked === null) return lines;
  const scores = Object.entries(asked.scores)
    .sort(([, a], [, b]) => b - a)
    .map(([name, score]) => `${name}=${Number(score.toPrecision(3))}`);
  const answer = `${nameOf(plan.asked)} would play ${asked.move} ${asked.move === move ? 'too' : 'instead'}`;
  return [...lines, scores.length === 0 ? answer : `${answer} (scores: ${scores.join(' ')})`];
}

/** A turn is one line, unless hands or choices are shown: then it is a paragraph. */
function turnLines({ turn, events, cards, piles = [], drawn = [], choices }: TurnEntry, plan: ReplayPlan): string[] {
  const held = cards ? ` [${cards.join(' ')}]` : '';
  const number = String(turn).padStart(5);
  if (choices === undefined) return [`${number}  ${events.join('; ')}${held}`];
  const choicesAt = (place: number): string[] =>
    choices.filter(({ after_events }) => after_events === place).flatMap((choice) => describeChoice(choice, plan));
  const told = events.flatMap((sentence, i) => {
    const gains = drawn
      .filter(({ event }) => event === i)
      .map((gain) => ` (seat ${gain.seat} gets ${gain.cards.join(' ')})`);
    return [...choicesAt(i), sentence + gains.join('') + (i === events.length - 1 ? held : '')];
  });
  const lines = [...piles.map(describePile), ...told, ...choicesAt(events.length)];
  return ['', ...(lines.length > 0 ? lines : [held.trim()]).map((line, i) => `${i === 0 ? number : '     '}  ${line}`)];
}

function ending(table: Table, entry: Extract<ReplayEntry, { type: 'end' }>): string[] {
  const { outcome, reason, turns, winnerSeats, winnerEntrants } = entry.result;
  if (turns === null) {
    return [
      ...(entry.lap_cut_short ? ['(The rest of the lap is left out.)'] : []),
      '',
      `Endless (${reason}). ${entry.explanation}`,
    ];
  }
  const counts = Object.entries(entry.counter).map(([name, count]) => ` and ${plural(count, name.replace(/s$/, ''))}`);
  const length = plural(turns, 'turn') + counts.join('');
  const how = `(${reason})${entry.meaning === null ? '' : `: ${entry.meaning}`}.`;
  const winners = listOf(winnerSeats.map((seat, i) => `${seat} (${labelOf(table, winnerEntrants[i])})`));
  if (outcome === 'win')
    return ['', `${winnerSeats.length > 1 ? `Seats ${winners} win` : `Seat ${winners} wins`} after ${length} ${how}`];
  return ['', outcome === 'draw' ? `A draw after ${length} ${how}` : `Capped after ${length}, with nothing proved.`];
}

export function replayLines(plan: ReplayPlan, entry: ListingEntry): string[] {
  const { table } = plan;
  switch (entry.type) {
    case 'deal':
      return [
        ...describeTable(table).map((line, i) => (i === 0 ? `Game ${plan.index} of ${line}` : line)),
        ...entry.entrants.map((entrant, seat) => `Seat ${seat + 1}: ${labelOf(table, entrant)}`),
        `Deal: ${entry.deal}`,
        ...entry.opening.map((pile) => `Play opens with ${listOf(pile.cards)} face up on ${namePile(pile)}.`),
        '',
        ' turn  what happens [cards held by each seat afterwards]',
      ];
    case 'turn':
      return turnLines(entry, plan);
    case 'gap':
      return [
        `  ...  Turns ${grouped(entry.from_turn)} to ${grouped(entry.to_turn)} are left out; --all-turns shows them.`,
      ];
    case 'trap':
      return [
        '',
        `After ${plural(entry.turn, 'turn')} the game is trapped in this position:`,
        ...showPosition(entry.position),
        ...(entry.loop_turns === null ? [] : ['', `One lap takes ${grouped(BigInt(entry.loop_turns))} turns:`]),
      ];
    case 'end':
      return ending(table, entry);
  }
}
