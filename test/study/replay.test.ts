import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compare, replay, resolveTable, tournament } from '../../src/index.js';
import { ROOT, readCsv, scratch } from '../support/cli.js';

const slow = { tags: ['slow'] };
const exploding = (entrants, rest = {}) => resolveTable({ game: 'exploding-snap', players: 3, entrants, ...rest });

async function watch(source, index, options = {}) {
  const entries = [];
  const result = await replay(source, index, (entry) => entries.push(entry), options);
  const turns = entries.filter(({ type }) => type === 'turn');
  const asked = turns.flatMap(({ choices = [] }) => choices).filter(({ legal }) => legal.length > 1);
  return { result, entries, turns, asked };
}

function writeStrategy(player) {
  const source = `export default { name: 'mine', description: 'A test.', family: 'exploding-snap', create: () => (${player}) };`;
  return join(scratch({ 'mine.mjs': source }), 'mine.mjs');
}

test('each hand is the one before, with the cards drawn and without the card played', async () => {
  const table = await exploding(['random'], { players: 8, rules: { handSize: 9, afterDraw: 'until-playable' } });
  const seen = new Set();
  for (let index = 0; index < 12; index++) {
    const { entries, turns } = await watch(table, index, { hands: true });
    const [{ deal, opening, card_names }] = entries;
    expect(opening).toMatchObject([{ pile: 'pile', cards: [deal.split('/').at(-1).split(' ')[0]] }]);
    const hands = deal.split('/').map((cards) => cards.split(' '));
    for (const { piles, drawn, data, events, choices } of turns) {
      for (const { seat, cards } of piles.filter(({ kind }) => kind === 'hand')) {
        expect(cards.toSorted()).toEqual(hands[seat - 1].toSorted());
      }
      for (const { seat, cards, event } of drawn) {
        expect(data[event]).toMatchObject({ seat, cards: cards.length });
        hands[seat - 1].push(...cards);
      }
      const [{ seat, legal, move }] = choices;
      expect(hands[seat - 1]).toEqual(expect.arrayContaining(legal));
      for (const [i, event] of data.entries()) {
        seen.add(event.type);
        if (event.type !== 'play') continue;
        const card = card_names[event.card];
        expect(events[i]).toContain(card);
        expect(move).toBe(event.drawn ? null : card);
        hands[seat - 1].splice(hands[seat - 1].indexOf(card), 1);
      }
    }
    expect(entries.at(-1).meaning).toContain('the pile explodes');
  }
  expect([...seen]).toEqual(expect.arrayContaining(['play', 'draw', 'reshuffle']));
});

test.each(['random', 'hand-reader', 'ismcts:iterations=60'])(
  '%s agrees with itself, and its move has its best score',
  async (spec) => {
    const table = await exploding([spec]);
    let scored = 0;
    for (let index = 0; index < 6; index++) {
      for (const { move, legal, asked } of (await watch(table, index, { ask: spec })).asked) {
        expect(asked.move).toBe(move);
        if (Object.keys(asked.scores).length === 0) continue;
        scored++;
        expect(Object.keys(asked.scores)).toEqual(legal);
        expect(asked.scores[move]).toBe(Math.max(...Object.values(asked.scores)));
      }
    }
    expect(scored > 0).toBe(spec !== 'random');
  },
);

test('asking changes nothing, and a stretch of turns gets the answers of the whole game', async () => {
  const table = await exploding(['random'], { players: 6 });
  let differences = 0;
  for (let index = 0; index < 6; index++) {
    const whole = await watch(table, index, { ask: 'greedy' });
    expect(whole.entries).toMatchObject((await watch(table, index)).entries);
    expect((await watch(table, index, { ask: 'greedy', turns: '3..5' })).turns).toEqual(whole.turns.slice(2, 5));
    differences += whole.asked.filter(({ move, asked }) => move !== asked.move).length;
  }
  expect(differences).toBeGreaterThan(0);
});

