import fc from 'fast-check';
import { RANKS_ONLY, rankedPack } from 'snaplab/rules';
import { describe, expect, test } from 'vitest';
import { hashHoldings, provesNoTransfer } from '../../src/engine/no-transfer.js';
import { Chain } from '../../src/exact/solve/chain.js';
import { forEachOrder } from '../../src/exact/solve/deals.js';
import { racersByChance } from '../../src/exact/solve/racers.js';
import { checkCertificate } from '../../src/exact/verify/check.js';
import { createVariant } from '../../src/games/index.js';
import { Random } from '../../src/random/random.js';
import { readPosition } from '../../src/rules/state/position.js';
import { RandomResponder } from '../../src/rules/state/random-responder.js';
import { BUILT_IN_RULES, copyOf, openTable } from '../rules/variants.js';

const rankAt = (pile, depth) => pile.fromTop(depth)?.rank;
const CONDITIONS = {
  always: () => true,
  empty: (_, pile) => pile.isEmpty,
  'two cards': (_, pile) => pile.size === 2,
  'as many as the next': ({ mover }, pile) => pile.size === mover.left.up.size + 1,
  ace: (_, pile) => rankAt(pile, 0) === 1,
  'ace below': (_, pile) => rankAt(pile, 1) === 1,
  'ace at the bottom': (_, pile) => rankAt(pile, pile.size - 1) === 1,
  pair: (_, pile) => pile.size > 1 && rankAt(pile, 0) === rankAt(pile, 1),
  match: ({ mover }, pile) => !pile.isEmpty && pile.top === mover.left.up.top,
  'three somewhere': (_, pile) => pile.cards().some(({ rank }) => rank === 3),
  phase: ({ phase }) => phase === 2,
};
const KEEPING = {
  flip: (_, from, to) => from.isEmpty || from.moveTop(to),
  tuck: (_, from, to) => from.isEmpty || from.moveTop(to, 'bottom'),
  draw: (_, from, to) => to.draw(from, 2),
  gather: (_, from, to) => to.gather(from),
  mix: (_, from, to) => to.gather(from, true),
  shuffle: (_, from) => from.shuffle(),
  count: (table) => (table.phase = (table.phase + 1) % 3),
};
const BREAKING = {
  pay: ({ mover }, from) => from.isEmpty || from.moveTop(mover.left.down),
  discard: ({ pool }, from) => pool.gather(from),
  race: (table, from) => from.isEmpty || table.race(from.top).winner?.down.gather(table.mover.up),
  win: (table) => table.end('last', table.mover) ?? 'ended',
};

const instruction = (acts, conditions) =>
  fc.record({
    act: fc.constantFrom(...Object.keys(acts)),
    when: fc.array(fc.tuple(fc.constantFrom(...conditions), fc.boolean()), {
      minLength: 1,
      maxLength: acts === BREAKING ? 2 : 1,
    }),
    isUp: fc.boolean(),
  });
const programs = fc
  .tuple(
    fc.array(instruction(KEEPING, ['always', 'always', 'always', ...Object.keys(CONDITIONS)]), {
      minLength: 1,
      maxLength: 4,
    }),
    instruction(BREAKING, Object.keys(CONDITIONS)),
    fc.nat(4),
  )
  .map(([keeping, breaking, at]) => keeping.toSpliced(at, 0, breaking));

function createRules(program, afterTurn = (_table) => {}) {
  const { turnMs, tieMs } = BUILT_IN_RULES.snap.options;
  return {
    family: 'snap',
    players: { min: 2, max: 2, default: 2 },
    options: { turnMs, tieMs },
    cards: RANKS_ONLY,
    pack: () => rankedPack(3, 2).slice(1),
    each: { down: 'face-down', up: 'face-up' },
    shared: { pool: 'face-up', phase: 'number' },
    deal: { to: 'down' },
    endings: { last: 'win' },
    turn(table) {
      const { down, up } = table.mover;
      for (const { act, when, isUp } of program) {
        if (!when.every(([name, readsUp]) => CONDITIONS[name](table, readsUp ? up : down))) continue;
        if ({ ...KEEPING, ...BREAKING }[act](table, isUp ? up : down, isUp ? down : up) === 'ended') return;
      }
      afterTurn(table);
      table.mover = table.mover.left;
    },
  };
}

