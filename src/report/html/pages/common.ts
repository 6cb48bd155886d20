/** What the pages of all kinds of folder say in the same way. */

import { grouped, listOf, plural } from '../../../base/text.js';
import { changedRules, type Table } from '../../../play/table.js';
import { summariseGame } from '../../../plugins/load-game.js';
import { formatParams } from '../../../plugins/spec.js';
import { markedLabel } from '../../text/terminal.js';
import { describeTurnLength } from '../../wording.js';
import { distinct, type Heading, type Quantity } from '../charts/chart.js';
import type { Figure, Section } from '../page.js';

type Entrant = Table['entrants'][number];

export function countFigure(count: number): Figure {
  return [grouped(count), ''];
}

export function nameOf({ label, traits }: Entrant): string {
  return markedLabel(label, traits.cheats);
}

export function formatTitle(table: Table): string {
  return `${summariseGame(table).title}, ${table.players} players`;
}

export function formatRules(table: Table): string {
  const rules = changedRules(table).map(([key, value]) => `${key}=${value}`);
  return (rules.join(', ') || 'default rules') + (table.handicap ? `, handicap ${table.handicap.join('/')}` : '');
}

/** Says what a saved plot is of, once it has left the page. */
export function formatCaption(table: Table, games: number): string {
  const deal = table.deal === null ? '' : ', one fixed deal';
  const cheats = table.entrants.some(({ traits }) => traits.cheats) ? ' A player cheats.' : '';
  return `${formatTitle(table)}, ${formatRules(table)}${deal}; ${plural(games, 'game')}, with 95% intervals.${cheats}`;
}

/** How long a turn takes at this table, if the game says. */
export function getTurnMs(table: Table): number | undefined {
  return summariseGame(table).turnMs?.(table.rules);
}

export function minutesHeading(caption: string, turnMs: readonly number[]): Heading {
  return {
    name: 'still-going-minutes',
    title: 'Games still going after so many minutes',
    subtitle: `${caption} ${describeTurnLength(turnMs)}`,
  };
}

export function cheatWarnings(entrants: readonly Entrant[]): string[] {
  const cheats = distinct(entrants.filter(({ traits }) => traits.cheats).map(({ label }) => label));
  if (cheats.length === 0) return [];
  return [`Cheating: ${listOf(cheats)} can see hidden cards. These results are a yardstick, not fair play.`];
}

/** Win rates, held against what each of `players` would get if all were alike and a share `won` of games had a winner. */
export function winRate(players: number, won = 1): Quantity {
  return {
    column: 'win_rate',
    label: 'share of all games won',
    unit: '%',
    reference: { value: won / players, label: 'even share' },
  };
}

/** Every rule and parameter, defaults included, so that the page can be read without the manual of its day. */
export function settingsSection(rules: Table['rules'], entrants: readonly Entrant[]): Section {
  const listed = (values: Table['rules']): string =>
    Object.entries(values)
      .map((entry) => formatParams([entry]))
      .join(', ');
  const players = new Map(
    entrants.map((entrant) => {
      const row = [nameOf(entrant), [entrant.strategy, listed(entrant.params)].filter(Boolean).join(': ')];
      return [row.join('\n'), row];
    }),
  );
  const rows = [['rules', listed(rules) || 'no options'], ...players.values()];
  return { title: 'Settings', table: { head: ['of', 'values'], rows } };
}
