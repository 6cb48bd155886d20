/** jsPsych times every screen in one column, instructions too. This finds out whether the times read are of one kind. */

import { labelOf } from '../../base/csv/cells.js';
import { plural, quote } from '../../base/text.js';
import { advice, shortList, type TimeChoices } from './choices.js';
import { foldColumn } from './names.js';
import type { Row } from './sheet.js';

/** Columns that tell screens apart, folded: those that experimenters commonly add, then the plugin's name. */
const KIND_COLUMNS = ['task', 'testpart', 'trialpart', 'phase', 'screen', 'trialtype'];
const JSPSYCH_COLUMNS = ['trialindex', 'timeelapsed', 'internalnodeid'];
const PLUGIN = /^instructions$|^survey|-response$/i;
const MAX_KINDS = 100;

interface Kinds {
  readonly column: number;
  readonly name: string;
  readonly counts: Map<string, number>;
}

export class Screens {
  private readonly kinds: Kinds[];
  private readonly hasJsPsychColumns: boolean;

  constructor(columns: readonly string[]) {
    const folded = columns.map(foldColumn);
    this.hasJsPsychColumns = JSPSYCH_COLUMNS.filter((name) => folded.includes(name)).length > 1;
    this.kinds = KIND_COLUMNS.map((name) => folded.indexOf(name))
      .filter((column) => column >= 0)
      .map((column) => ({ column, name: columns[column], counts: new Map() }));
  }

  /** Counts a row that gave a time. */
  add(row: Row): void {
    for (const { column, counts } of this.kinds) {
      const label = labelOf(row.cell(column));
      if (counts.size < MAX_KINDS || counts.has(label)) counts.set(label, (counts.get(label) ?? 0) + 1);
    }
  }

  get isJsPsych(): boolean {
    return (
      this.hasJsPsychColumns || this.kinds.some(({ counts }) => [...counts.keys()].some((kind) => PLUGIN.test(kind)))
    );
  }

  /** If the times come from several kinds of screen, a sentence that says so and how to choose one. */
  mixture(column: string, choices: TimeChoices): string | undefined {
    const mixed = this.isJsPsych ? this.kinds.find(({ counts }) => counts.size > 1) : undefined;
    if (!mixed) return undefined;
    const options = [...mixed.counts]
      .filter(([label]) => label !== '')
      .sort(([, a], [, b]) => b - a)
      .map(([label, count]) => `${advice(choices, 'where', `${mixed.name}=${label}`)} (${plural(count, 'value')})`);
    return `column ${quote(column)} mixes kinds of screen, and jsPsych times instructions too; add ${shortList(options, 'or')}`;
  }
}
