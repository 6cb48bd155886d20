import { defineStrategy, readReactionTimes } from 'snaplab/strategy';
import { alwaysMisses, Caller, EFFECTS } from './lib/effects.js';

const unlessAuto = (choice: string): string | undefined => (choice === 'auto' ? undefined : choice);

export default defineStrategy({
  name: 'empirical',
  description: 'Calls after a time drawn at random from a file of measured times.',
  family: 'snap',
  params: {
    file: { type: 'file', help: 'measured times, in any format that snaplab fit reads' },
    column: { type: 'text', default: '', help: 'the column of times, by name or number; join several with &' },
    unit: { type: 'choice', values: ['auto', 'ms', 's'], default: 'auto', help: 'the unit of that column' },
    where: { type: 'text', default: '', help: 'the rows to use, as KEY=VALUE or KEY!=VALUE; join tests with &' },
    blanks: {
      type: 'choice',
      values: ['auto', 'miss', 'skip'],
      default: 'auto',
      help: 'what a trial without a time is',
    },
    lists: {
      type: 'choice',
      values: ['auto', 'first', 'all'],
      default: 'auto',
      help: "which times of a cell's list count",
    },
    pool: { type: 'boolean', default: false, help: 'take groups of rows together, however unlike they are' },
    ...EFFECTS,
  },
  neverCalls: alwaysMisses,
  load: ({ file, column, unit, where, blanks, lists, pool }, context) =>
    readReactionTimes(
      file,
      {
        column: column || undefined,
        unit: unlessAuto(unit),
        // Only an & that starts another test divides, so a value such as "Q&A" stays whole.
        where: where === '' ? [] : where.split(/&(?=[^&]+=)/),
        blanks: unlessAuto(blanks),
        lists: unlessAuto(lists),
        pool,
      },
      context,
    ),
  create: ({ params, data: times }) => new Caller({ sample: (random) => times[random.below(times.length)] }, params),
});
