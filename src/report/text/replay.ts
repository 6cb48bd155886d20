/** A replay for the terminal, entry by entry. */
import { grouped, plural, printable } from '../../base/text.js';
import type { ReplayEntry } from '../../play/replay.js';
import type { Table } from '../../play/table.js';
import type { Json, Position } from '../../rules/game.js';
import type { ListingEntry } from './shorten-replay.js';
import { markedLabel } from './terminal.js';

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
  const { label, traits } = table.entrants[entrant - 1];
  return `entrant ${entrant}, ${printable(markedLabel(label, traits.cheats))}`;
}

function ending(table: Table, entry: Extract<ReplayEntry, { type: 'end' }>): string[] {
  const { outcome, reason, turns, winnerSeat, winnerEntrant } = entry.result;
  if (turns === null) {
    return [
      ...(entry.lap_cut_short ? ['(The rest of the lap is left out.)'] : []),
      '',
      `Endless (${reason}). ${entry.explanation}`,
    ];
  }
  const counts = Object.entries(entry.counter).map(([name, count]) => ` and ${plural(count, name.replace(/s$/, ''))}`);
  const length = plural(turns, 'turn') + counts.join('');
  if (winnerEntrant !== null)
    return ['', `Seat ${winnerSeat} (${labelOf(table, winnerEntrant)}) wins after ${length} (${reason}).`];
  return [
    '',
    outcome === 'draw' ? `A draw after ${length} (${reason}).` : `Capped after ${length}, with nothing proved.`,
  ];
}

export function replayLines(table: Table, entry: ListingEntry): string[] {
  switch (entry.type) {
    case 'deal':
      return [
        ...entry.entrants.map((entrant, seat) => `Seat ${seat + 1}: ${labelOf(table, entrant)}`),
        `Deal: ${entry.deal}`,
        '',
        ' turn  what happens [cards held by each seat afterwards]',
      ];
    case 'turn':
      return [
        `${String(entry.turn).padStart(5)}  ${entry.events.join('; ')}${entry.cards ? ` [${entry.cards.join(' ')}]` : ''}`,
      ];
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