/** Where each state of the whole chain can get to: whether the game can end, or a card change hands. */
function findEscapes(chain, state) {
  const holdings = Array.from({ length: chain.states.size }, (_, at) => chain.states.load(at) && hashHoldings(state));
  const escapes = holdings.map(() => false);
  for (let isGrowing = true; isGrowing; ) {
    isGrowing = false;
    for (let at = escapes.length - 1; at >= 0; at--) {
      const targets = chain.target.subarray(chain.firstEdge[at], chain.firstEdge[at + 1]);
      if (escapes[at] || !targets.some((to) => to < 0 || escapes[to] || holdings[to] !== holdings[at])) continue;
      escapes[at] = isGrowing = true;
    }
  }
  return escapes;
}

test('in generated rules, the proof holds only where the whole chain shows no way out', () => {
  const counts = { proved: 0, provedBesideEscapes: 0 };
  const property = fc.property(programs, fc.boolean(), (program, anyCalls) => {
    const state = createVariant('generated', createRules(program)).createState(2, { turnMs: 1000, tieMs: 0 });
    const racers = racersByChance([Number(anyCalls), 0], 0);
    const chain = new Chain({ state, theory: { proofs: [] }, racers, deal: null }, true);
    while (!chain.complete) chain.expandNext();
    const escapes = findEscapes(chain, state);
    for (let at = 0; at < escapes.length; at += Math.ceil(escapes.length / 40)) {
      const position = chain.states.readPosition(at);
      if (!provesNoTransfer(state, racers.seats)) continue;
      if (escapes[at]) throw new Error(`a false proof in ${JSON.stringify(position)}`);
      counts.proved++;
      counts.provedBesideEscapes += Number(escapes.includes(true));
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RANDOM_RULES ?? 200) });
  expect(counts.proved).toBeGreaterThan(1000);
  expect(counts.provedBesideEscapes).toBeGreaterThan(200);
});

