import fc from 'fast-check';
import { Beliefs, CARD_NAMES, canFollow, cardName, Random, World } from 'snaplab/strategy';
import { describe, expect, test } from 'vitest';
import { explodingSnap } from '../../src/games/exploding-snap/index.js';
import { canMatch, couldHold, describeHands, EveryWorld, History } from './history.js';
import { anyTables, dawdler, dawdlers, fullTables, handsIn, rulesWith, seat, smallTables, sorted } from './table.js';

const HINTS = { passedOver: 0.5, passedWin: 0 };
const card = (name) => CARD_NAMES.indexOf(name);

/** Plays one game, calling `onEvent` and `onChoice` for the first player, who keeps beliefs and may peek. */
function track(
  table,
  { options = HINTS, onEvent = () => {}, onChoice = () => {}, index = table.seed % table.players },
) {
  const now = { beliefs: new Beliefs(options), world: new World(table) };
  const player = {
    reset(view) {
      now.beliefs.reset(view);
      Object.assign(now, { view, history: new History(view) });
      onEvent(now);
    },
    observe(event, view) {
      now.beliefs.observe(event);
      now.history.add(event, view);
      onEvent(now, event);
    },
    choose(view, random) {
      onChoice(now, random);
      return dawdler.choose(view, random);
    },
  };
  seat([player, ...dawdlers(table.players - 1)], { ...table, cheats: true }).play(index);
}

const allows = (beliefs, seat, hand) => canMatch(hand, beliefs.candidates(seat), (cards, one) => cards.includes(one));

describe('under all rules', { tags: ['slow'] }, () => {
  test('the tracker never rules out the true hand', () => {
    const seen = new Set();
    const onEvent = ({ beliefs, view }, event) => {
      seen.add(event?.drawnBefore ? 'split refill' : event?.drawn ? 'drawn play' : event?.type);
      // The seat that has just acted, and one more in turn.
      for (const other of new Set([event?.seat ?? 1, ((view.turn * 7) % view.players) + 1])) {
        const hand = view.peek(other);
        const follows = hand.some((one) => canFollow(one, view.top, view.rules.faceMatch));
        const chance = beliefs.chanceToFollow(other, view.top);
        const sound = allows(beliefs, other, hand) && hand.every((one) => beliefs.mayHold(other, one));
        if (!sound || !(chance >= 0 && chance <= 1) || (follows && chance === 0)) expect.fail(`seat ${other}`);
      }
    };
    fc.assert(
      fc.property(anyTables, (table) => track(table, { onEvent })),
      { seed: 1, numRuns: 400 },
    );
    expect([...seen]).toEqual(expect.arrayContaining(['draw', 'refill', 'reshuffle', 'split refill', 'drawn play']));
  });

  test('with a small pack, the worlds sampled are exactly those that fit the history', () => {
    let covered = 0;
    const check = (table) => {
      let every = null;
      const onChoice = ({ beliefs, world, history, view }, random) => {
        // A game that the kernel cannot decide is dealt again, on the engine.
        if (every?.of !== history) every = Object.assign(new EveryWorld(history), { of: history });
        const fitting = every.now();
        expect(fitting.has(describeHands(history.start.sizes.map((_, i) => view.peek(i + 1))))).toBe(true);
        const sampled = new Set();
        const wanted = fitting.size <= 12 ? fitting.size : 0;
        for (let i = 0; i < 20 || (sampled.size < wanted && i < 20_000); i++) {
          sampled.add(describeHands(handsIn(world.sample(beliefs, random))));
        }
        expect([...sampled].filter((key) => !fitting.has(key))).toEqual([]);
        expect(sampled.size).toBeGreaterThanOrEqual(wanted);
        if (wanted > 1) covered++;
      };
      track(table, { options: {}, onChoice });
    };
    fc.assert(fc.property(smallTables, check), { seed: 2, numRuns: 800 });
    expect(covered).toBeGreaterThan(500);
  });

  test('with the full pack, every sampled world fits the history', () => {
    let afterReshuffle = 0;
    const onChoice = ({ beliefs, world, history, view }, random) => {
      const hands = handsIn(world.sample(beliefs, random));
      const steps = history.steps();
      const pile = Array.from({ length: view.pileSize }, (_, i) => view.pileCard(i));
      expect(sorted([...hands.flat(), ...world.stock(), ...pile])).toEqual(view.pack);
      expect(sorted([...view.hand(), ...beliefs.unseen(), ...pile])).toEqual(view.pack);
      expect([hands[view.seat - 1], world.moves(), world.view().leader]).toEqual([
        view.hand(),
        view.moves(),
        view.leader,
      ]);
      expect(hands.filter((hand, i) => !couldHold(history, steps, i + 1, hand))).toEqual([]);
      if (steps.some(({ is }) => is === 'restock')) afterReshuffle++;
    };
    fc.assert(
      fc.property(fullTables, (table) => track(table, { onChoice })),
      { seed: 3, numRuns: 150 },
    );
    expect(afterReshuffle).toBeGreaterThan(25);
  });
});

