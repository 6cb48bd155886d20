import { describe, expect, test } from 'vitest';
import { createVariant } from '../../src/games/index.js';
import { Random } from '../../src/random/random.js';
import { writePosition } from '../../src/rules/state/position.js';
import { RandomResponder } from '../../src/rules/state/random-responder.js';
import { cellTable } from '../games/harness.js';
import { copyOf, drawAndDiscard, higherOrLower } from './variants.js';

const TURNS = 80;

function deal(state, seed, heard = []) {
  state.dealer.dealShuffled(Random.of(seed));
  state.start();
  state.listen({ event: (event) => heard.push(event), step: (step) => heard.push(step) });
  return state;
}

/** Answers at random, and lists each question with its answer. */
function noteAnswers(seed, answers) {
  const random = new RandomResponder(Random.of(seed));
  const note = (question, answer) => answers.push([question, answer]) && answer;
  return {
    race: (state) => [random.race(state), note('race', [...state.times])],
    lot: (seats) => note('lot', random.lot(seats)),
    look: (last, state) => note('look', random.look(last, state)),
    shuffle: (order, count) => [random.shuffle(order, count), note('shuffle', [...order.subarray(0, count)])],
    choose: (state) => note('choice', random.choose(state)),
  };
}

const describeEnd = (state) => [writePosition(state), state.turn, state.isOver, state.scorers];

describe.each([
  [copyOf('snap'), 3, { ranks: 4, decks: 1, ties: 'random', pickup: 'shuffled' }, ['look', 'lot', 'race', 'shuffle']],
  [copyOf('exploding-snap'), 15, {}, ['choice', 'shuffle']],
  [createVariant('draw-and-discard', drawAndDiscard), 3, {}, ['choice', 'shuffle']],
])('$name', (game, players, rules, questions) => {
  test.each(['itself', 'a new copy'])('goes the same way when each question stops it, and %s goes on', async (who) => {
    const { state: blank } = await cellTable(game, players, rules);
    const asked = new Set();
    for (let seed = 0; seed < 12; seed++) {
      const [answers, heard, heardStepping] = [[], [], []];
      const whole = deal(blank.createBlank(), seed, heard);
      whole.responder = noteAnswers(seed, answers);
      while (whole.turn < TURNS && whole.playTurn());

      let state = deal(blank.createBlank(), seed, heardStepping);
      state.makeSteppable();
      for (const [question, answer] of answers) {
        while (state.waitsFor === null) state.playTurn();
        if (who !== 'itself') {
          const { listener } = state;
          state = state.copy();
          state.listen(listener);
        }
        expect(state.waitsFor).toBe(question);
        asked.add(question);
        state.answer(answer);
      }
      while (state.turn < TURNS && !state.isOver) state.playTurn();
      expect(describeEnd(state)).toEqual(describeEnd(whole));
      expect(heardStepping).toEqual(heard);
    }
    expect([...asked].sort()).toEqual(questions);
  });
});

function waitAtGuess(rules) {
  const state = createVariant('guess', rules).createState(2, {});
  state.makeSteppable();
  deal(state, 1).playTurn();
  return state;
}

test('a copy and its original go their own ways', () => {
  const state = waitAtGuess(higherOrLower);
  const copy = state.copy();
  const [higher, lower] = state.moves;
  state.answer(higher);
  expect([state.isOver, copy.isOver, copy.waitsFor]).toEqual([true, false, 'choice']);
  copy.answer(lower);
  expect([copy.winner, state.winner].sort()).toEqual([1, 2]);
  expect(state.copy().winner).toBe(state.winner);
});

test('an illegal answer is refused, and changes nothing', () => {
  const state = waitAtGuess(higherOrLower);
  expect(() => state.answer(0)).toThrow(/answers no open question/);
  expect(state.waitsFor).toBe('choice');
});

test('those who are in share a game that nobody has won', async () => {
  const { state } = await cellTable('snap', 3);
  deal(state, 1).drop(state.seats[1]);
  expect(state.scorers).toBe(0b101);
});

test('rules that catch what a choice throws are refused', () => {
  const turn = (table) => {
    try {
      higherOrLower.turn(table);
    } catch {}
  };
  expect(() => waitAtGuess({ ...higherOrLower, turn })).toThrow(/take out the "try"/);
});
