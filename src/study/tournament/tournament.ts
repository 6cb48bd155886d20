/** `snaplab tournament`: many strategies, one ranking. */
import { resolve, sep } from 'node:path';
import { InputError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { grouped, quote } from '../../base/text.js';
import type { Entrant } from '../../play/entrant.js';
import { StrategyError } from '../../play/fault.js';
import { optionsOf, type Table } from '../../play/table.js';
import { toCsv } from '../../store/csv.js';
import { formatResult, RESULT_FILE } from '../../store/result-file.js';
import type { Runner } from '../../workers/runner.js';
import { type Checked, type OptionsOf, readOptions, repeatCommand } from '../signatures.js';
import { runStudy } from '../study.js';
import { resolveCandidate, resolveField } from '../table/candidates.js';
import { LINE_UPS_FILE, type Played, playLineUps } from './play.js';
import type { Standings } from './standings.js';

export interface TournamentOptions extends OptionsOf<'tournament'> {}

export interface DroppedRow {
  readonly label: string;
  readonly strategy: string;
  readonly cheats: boolean;
  readonly reason: string;
}

export interface TournamentResult extends Standings, Omit<Played, 'blocks' | 'rows'> {
  /** What all line-ups share. Its entrants are all the candidates, however many seats there are. */
  readonly table: Table;
  readonly dropped: readonly DroppedRow[];
}

/** The candidates are sorted by label, so that the order in which they were named changes nothing. */
async function resolveCandidates(options: Checked<'tournament'>): Promise<Table> {
  const table = await resolveField({ ...options, seats: 'rotate' }, 'rank');
  const specs = options.entrants ?? [];
  if (specs.length < 2) {
    throw new InputError(`a tournament needs two or more players, not ${specs.length}; give a --player for each`);
  }
  if (specs.length > LIMITS.entrants) {
    throw new InputError(
      `a tournament takes at most ${LIMITS.entrants} players, not ${grouped(specs.length)}; rank them in groups, and then the best of each`,
    );
  }
  const entrants: Entrant[] = [];
  for (const spec of specs) {
    const entrant = await resolveCandidate(table, spec, options);
    if (entrants.some(({ label }) => label === entrant.label)) {
      throw new InputError(`two players are called ${quote(entrant.label)}; remove one, or label it, as in other=SPEC`);
    }
    entrants.push(entrant);
  }
  return { ...table, entrants: entrants.sort((a, b) => (a.label < b.label ? -1 : 1)) };
}

/** After a drop the rest start again, so that their design is balanced and their results are as if it never entered. */
async function playDropping(
  runner: Runner,
  candidates: Table,
  games: number,
  { keepGoing, onWarning, folder = '.' }: TournamentOptions,
): Promise<{ played: Played; entrants: readonly Entrant[]; dropped: DroppedRow[] }> {
  const dropped: DroppedRow[] = [];
  let { entrants } = candidates;
  for (;;) {
    try {
      return { played: await playLineUps(runner, { ...candidates, entrants }, games), entrants, dropped };
    } catch (error) {
      if (!(error instanceof StrategyError) || error.entrant === 0) throw error;
      if (entrants.length === 2) {
        if (keepGoing) error.details.push('Without it only one player is left, so there is nothing to rank.');
        throw error;
      }
      if (!keepGoing) {
        error.details.push('To drop it and rank the rest, add --keep-going.');
        throw error;
      }
      const { label, strategy, traits } = error.table.entrants[error.entrant - 1];
      for (const line of [`dropped ${quote(label)}: ${error.message}`, ...error.details]) onWarning?.(line);
      // The reason is stored, and an error about a file names it in full.
      const reason = error.fault.what.replaceAll(resolve(folder) + sep, './');
      dropped.push({ label, strategy, cheats: traits.cheats, reason });
      entrants = entrants.filter((entrant) => entrant.label !== label);
    }
  }
}

export async function tournament(given: TournamentOptions): Promise<TournamentResult> {
  const options = readOptions('tournament', given);
  const table = await resolveCandidates(options);
  const { games } = options;
  const { found } = await runStudy(options, {
    command: repeatCommand('tournament', { ...options, ...optionsOf(table) }),
    // `keepGoing` is left out, so that a tournament which a strategy stopped can be resumed with it.
    definition: { ...table, games },
    async play(runner) {
      const { played, entrants, dropped } = await playDropping(runner, table, games, options);
      const { blocks, rows, ...counts } = played;
      const standings = (await import('./standings.js')).computeStandings(entrants, blocks);
      return { rows, found: { ...counts, ...standings, dropped } };
    },
    files: {
      'ranking.csv': ({ found }) => toCsv(found.ranking),
      'pairs.csv': ({ found }) => toCsv(found.pairs),
      'dropped.csv': ({ found }) => toCsv(found.dropped, ['label', 'strategy', 'cheats', 'reason']),
      [LINE_UPS_FILE]: ({ rows }) => toCsv(rows),
      [RESULT_FILE]: ({ found }) => formatResult(found),
    },
  });
  return { table, ...found };
}
