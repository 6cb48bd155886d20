import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Certificate } from '../../src/engine/certificate.js';
import type { Json, Step } from '../../src/engine/game.js';
import { verifyCertificate } from '../../src/exact/verify/verify.js';
import { GAMES } from '../../src/games/index.js';
import type { TableInput } from '../../src/study/table/resolve-table.js';
import { recipesFor } from '../games/tables.js';
import { certificateOf, certificatesOf, PURE_CHOOSER } from './certificates.js';

const TABLES = Number(process.env.LOCKSTEP_TABLES ?? 100);
const CASELLA = '---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA';
const small = { ranks: 4, copies: 2 };
const SHUFFLED_AT_ONCE = { overturn: 'shuffled', overturnWhen: 'at-once' };

const SAMPLES: [reason: string, table: TableInput & { game: string }][] = [
  ['no-match', { game: 'snap', rules: { ...small, overturn: 'shuffled', pickup: 'shuffled' } }],
  ['no-match', { game: 'speed-snap', players: 3, rules: small }],
  ['dead-loop', { game: 'snap', players: 3, rules: { ...small, overturnWhen: 'at-once' } }],
  ['dead-loop', { game: 'snap', rules: { ...small, ties: 'random', tieMs: 100 } }],
  ['dead-loop', { game: 'speed-snap', rules: small }],
  ['never-together', { game: 'snap', deal: 'A/A/2 3', rules: SHUFFLED_AT_ONCE }],
  ['no-caller', { game: 'snap', rules: small, entrants: ['ex-gaussian:miss=1'] }],
  ['no-caller', { game: 'speed-snap', rules: { ...small, overturn: 'shuffled' }, entrants: ['fixed:ms=2000'] }],
  ['cycle', { game: 'snap', rules: { ranks: 2, copies: 3 }, entrants: ['fixed:ownCard=200'] }],
  ['cycle', { game: 'easy-snap', deal: 'A A 2 2/A A 2 2', entrants: ['fixed:ownCard=200'] }],
  [
    'cycle',
    {
      game: 'exploding-snap',
      deal: '1S 2S 9G/3W 8C/6S 7G',
      entrants: [`${PURE_CHOOSER}:last=true`],
      rules: { mustPlay: false },
    },
  ],
  ['cycle', { game: 'beggar-my-neighbour', deal: CASELLA }],
];

type Forgery = [what: string, changes: Record<string, unknown>, claim?: string];

/** A JSON value with one thing in it changed, in each way that it can be. */
function* altered(value: Json): Generator<Json> {
  if (value === null) yield 1;
  else if (typeof value === 'number') yield* [value + 1, null];
  else if (typeof value === 'string') yield `${value}J`;
  else if (Array.isArray(value)) {
    yield [...value, 'A'];
    for (const [i, item] of value.entries()) {
      yield value.toSpliced(i, 1);
      for (const other of altered(item)) yield value.with(i, other);
    }
  } else {
    yield { ...(value as object), extra: 1 };
    for (const [key, item] of Object.entries(value)) {
      yield Object.fromEntries(Object.entries(value).filter(([other]) => other !== key));
      for (const other of altered(item)) yield { ...(value as object), [key]: other };
    }
  }
}

function* falseSteps(step: Step): Generator<Step[]> {
  yield* [[], [step, step], [{ ...step, turn: step.turn + 1 }], [{ ...step, turn: step.turn - 1 }]];
  if ('race' in step) {
    const { race, winner } = step;
    yield* [
      [{ ...step, winner: winner === null ? 1 : null }],
      [{ ...step, winner: race.length + 1 }],
      [{ ...step, race: [...race, null] }],
    ];
    if (winner !== null) yield* [null, -1].map((time) => [{ ...step, race: race.with(winner - 1, time) }]);
  }
  if ('shuffle' in step)
    yield* [[{ ...step, shuffle: step.shuffle.with(0, 'K') }], [{ ...step, shuffle: step.shuffle.slice(1) }]];
  if ('move' in step) yield [{ ...step, move: 'AceC' }];
}

