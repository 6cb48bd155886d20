/** Strategy files for the tests of compare, tournament, tune and search. */
const snap = (name, body) => `export default { name: '${name}', description: 'For a test.', family: 'snap', ${body} };`;

export const STRATEGIES = {
  // The same times as `ex-gaussian`, from other draws.
  'twin.mjs': snap(
    'twin',
    'create: () => ({ react: (view, random) => Math.max(0, 100 * random.exponential() + 400 - 50 * random.normal()) })',
  ),
  'thrower.mjs': snap(
    'thrower',
    `params: { rate: { type: 'number', default: 0.02, help: '' } },
     create: ({ params }) => ({ react(view, random) { if (random.chance(params.rate)) throw new Error('boom'); return 100; } })`,
  ),
  'staller.mjs': snap(
    'staller',
    'create: () => ({ react(view, random) { if (random.chance(0.01)) for (;;); return 100; } })',
  ),
  // Fastest at x = 0.7 and n = 3. `idle` does nothing, and x above `limit` is refused.
  'valley.mjs': snap(
    'valley',
    `params: {
       x: { type: 'number', default: 0.1, min: -5, max: 5, tune: [0, 1], help: '' },
       n: { type: 'integer', default: 8, min: 0, max: 10, help: '' },
       idle: { type: 'number', default: 0, help: '' },
       limit: { type: 'number', default: 9, help: '' },
       mood: { type: 'boolean', default: true, help: '' },
     },
     load({ x, limit }) { if (x > limit) throw new Error('x is too large'); },
     create: ({ params: { x, n } }) => ({
       react: (view, random) => 400 + 300 * Math.abs(x - 0.7) + 30 * Math.abs(n - 3) + 150 * random.float(),
     })`,
  ),
};

/** Short games. */
export const SMALL = ['--game', 'easy-snap', '--rule', 'ranks=4'];
