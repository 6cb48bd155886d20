import { join } from 'node:path';
import { expect, test } from 'vitest';
import { centreTimes, describeCrowd } from '../../src/fit/crowd.js';
import { fitTimes } from '../../src/fit/fit.js';
import { fitFile } from '../../src/index.ts';
import { Random } from '../../src/random/random.js';
import { scratch } from '../support/cli.ts';

/** Each person has an SD of 86 ms, and a mean about 450. */
function simulate(seed, people, spread, countOf) {
  const random = Random.of(seed);
  return Array.from({ length: people }, (_, person) => {
    const own = 380 + spread * random.normal();
    return Float64Array.from({ length: countOf(person) }, () => own + 50 * random.normal() + 70 * random.exponential());
  });
}

test.each([
  [50, 57, 'ten times', () => 10],
  [8, 57, 'forty times', () => 40],
  [30, 20, 'from 1 to 15 times', (person) => 1 + (person % 15)],
])(
  'for %i people with a spread of %i and %s each, the intervals cover the truth about 95 times in 100',
  (people, spread, _, countOf) => {
    const crowds = Array.from({ length: 1000 }, (_, seed) => describeCrowd(simulate(seed, people, spread, countOf)));
    for (const [name, truth] of [
      ['betweenMs', spread],
      ['meanMs', 450],
      ['withinMs', Math.hypot(50, 70)],
    ]) {
      const covered = crowds.filter(({ [name]: { low, high } }) => low <= truth && truth <= high).length;
      expect(Math.abs(covered - 950), name).toBeLessThan(25);
    }
  },
);

test.each([5, 10])("one person's shape is found from %i times of each", (count) => {
  const [{ estimates }] = fitTimes(centreTimes(simulate(1, 60_000 / count, 57, () => count)), ['ex-gaussian']);
  for (const [i, truth] of [380, 50, 70].entries()) expect(Math.abs(estimates[i].value - truth)).toBeLessThan(5);
});

const rows = simulate(1, 12, 200, () => 20).flatMap((times, person) =>
  Array.from(times, (ms) => [`p${person}`, Math.round(ms + 400)]),
);
const write = (header, lines = rows) => join(scratch({ 'times.csv': [header, ...lines].join('\n') }), 'times.csv');
const models = ['ex-gaussian'];

test('the column of people is found by its name or named, and --pool takes them as one', async () => {
  const found = await fitFile(write('Subject ID,rt'), { models });
  expect(found.crowd).toMatchObject({ people: 12, column: 'Subject ID' });
  expect(found.spec).toMatch(/,spread=\d{3}$/);
  expect((await fitFile(write('who,rt'), { models, person: 'who' })).spec).toBe(found.spec);
  expect(await fitFile(write('subject,rt'), { models, pool: true })).toMatchObject({
    crowd: null,
    spec: expect.not.stringContaining('spread'),
  });
});

test('two times of each person give the spreads, but no model', async () => {
  const { crowd, fits, obstacle } = await fitFile(
    write(
      'subject,rt',
      rows.filter((_, i) => i % 10 === 0),
    ),
  );
  expect([crowd.people, fits, obstacle]).toEqual([12, [], expect.stringMatching(/5 on average, or --pool/)]);
});

test.each([
  ['subject,rt', [...rows, ['', 500]], {}, /names nobody for 1 time/],
  ['subject,rt,player', rows.map((row, i) => [...row, i % 2]), {}, /--person subject or --person player/],
  ['subject,rt', rows.slice(0, 20), { person: 'subject' }, /does not name several people/],
  ['subject,rt', rows, { person: 'subject', pool: true }, /leave out it or --person/],
])('%s is refused where it is not clear who is who (%#)', async (header, lines, options, message) => {
  await expect(fitFile(write(header, lines), options)).rejects.toThrow(message);
});