function* falseDeals({ game, deal }: Certificate): Generator<string> {
  const [card, other] =
    game === 'beggar-my-neighbour'
      ? [/[^/]/g, (old) => (old === 'K' ? 'Q' : 'K')]
      : [/\w+/g, () => (game === 'exploding-snap' ? '13C' : 'K')];
  for (const { 0: old, index } of deal.matchAll(card))
    yield deal.slice(0, index) + other(old) + deal.slice(index + old.length);
  yield* ['', `${deal}/A`, deal.replace('/', '/?')];
}

function* falseAssumptions({ assumptions, reason, position, way_in, lap, game }: Certificate) {
  yield* [assumptions.slice(1), assumptions.toReversed()];
  for (const [i, seat] of assumptions.entries()) {
    const isIn = 'down' in position && [position.down?.[i], position.up?.[i] ?? []].flat().length > 0;
    if (isIn) yield assumptions.with(i, { ...seat, never_calls_wrongly: false });
    if (isIn && reason === 'no-caller') yield assumptions.with(i, { ...seat, never_calls: false });
    if ((isIn || (game === 'exploding-snap' && i === 0)) && reason === 'cycle')
      yield assumptions.with(i, { ...seat, pure: false });
    const calls = [...way_in, ...lap].some((step) => 'race' in step && step.race[i] !== null);
    if (calls) yield assumptions.with(i, { ...seat, never_calls: true });
  }
}

/** The certificate with one claim made false, for every claim that it makes. */
function* forgeries(certificate: Certificate): Generator<Forgery> {
  const { rules, players, position, deal_source } = certificate;
  const each = (field: string, values: Iterable<unknown>, claim?: string) =>
    [...values].map((value): Forgery => [field, { [field]: value }, claim]);
  const reasons = ['no-match', 'dead-loop', 'cycle', 'never-together', 'no-caller', 'luck'];
  yield* each(
    'reason',
    reasons.filter((reason) => reason !== certificate.reason),
  );
  yield* each(
    'game',
    GAMES.map(({ name }) => name).filter((name) => name !== certificate.game),
  );
  yield* each('players', [players - 1, players + 1, 1e15]);
  yield* each('position', altered(position), 'position');
  yield* each('deal', falseDeals(certificate));
  yield* each('assumptions', falseAssumptions(certificate));
  yield* each('rules', [{ ...rules, luck: 1 }], 'rules');
  for (const key of Object.keys(rules)) {
    const { [key]: value, ...others } = rules;
    yield* each('rules', [others, { ...rules, [key]: -1 }, { ...rules, [key]: `${value} ` }], 'rules');
    const isPack = ['ranks', 'copies', 'decks'].includes(key) && deal_source === 'shuffled';
    if (isPack) yield* each('rules', [{ ...rules, [key]: Number(value) + 1 }], 'deal');
  }
  if ('decks' in rules) yield* each('rules', [{ ...rules, decks: 'auto' }], 'rules');
  if (deal_source === 'given' && certificate.deal !== CASELLA) yield* each('deal_source', ['shuffled'], 'deal');
  for (const field of ['turns_in', 'loop_turns', 'tricks_in', 'loop_tricks']) {
    const count = certificate[field];
    const lies = typeof count === 'number' ? [count - 1, count + 1, 2 * count + 2, 1e9, 1e15] : [0, 2];
    if (field === 'loop_turns' && count !== null) lies.push(2 * count, null as never, `${count}0` as never);
    yield* each(field, lies);
  }
  for (const field of ['way_in', 'lap'] as const) {
    const steps = certificate[field];
    for (const [i, step] of steps.entries()) {
      yield* each(
        field,
        [...falseSteps(step)].map((others) => steps.toSpliced(i, 1, ...others)),
      );
    }
    yield* each(field, [[...steps, { turn: 1e6, move: 'draw' }]], field);
  }
}

