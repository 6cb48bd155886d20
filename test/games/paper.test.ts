import { describe, expect, test } from 'vitest';
import type { Step } from '../../src/engine/game.js';
import { CARD_NAMES } from '../../src/games/exploding-snap/cards.js';
import { GAMES } from '../../src/games/index.js';
import { writePosition } from '../../src/rules/state/position.js';
import { DRAW, NO_CALL } from '../../src/strategy.js';
import { cardsIn, cellTable, Lockstep, seat, startFrom, type TestTable } from './harness.js';
import { BEGGAR_MY_NEIGHBOUR } from './paper/beggar-my-neighbour.js';
import { EASY_SNAP } from './paper/easy-snap.js';
import { EXPLODING_SNAP } from './paper/exploding-snap.js';
import type { Paper } from './paper/notation.js';
import { SNAP } from './paper/snap.js';
import { SPEED_SNAP } from './paper/speed-snap.js';

const PAPERS: Record<string, Paper[]> = {
  snap: SNAP,
  'speed-snap': SPEED_SNAP,
  'easy-snap': EASY_SNAP,
  'exploding-snap': EXPLODING_SNAP,
  'beggar-my-neighbour': BEGGAR_MY_NEIGHBOUR,
};
const PACK_OPTIONS = ['ranks', 'copies', 'decks'];

/** What is recorded of the acts on a paper: a late call is no call, and a wrong call that is free is no step. */
function recorded({ steps = [] }: Paper, { rules }: TestTable): Step[] {
  const inTime = (time: number | null) => (time !== null && time <= Number(rules.turnMs) ? time : null);
  return steps
    .filter((step) => !('wrong' in step && rules.penalty === 0))
    .map((step) => ('race' in step ? { ...step, race: step.race.map(inTime) } : step));
}

/** A player who does in its seat what the paper says. */
function actor(steps: readonly Step[], seatNumber: number) {
  const races = steps.filter((step) => 'race' in step);
  const wrongTurns = steps.filter((step) => 'wrong' in step && step.wrong === seatNumber).map(({ turn }) => turn);
  let raced = 0;
  return {
    reset() {
      raced = 0;
    },
    react: () => races[raced++]?.race[seatNumber - 1] ?? NO_CALL,
    looksUntilWrongCall(view: { turn: number }) {
      const next = wrongTurns.find((turn) => turn > view.turn) ?? Infinity;
      const turnsWithMatch = new Set(races.map(({ turn }) => turn).filter((turn) => turn > view.turn && turn < next));
      return next - view.turn - 1 - turnsWithMatch.size;
    },
    choose(view: { turn: number }) {
      const [{ move }] = steps.filter((step) => 'move' in step).filter(({ turn }) => turn === view.turn);
      return move === 'draw' ? DRAW : CARD_NAMES.indexOf(move);
    },
  };
}

/** The engine draws its own chance, so games are played until one draws what the paper says. */
function playOnEngine(paper: Paper, table: TestTable) {
  const traits = { pure: false, neverCalls: false, cheats: false };
  const contestants = Array.from({ length: table.players }, (_, i) => ({
    player: actor(paper.steps ?? [], i + 1),
    traits,
  }));
  const { engine, play } = seat(table, contestants, paper.turns);
  for (let index = 0; ; index++) {
    const watcher = new Lockstep(table, engine);
    const ending = play(index, watcher);
    while (ending.outcome === 'endless' && watcher.positions.length <= paper.turns) engine.playTurn();
    const asOnPaper = JSON.stringify(watcher.steps) === JSON.stringify(recorded(paper, table));
    if (asOnPaper || index === 200)
      return { engine, ending, steps: watcher.steps, position: watcher.positions[paper.turns] };
  }
}

describe.each(GAMES)('$name on paper', (game) => {
  const papers = PAPERS[game.name];

  test('every option and every value of a choice has a paper', () => {
    for (const [key, option] of Object.entries(game.ruleOptions).filter(([key]) => !PACK_OPTIONS.includes(key))) {
      const values = papers.map(({ rules }) => rules?.[key] ?? option.default);
      const wanted = option.type === 'choice' ? option.values.length : 2;
      expect(new Set(values).size, key).toBeGreaterThanOrEqual(wanted);
    }
  });

  describe.each(papers)('$says', (paper) => {
    test('checker', async () => {
      const table = await cellTable(game.name, paper.deal, paper.rules);
      const { state } = table;
      const steps = startFrom(table, table.deal, recorded(paper, table));
      while (steps.playTurn() && state.turn < paper.turns);
      expect([state.turn, steps.next]).toEqual([paper.turns, undefined]);
      expect(state.isOver ? [state.reasons[state.ending], state.winner || null] : writePosition(state)).toEqual(
        paper.ends ?? paper.position,
      );
    });

    test('engine', async () => {
      const table = await cellTable(game.name, paper.deal, paper.rules);
      const { engine, ending, steps, position } = playOnEngine(paper, table);
      expect(steps).toEqual(recorded(paper, table));
      if (paper.ends)
        expect([ending.reason, engine.state.winner || null, engine.turns]).toEqual([...paper.ends, paper.turns]);
      else expect(position).toEqual(paper.position);
    });
  });
});

describe.each(['snap', 'speed-snap', 'easy-snap'])('the pack of %s', (name) => {
  test.each([
    [3, {}, 13, [18, 17, 17]],
    [4, {}, 13, [26, 26, 26, 26]],
    [4, { decks: 1 }, 13, [13, 13, 13, 13]],
    [2, { ranks: 5, copies: 3 }, 5, [8, 7]],
    [5, { ranks: 2, copies: 1, decks: 3 }, 2, [2, 1, 1, 1, 1]],
  ])('%i players with %o', async (players, rules, ranks, sizes) => {
    const table = await cellTable(name, players, rules);
    const traits = { pure: false, neverCalls: false, cheats: false };
    const { engine, play } = seat(table, Array(players).fill({ player: actor([], 1), traits }), 1);
    const watcher = new Lockstep(table, engine);
    play(0, watcher);
    expect(watcher.deal.split('/').map((pile) => pile.split(' ').length)).toEqual(sizes);
    expect(new Set(cardsIn(watcher.positions[0])).size).toBe(ranks);
  });
});