/** Calls `look` after the last event of a turn. Seat 1 keeps the beliefs. */
function afterTurn(turn, deal, options, look) {
  const table = { players: 2, rules: rulesWith(), deal: explodingSnap.parseDeal(deal, {}), maxTurns: turn, seed: 0 };
  let looks = 0;
  const onEvent = ({ beliefs }, event) => {
    if (event?.turn !== turn) return;
    looks++;
    look(beliefs);
  };
  track(table, { options, onEvent });
  expect(looks).toBe(1);
}

describe('reading a hand', () => {
  const STUCK = '2G 9C/3W 4S/1G 7W 8G D 2S';
  const names = (beliefs) => beliefs.candidates(2).map((cards) => cards.map(cardName).join(' '));

  test('a forced draw rules out every legal card, except for the card drawn', () => {
    afterTurn(2, STUCK, {}, (beliefs) => {
      expect(names(beliefs)).toEqual(['4S 3W 7W', '4S 3W 7W', '2S 4S 3W 7W 8G D']);
      expect(beliefs.chanceToFollow(2, card('2G'))).toBeCloseTo(3 / 6);
      expect(beliefs.mayHold(2, card('9C'))).toBe(false);
    });
  });

  test('readDraws: false only counts cards', () => {
    afterTurn(2, STUCK, { readDraws: false }, (beliefs) => {
      expect(names(beliefs)).toEqual(Array(3).fill('2S 4S 3W 7W 8G D'));
    });
  });

  test('a hint makes the cards passed over less likely, in estimates and in deals', () => {
    afterTurn(2, '2G 9C/3G 4S/1G 8G', { passedOver: 0.25 }, (beliefs) => {
      expect(beliefs.chanceToHold(2, card('8G'))).toBeCloseTo(0.2);
      const random = Random.of(1);
      let held = 0;
      for (let i = 0; i < 4000; i++) {
        const deal = beliefs.deal(random);
        held += Number(deal.holder(deal.cards.indexOf(card('8G'))) === 2);
      }
      expect(held / 4000).toBeCloseTo(0.2, 1);
    });
  });
});

describe('misuse', () => {
  test.each([
    ['reset', (beliefs) => ({ observe: (event) => beliefs.observe(event) })],
    ['observe', (beliefs) => ({ reset: (view) => beliefs.reset(view) })],
  ])('forgetting %s is an error, not a wrong answer', (_, methods) => {
    const beliefs = new Beliefs();
    const choose = (view) => {
      beliefs.unseen();
      return view.move(0);
    };
    const { play } = seat([{ ...methods(beliefs), choose }, ...dawdlers(3)]);
    expect(() => [1, 2, 3, 5, 6, 7].map(play)).toThrow(/call their reset\(\) and observe\(\)/);
  });

  test('bad hints, seats and cards are named', () => {
    expect(() => new Beliefs({ passedOver: 2 })).toThrow(/passedOver=2/);
    afterTurn(1, '2G 9C/3G 4S/1G 8G', {}, (beliefs) => {
      expect(() => beliefs.mayHold(0, 1)).toThrow(/seats count from 1 to 2/);
      expect(() => beliefs.chanceToFollow(2, 73)).toThrow(/cards are 0 to 72/);
    });
  });
});
