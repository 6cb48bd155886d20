/** What `experiment --dry-run` shows. */
import { plural, shellCommand } from '../../base/text.js';
import { tableFlags } from '../../play/table.js';
import { type CellDefinition, cellTable, type ExperimentDefinition } from '../../study/experiment/definition.js';
import { command, type Document } from '../document.js';

/** The `snaplab run` that plays one cell alone. */
export function cellCommand(definition: ExperimentDefinition, cell: CellDefinition): string {
  return shellCommand(['snaplab', 'run', ...tableFlags(cellTable(definition, cell)), '--games', String(cell.games)]);
}

export function planDocument(definition: ExperimentDefinition): Document {
  const { title, axes, cells } = definition;
  const games = cells.reduce((sum, cell) => sum + cell.games, 0);
  const lines = cells.map((cell, i) => {
    const { values, precision, not_applied } = cell;
    const facts = [
      ...axes.map(({ name }, axis) => `${name}=${values[axis]}`),
      precision &&
        `until ${precision.measure} is within ${Number(precision.within.toPrecision(3))}${precision.relative ? ' of itself' : ''}`,
      not_applied && `not applied: ${not_applied.join(' ')}`,
    ].filter(Boolean);
    return [
      `cell ${i + 1}${facts.length > 0 ? ': ' : ''}${facts.join(', ')}`,
      command('  ', cellCommand(definition, cell)),
    ];
  });
  const most = cells.some(({ precision }) => precision) ? 'at most ' : '';
  return { body: [[title !== '' && title, `${plural(cells.length, 'cell')}, ${most}${plural(games, 'game')}`], lines] };
}
