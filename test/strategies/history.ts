/** Two slow, plain readings of a public history, which share no logic with the tracker. */
import { canFollow, DERVISH } from 'snaplab/strategy';
import { sorted } from './table.js';

/** All that one seat has seen, as steps: `stuck` (no legal card), `take` a card, `play` one, `restock`. */
export class History {
  private readonly log = [];
  readonly seat;
  readonly rules;
  readonly start;

  constructor(view) {
    this.seat = view.seat;
    this.rules = view.rules;
    const sizes = Array.from({ length: view.players }, (_, i) => view.handSize(i + 1));
    this.start = { sizes, top: view.top, hand: view.hand(), pack: [...view.pack] };
  }

  add(event, view) {
    this.log.push({ ...event, hand: view.hand() });
  }

  /** Only right between turns, or when the mover is about to choose. */
  steps() {
    const { mustPlay, afterDraw } = this.rules;
    const steps = [];
    let top = this.start.top;
    let taken = 0;
    const take = (seat, count) => steps.push(...Array(count).fill({ is: 'take', seat }));
    for (const event of this.log) {
      const seat = ((event.turn - 1) % this.start.sizes.length) + 1;
      const acts = this.log.filter(({ turn, type }) => turn === event.turn && (type === 'draw' || type === 'play'));
      if (event.type === 'reshuffle') {
        taken = event.drawnBefore;
        take(seat, taken);
        steps.push({ is: 'restock', cards: event.cards });
      } else if (event.type === 'refill') {
        take(seat, event.cards - taken);
        taken = 0;
      } else if (event.type === 'play') {
        steps.push({ is: 'play', seat, card: event.card, drawn: event.drawn });
        top = event.card;
      } else {
        // Where drawing is a choice, a lone draw says nothing.
        const forced = mustPlay || acts.length > 1;
        if (forced) steps.push({ is: 'stuck', seat, top });
        take(seat, event.cards);
        if (forced && afterDraw !== 'pass' && acts.at(-1) === event) steps.push({ is: 'stuck', seat, top });
      }
      steps.push({ is: 'look', hand: event.hand });
    }
    return steps;
  }
}

function without(cards, card) {
  const at = cards.indexOf(card);
  return cards.filter((_, i) => i !== at);
}

export const describeHands = (hands) => hands.map((hand) => sorted(hand).join()).join('/');

function advance(worlds, step, { seat: own, rules }) {
  const at = step.seat - 1;
  const next = worlds.flatMap((world) => {
    const { hands, stock, last } = world;
    if (step.is === 'look') return describeHands([hands[own - 1]]) === describeHands([step.hand]) ? [world] : [];
    if (step.is === 'restock') return [{ hands, stock: step.cards }];
    if (step.is === 'stuck') return hands[at].some((card) => canFollow(card, step.top, rules.faceMatch)) ? [] : [world];
    if (step.is === 'take') {
      return stock.map((card) => ({
        hands: hands.with(at, [...hands[at], card]),
        stock: without(stock, card),
        last: card,
      }));
    }
    const held = step.drawn ? last === step.card : hands[at].includes(step.card);
    return held ? [{ hands: hands.with(at, without(hands[at], step.card)), stock }] : [];
  });
  return [...new Map(next.map((world) => [`${describeHands(world.hands)} ${world.last}`, world])).values()];
}

/** Follows every way that the cards of a small pack can lie. */
export class EveryWorld {
  private worlds;
  private done = 0;

  constructor(private readonly history) {
    const { sizes, top, hand, pack } = history.start;
    const hands = sizes.map((_, i) => (i + 1 === history.seat ? hand : []));
    this.worlds = [{ hands, stock: [top, ...hand].reduce(without, pack) }];
    for (const [i, size] of sizes.entries()) {
      for (let n = hands[i].length; n < size; n++)
        this.worlds = advance(this.worlds, { is: 'take', seat: i + 1 }, history);
    }
  }

  /** The hands of every world that fits the history so far, by their keys. */
  now() {
    for (const step of this.history.steps().slice(this.done)) {
      this.worlds = advance(this.worlds, step, this.history);
      this.done++;
    }
    return new Map(this.worlds.map(({ hands }) => [describeHands(hands), hands]));
  }
}

/** Whether each card can be given a place of its own that allows it. */
export function canMatch(cards, places, allows) {
  const owner = places.map(() => -1);
  const place = (card, tried) =>
    places.some((spot, i) => {
      if (tried.has(i) || !allows(spot, cards[card])) return false;
      tried.add(i);
      if (owner[i] >= 0 && !place(owner[i], tried)) return false;
      owner[i] = card;
      return true;
    });
  return cards.length === places.length && cards.every((_, card) => place(card, new Set()));
}

/**
 * For any pack: whether a seat can have come by `hand`. Each card that it holds or has played needs a moment of
 * arrival, after it entered the stock and before that stock ran out, and no forced draw that it would have spared.
 * It does not count the Dervishes of each stock; `EveryWorld` does.
 */
export function couldHold(history, steps, seat, hand) {
  const timed = steps.map((step, time) => ({ ...step, time }));
  const own = (is) => timed.filter((step) => step.is === is && step.seat === seat);
  const arrivals = [...Array(history.start.sizes[seat - 1]).fill(-1), ...own('take').map(({ time }) => time)];
  const restocks = [{ time: -2, cards: history.start.pack }, ...timed.filter(({ is }) => is === 'restock')];
  const stuck = own('stuck');
  const cards = [...own('play'), ...hand.map((card) => ({ card, time: Infinity }))];
  return canMatch(cards, arrivals, (arrival, { card, time }) => {
    const source = restocks.findLast((restock) => restock.time < arrival);
    const latest = restocks.findLast((restock) => restock.time < time && restock.cards.includes(card));
    const spared = stuck.some(
      (draw) => draw.time > arrival && draw.time < time && canFollow(card, draw.top, history.rules.faceMatch),
    );
    return arrival < time && !spared && (card === DERVISH ? source.cards.includes(card) : source === latest);
  });
}