test.each([
  [{ turns: '5..2' }, 'write 2..5'],
  [{ turns: '0..2' }, 'from 1'],
  [{ turns: '1...2' }, 'like 10..20'],
  [{ ask: 'greedy' }, 'needs a game with choices'],
  [{ side: 'a' }, 'folder of a comparison'],
  [{ lineUp: 1 }, 'folder of a tournament'],
])('%j is refused', async (options, message) => {
  await expect(watch(await resolveTable({}), 0, options)).rejects.toThrow(message);
});

describe("users' files", slow, () => {
  test.each([
    ['{ choose: (view) => view.peek(2)[0] }', 'peeked at a hand'],
    ['{ choose: () => 999 }', 'made the illegal move 999'],
    ['{ choose: (view) => view.move(0), score: () => NaN }', 'gave the score NaN'],
    ['{ choose() { for (;;); } }', 'gave no answer within 1 second'],
  ])('the asked player %s is stopped', async (player, message) => {
    const asking = watch(await exploding(['random']), 0, { ask: writeStrategy(player), strategyTimeout: 1 });
    await expect(asking).rejects.toThrow(new RegExp(`"mine", asked in seat \\d, ${message}`));
  });

  test('each asked player sees the hand of one seat', async () => {
    const ask = writeStrategy(`{
      seats: new Set(),
      observe(event, view) { this.seats.add(view.seat); },
      choose(view) { this.seats.add(view.seat); return view.move(0); },
      score(move, view) { return this.seats.size * 100 + view.hand().length; },
    }`);
    const { turns, asked } = await watch(await exploding(['random']), 0, { ask, hands: true });
    expect(new Set(asked.map(({ seat }) => seat)).size).toBeGreaterThan(1);
    for (const { piles, choices } of turns) {
      const [{ seat, asked: answer }] = choices;
      if (answer) expect(answer.scores[answer.move]).toBe(100 + piles[seat - 1].cards.length);
    }
  });

  test('a rules file shows its hands, and can be asked', async () => {
    const table = await resolveTable({ game: join(ROOT, 'examples/games/exploding-reverse.ts') });
    const { turns, asked } = await watch(table, 0, { ask: 'random', hands: true });
    expect(turns[0].piles[0].cards).toHaveLength(5);
    expect(asked.length).toBeGreaterThan(0);
    for (const { move, asked: answer } of asked) expect(answer.move).toBe(move);
  });
});

describe('folders', slow, () => {
  const options = { game: 'exploding-snap', players: 2, games: 24, workers: 1 };

  test('each side of a comparison replays as games.csv says', async () => {
    const out = scratch();
    await compare({ ...options, entrants: ['random', 'hand-reader'], perGame: true, out });
    for (const row of readCsv(join(out, 'games.csv'))) {
      for (const side of ['a', 'b']) {
        const { winnerEntrant, turns } = (await watch(out, row.index, { side })).result;
        expect([winnerEntrant === 1 ? 'win' : 'loss', turns]).toEqual([row[`result_${side}`], row[`turns_${side}`]]);
      }
    }
    await expect(watch(out, 0)).rejects.toThrow('add --side a or --side b');
    await expect(watch(out, 24, { side: 'b' })).rejects.toThrow('from 0 to 23');
  });

  test('the games of a line-up add up to its row of lineups.csv', async () => {
    const out = scratch();
    await tournament({ ...options, entrants: ['random', 'greedy', 'hand-reader'], out });
    for (const { line_up, indices, wins_1 } of readCsv(join(out, 'lineups.csv'))) {
      let wins = 0;
      for (const [first, last] of indices.split(' ').map((range) => range.split('..').map(Number))) {
        for (let index = first; index <= last; index++) {
          wins += Number((await watch(out, index, { lineUp: line_up })).result.winnerEntrant === 1);
        }
      }
      expect(wins).toBe(wins_1);
    }
    await expect(watch(out, 0)).rejects.toThrow('--line-up N');
    await expect(watch(out, 99, { lineUp: 2 })).rejects.toThrow('did not play game 99');
  });
});