test('whatever real piles show in a turn, some trial turn shows too', () => {
  let compared = 0;
  const acts = fc.array(instruction(KEEPING, ['always']), { minLength: 1, maxLength: 4 });
  const property = fc.property(acts, fc.nat(4), fc.boolean(), (program, split, readsUpFirst) => {
    let [before, shown] = ['', new Set()];
    const read = ({ mover: { seat, down, up } }) =>
      seat +
      (readsUpFirst ? [up, down] : [down, up]).map((pile) => [0, 1, 2].map((depth) => rankAt(pile, depth))).join('/');
    const rules = createRules(program, (table) => shown.add(`${before} ${read(table)}`));
    const turn = (table) => {
      before = read(table);
      rules.turn(table);
    };
    const state = createVariant('generated', { ...rules, turn }).createState(2, { turnMs: 1000, tieMs: 0 });
    state.responder = new RandomResponder(Random.of(1));
    const lay = (cards) =>
      readPosition(state, {
        down: [cards.slice(split), ['2']],
        up: [cards.slice(0, split), []],
        pool: [],
        phase: 0,
        to_move: 1,
      });
    forEachOrder([...'A233'], false, (cards) => [lay(cards), state.playTurn()]);
    const real = shown;
    shown = new Set();
    lay([...'A233']);
    expect(provesNoTransfer(state, racersByChance([0, 0], 0).seats)).toBe(true);
    expect([...real].filter((sight) => !shown.has(sight))).toEqual([]);
    compared += real.size;
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
  expect(compared).toBeGreaterThan(1000);
});

const LONG_HANDS = 'A A A 2 2 2 3 3 3 4/5 5 5 6 6 6 7 7 7 8 8';
const racers = (params = {}) => Array(2).fill(['ex-gaussian', params]);

describe.each(['snap', 'speed-snap'])('a copy of %s with shuffles', (name) => {
  const game = copyOf(name);
  const open = (table, maxTurns = 1e6) =>
    openTable(
      game,
      { seats: racers(), deal: LONG_HANDS, ...table, rules: { overturn: 'shuffled', ...table.rules } },
      { maxTurns },
    );

  test.each([
    ['no rank is shared', {}],
    ['piles are turned over at once', { rules: { overturnWhen: 'at-once' } }],
    ['wrong calls are free', { rules: { penalty: 0 }, seats: racers({ falseCall: 0.1 }) }],
    ['nobody calls', { deal: 'A 2 3 4 5 6 7 8/A 2 3 4 5 6 7 8', seats: Array(2).fill(['fixed', { ms: 9999 }]) }],
  ])('is proved endless long before the cap when %s, with a true certificate', async (_, given) => {
    const table = await open(given);
    expect(table.play(0)).toEqual({ outcome: 'endless', reason: 'no-transfer' });
    expect(table.engine.turns).toBeLessThan(2000);
    checkCertificate(table.certify(0, 'no-transfer'), game);
  });

  test.each([
    ['one rank is shared', { deal: `${LONG_HANDS} 4` }],
    ['somebody may yet call wrongly', { seats: racers({ falseCall: 1e-9 }) }],
  ])('is capped when %s', async (_, given) => {
    expect((await open(given, 3)).play(0).outcome).toBe('capped');
  });

  test('has a certificate that is false without its assumptions, or for another deal', async () => {
    const certificate = (await open({}, 2)).certify(0, 'no-transfer');
    checkCertificate(certificate, game);
    const assumptions = certificate.assumptions.map((seat) => ({ ...seat, never_calls_wrongly: false }));
    const shared = (await open({ deal: `${LONG_HANDS} 4` }, 2)).certify(0, 'no-transfer');
    for (const forged of [{ ...certificate, assumptions }, shared]) {
      expect(() => checkCertificate(forged, game)).toThrow(/no-transfer cannot be proved/);
    }
  });

  test('proves the games that the built-in proves, and no others', { tags: ['slow'] }, async () => {
    const counts = { endless: 0, missed: 0 };
    const options = [
      { overturn: 'shuffled' },
      { overturn: 'shuffled', overturnWhen: 'at-once', pickup: 'shuffled' },
      { overturn: 'shuffled', ties: 'random', poolWin: 'pool-and-pile' },
      { overturnWhen: 'at-once', pickup: 'shuffled' },
      {},
    ];
    for (const players of [2, 3, 4]) {
      for (const rules of options) {
        const recipe = { seats: Array(players).fill(['ex-gaussian']), rules: { ...rules, decks: 1 } };
        const [builtIn, copy] = await Promise.all([name, game].map((one) => openTable(one, recipe)));
        for (let index = 0; index < 300; index++) {
          const [was, is] = [builtIn.play(index), copy.play(index)];
          if (was.outcome !== 'endless') expect(is).toEqual(was);
          counts.endless += Number(was.outcome === 'endless');
          counts.missed += Number(was.outcome !== is.outcome);
        }
      }
    }
    expect(counts.endless).toBeGreaterThan(200);
    expect(counts.missed).toBeLessThanOrEqual(counts.endless / 100);
  });
});

test('a counter that only grows is not taken for a trap', async () => {
  const snap = BUILT_IN_RULES.snap;
  const turn = (table) => (++table.clock === 5000 ? table.end('nobody-left') : snap.turn(table));
  const game = createVariant('timed', { ...snap, shared: { ...snap.shared, clock: 'number' }, turn });
  const table = await openTable(game, { seats: racers(), deal: LONG_HANDS, rules: { overturn: 'shuffled' } });
  expect(table.play(0)).toMatchObject({ outcome: 'draw', turns: 5000 });
});
