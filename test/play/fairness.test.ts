/** Nothing that a fair player is handed leads to a hidden card, or to a stream that is not its own. */
import { describe, expect, test } from 'vitest';
import { instantiateStrategy } from '../../src/play/contestant.js';
import { getTableFacts, Match } from '../../src/play/match.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';

const SHARED = new Set([Object.prototype, Function.prototype, Array.prototype, Object, Function, Array]);
const ARGUMENTS = [undefined, -1, 0, 1, 2, 3, 4, 5, 17, 75, 0.5, NaN, '2', 'length', 'buffer', '__proto__'];
const isObject = (value) => Object(value) === value;

function attempt(step) {
  try {
    return step();
  } catch {
    return 'refused';
  }
}

/** Every value that `root` leads to by own and inherited properties, getters and, if `calls`, its methods. */
function explore(root, calls, objects = new Set(), values = []) {
  if (!isObject(root)) values.push(root);
  if (!isObject(root) || objects.has(root) || SHARED.has(root)) return { objects, values };
  objects.add(root);
  for (let level = root; level !== null && !SHARED.has(level); level = Object.getPrototypeOf(level)) {
    for (const key of Reflect.ownKeys(level)) {
      const value = attempt(() => root[key]);
      explore(value, false, objects, values);
      if (!calls || typeof value !== 'function') continue;
      for (const argument of ARGUMENTS)
        explore(
          attempt(() => value.call(root, argument)),
          false,
          objects,
          values,
        );
    }
  }
  return { objects, values };
}

/** Plays one game with a spy in seat 1, and returns what the spy could reach in each call. */
async function spyOn(input, { cheats = false } = {}) {
  const table = await resolveTable({ ...input, seats: 'fixed' });
  const objects = new Set();
  const seen = [];
  const look = (view, ...others) => {
    for (const found of [explore(view, true), explore(others, false)]) {
      for (const object of found.objects) objects.add(object);
      seen.push(found.values);
    }
  };
  const strategyFor = (watch) => ({
    create(context) {
      watch(null, context);
      const answer = (value) => (view, random) => {
        watch(view, random);
        return value(view);
      };
      return {
        reset: answer(() => {}),
        observe: (event, view) => watch(view, event),
        choose: answer((view) => view.move(0)),
        react: answer((view) => 100 * view.seat),
        looksUntilWrongCall: answer(() => 2),
      };
    },
  });
  const facts = getTableFacts(table);
  const contestants = await Promise.all(
    table.entrants.map((entrant, at) =>
      instantiateStrategy(
        strategyFor(at === 0 ? look : () => {}),
        { ...entrant, traits: { ...entrant.traits, cheats } },
        facts,
      ),
    ),
  );
  const match = new Match(table, facts, contestants, null);
  match.play(0);
  return { objects, seen, match };
}

describe.each([
  ['exploding-snap', ['2W 3W 9G/4W 7C 5S/1W 8S 8G 2C', '2W 3W 9G/4W 8G 2C/1W 5S 7C 8S'], 2],
  ['snap', ['A 2 3 4 5 6/A 3 7 8 9 K', 'A 2 3 4 K 9/A 3 7 6 5 8'], 4],
  ['speed-snap', ['A 2 3 4 5 6/A 3 7 8 9 K', 'A 2 3 4 K 9/A 3 7 6 5 8'], 2],
  ['easy-snap', ['A 2 3 4 5 6/A 3 7 8 9 K', 'A 2 3 4 K 9/A 3 7 6 5 8'], 3],
])('in %s', (game, deals, maxTurns) => {
  test('what a player can reach is the same when only hidden cards differ', async () => {
    const [one, other] = await Promise.all(deals.map((deal) => spyOn({ game, deal, maxTurns })));
    expect(one.seen.length).toBeGreaterThan(8);
    expect(one.seen).toEqual(other.seen);
  });

  test("it holds none of the engine's memory, and no stream but its own", async () => {
    const { objects, match } = await spyOn({ game, players: 3, maxTurns: 30 });
    const { seating, engine } = match;
    const others = seating.seats.slice(1).flatMap((seat) => [seat, seat.random, seat.player]);
    const secrets = [match, seating, engine, seating.dealStream, seating.chanceStream, seating.key, ...others];
    expect(objects.has(seating.seats[0].random)).toBe(true);
    expect(secrets.filter((secret) => objects.has(secret))).toEqual([]);
    expect([...objects].filter((object) => ArrayBuffer.isView(object))).toEqual([]);
    expect(Reflect.ownKeys(seating.seats[0].random)).toEqual([]);
  });
});

test('the same search does find the hidden cards of a player that declares that it cheats', async () => {
  const deals = ['2W 3W/4W 7C/1W 8S', '2W 3W/4W 8S/1W 7C'];
  const spies = deals.map((deal) => spyOn({ game: 'exploding-snap', deal, maxTurns: 1 }, { cheats: true }));
  const [one, other] = await Promise.all(spies);
  expect(one.seen).not.toEqual(other.seen);
});