describe.each(SAMPLES)('%s at %j', (reason, table) => {
  test('is accepted, and rejected once any one claim is false', { tags: ['slow'] }, async () => {
    const certificate = await certificateOf(reason, table, table.deal ? 1 : 60);
    expect(await verifyCertificate(certificate)).toBeNull();
    let tried = 0;
    for (const [what, changes, claim] of forgeries(certificate)) {
      const fault = await verifyCertificate({ ...certificate, ...changes });
      expect(fault, `${what}: ${JSON.stringify(changes)}`).toMatchObject(
        claim ? { claim } : { why: expect.any(String) },
      );
      tried++;
    }
    expect(tried).toBeGreaterThan(80);
  });
});

describe.each(GAMES)('$name', (game) => {
  test('every certificate that a run writes is accepted, whatever the rules and players', {
    tags: ['slow'],
  }, async () => {
    const property = fc.asyncProperty(recipesFor(game), fc.nat(1e6), async ({ rules, deal, seats }, seed) => {
      const entrants = seats.map(([name, params]) => {
        const values = Object.entries(params).map(([key, value]) => `${key}=${value}`);
        return [name === 'pure-chooser' ? PURE_CHOOSER : name, values.join(',')].filter(Boolean).join(':');
      });
      const table = { game: game.name, rules, deal: deal ?? undefined, entrants, seed, maxTurns: 300 } as TableInput;
      for (const certificate of await certificatesOf(table, 4)) {
        expect(await verifyCertificate(certificate), JSON.stringify(certificate).slice(0, 1500)).toBeNull();
      }
    });
    await fc.assert(property, { seed: 2, numRuns: TABLES });
  });
});

describe('certificates written by hand', () => {
  const seat = (number: number) => ({
    seat: number,
    strategy: 'person',
    pure: true,
    never_calls: false,
    never_calls_wrongly: true,
  });
  const piles = (text: string) => text.split('/').map((pile) => pile.split(' ').filter(Boolean));
  const at = (down: string, up: string) => ({ down: piles(down), up: piles(up), pool: [], to_move: null });
  const rules = {
    ...{ ranks: 13, copies: 4, decks: 1, turnMs: 1500, tieMs: 20, penalty: 1, ties: 'pool', poolWin: 'pool' },
    ...{ overturn: 'in-order', overturnWhen: 'next-turn', pickup: 'in-order' },
  };
  const outOfStep = {
    ...{ format: 'snaplab-certificate', format_version: 1, game: 'speed-snap', index: 0, players: 2, rules },
    ...{ deal_source: 'given', deal: 'A 2/2 A', assumptions: [seat(1), seat(2)], reason: 'dead-loop' },
    ...{ turns_in: 1, way_in: [], position: at('2/A', 'A/2'), loop_turns: 2, lap: [] },
  };

  test.each([
    ['is true', {}, null],
    ['is not yet on its loop', { turns_in: 0, position: at('A 2/2 A', '/') }, 'position'],
    ['is late on its loop', { turns_in: 2, position: at('/', 'A 2/2 A') }, 'turns_in'],
    ['is a whole number of laps late', { turns_in: 999_999_999 }, 'turns_in'],
    ['calls a dead loop a cycle', { reason: 'cycle' }, 'reason'],
    ['calls no-match a dead loop', { deal: 'A 2/3 4', position: at('2/4', 'A/3') }, 'reason'],
    ['overlooks a later match', { deal: 'A 2/3 2', position: at('2/2', 'A/3') }, 'reason'],
    ['overlooks a shuffle', { rules: { ...rules, overturn: 'shuffled' } }, 'reason'],
    [
      'needs no word on wrong calls when they are free',
      { rules: { ...rules, penalty: 0 }, assumptions: [1, 2].map((i) => ({ ...seat(i), never_calls_wrongly: false })) },
      null,
    ],
  ])('one that %s', async (_what, changes, claim) => {
    expect((await verifyCertificate({ ...outOfStep, ...changes }))?.claim ?? null).toBe(claim);
  });

  test('a wrong call after a billion idle turns is reached by arithmetic', async () => {
    const turn = 999_999_999;
    const late = {
      deal: 'A 2/3 4',
      reason: 'no-match',
      turns_in: turn,
      way_in: [{ turn, wrong: 1 }],
      loop_turns: null,
    };
    expect(await verifyCertificate({ ...outOfStep, ...late, position: at('/4 2', 'A/3') })).toBeNull();
    expect(await verifyCertificate({ ...outOfStep, ...late, position: at('/4 A', '2/3') })).toMatchObject({
      claim: 'position',
    });
  });

  test('a lap too long for a double is checked to its last digit', async () => {
    const sizes = [16, 27, 25, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43];
    // Seats 1 and 2 share a rank, which their common size keeps out of step.
    const deal = [
      'A 2',
      '2 A',
      ...sizes.map((size, i) =>
        Array(size)
          .fill(20 + i)
          .join(' '),
      ),
    ].join('/');
    const certificate = await certificateOf('dead-loop', { game: 'speed-snap', deal, rules: { ranks: 40 } }, 1);
    expect(certificate.loop_turns).toBe('4709794079401210800');
    expect(await verifyCertificate(certificate)).toBeNull();
    expect(await verifyCertificate({ ...certificate, loop_turns: '4709794079401210801' })).toMatchObject({
      claim: 'loop_turns',
    });
    expect(await verifyCertificate({ ...certificate, turns_in: 1e9 })).not.toBeNull();
    const assumptions = certificate.assumptions.map((one) => ({ ...one, pure: true, never_calls_wrongly: false }));
    const asCycle = { ...certificate, assumptions, reason: 'cycle', loop_turns: 1e9 };
    expect(await verifyCertificate(asCycle)).toMatchObject({ claim: 'assumptions' });
  });

  test('silent pure players are a cycle, or no-caller when its lap is longer than the cap', async () => {
    const table = { deal: 'A 2 3/A 4 5 6 7', entrants: ['fixed:ms=2000'] };
    const cycle = await certificateOf('cycle', { ...table, maxTurns: 30 }, 1);
    const fallback = await certificateOf('no-caller', { ...table, maxTurns: 29 }, 1);
    expect([await verifyCertificate(cycle), await verifyCertificate(fallback)]).toEqual([null, null]);
    const { position, way_in, lap } = cycle;
    const lapped = { ...fallback, position, turns_in: cycle.turns_in + 30, way_in: [...way_in, ...lap] };
    expect(await verifyCertificate(lapped)).toMatchObject({ claim: 'reason' });
  });

  test('a loop with a shuffle in it is no cycle', async () => {
    const cycle = await certificateOf('cycle', { deal: 'A A/A A', entrants: ['fixed:ownCard=200'] }, 1);
    const lap = cycle.lap.flatMap((step) => [step, { turn: step.turn, shuffle: ['A', 'A'] }]);
    const fault = await verifyCertificate({ ...cycle, rules: { ...cycle.rules, pickup: 'shuffled' }, lap });
    expect(fault).toEqual({ claim: 'lap', why: 'chance is drawn in turn 2' });
  });

  test('the published endless deal of Beggar-my-neighbour', async () => {
    const certificate = await certificateOf('cycle', { game: 'beggar-my-neighbour', deal: CASELLA }, 1);
    expect(certificate).toMatchObject({ turns_in: 34, tricks_in: 4, loop_turns: 440, loop_tricks: 62 });
    expect(await verifyCertificate({ ...certificate, deal_source: 'shuffled' })).toBeNull();
  });
});
