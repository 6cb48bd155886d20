/**
 * Beggar-my-neighbour played backwards. The last trick lies under its taker's hand, but nothing shows where it begins,
 * so several positions lead to one. A long game therefore has a tree of ancestors that all share its tail, and some
 * are further from the end than its own deal.
 */
import type { Deal } from '../../engine/game.js';
import type { Rewinder } from '../rewind.js';
import { sharedInstance } from './kernel/index.js';

/** Hands between two tricks, one digit a card, and the turns from here to the root of the tree. */
interface Node {
  readonly leader: string;
  readonly follower: string;
  readonly turns: number;
}

/** The tree's root is this far into the game. Branches that join later are rarely long enough to matter. */
const TRICKS_IN = 16;
/** Small packs can have trees without end, by way of a cycle. */
const MAX_NODES = 30_000;
const ZERO = '0'.charCodeAt(0);

function debtOf(cards: string, at: number): number {
  return cards.charCodeAt(at) - ZERO;
}

/** The position `TRICKS_IN` tricks into a deal's game, or before its last trick if that comes sooner. */
function findRoot(deal: Deal): Node {
  const instance = sharedInstance();
  const { exports } = instance;
  instance.takeDeal(deal);
  exports.start(0);
  let root: Node = { leader: deal[0].join(''), follower: deal[1].join(''), turns: 0 };
  for (let tricks = 0; tricks < TRICKS_IN; tricks++) {
    const cards = exports.playTrick();
    if (cards === 0) break;
    const seat = exports.seatToLay();
    root = {
      leader: instance.hand(seat).join(''),
      follower: instance.hand(1 - seat).join(''),
      turns: root.turns + cards,
    };
  }
  return root;
}

/** The positions one trick earlier. The trick is read from its end, each card going back on top of its owner's hand. */
function* beforeTrick({ leader: taker, follower: payer, turns }: Node): Generator<Node> {
  const returned = ['', ''];
  let owner = 1;
  let end = taker.length;
  const earlier = (start: number, opener: number): Node => {
    const hands = [returned[0] + taker.slice(0, start), returned[1] + payer];
    return { leader: hands[opener], follower: hands[1 - opener], turns: turns + taker.length - start };
  };
  for (;;) {
    let court = end - 1;
    while (court >= 0 && debtOf(taker, court) === 0) court--;
    const paid = end - 1 - court;
    // The last debt was paid in full, and every earlier one was cut short.
    const isLast = end === taker.length;
    if (court < 0 || (isLast ? paid !== debtOf(taker, court) : paid >= debtOf(taker, court))) return;
    returned[owner] = taker.slice(court + 1, end) + returned[owner];
    owner = 1 - owner;
    returned[owner] = taker[court] + returned[owner];
    yield earlier(court, owner);
    // Or the trick opened with plain cards, laid in turn.
    const kept = [...returned];
    for (let start = court - 1, opener = 1 - owner; start >= 0 && debtOf(taker, start) === 0; start--) {
      returned[opener] = `0${returned[opener]}`;
      yield earlier(start, opener);
      opener = 1 - opener;
    }
    [returned[0], returned[1]] = kept;
    end = court;
  }
}

function longerRelative(deal: Deal): Deal | null {
  const root = findRoot(deal);
  let best: Node | null = null;
  const open: Node[] = [{ ...root, turns: 0 }];
  for (let visited = 0; visited < MAX_NODES && open.length > 0; visited++) {
    const node = open.pop() as Node;
    if (node.leader.length === deal[0].length && node.turns > (best ?? root).turns) best = node;
    for (const earlier of beforeTrick(node)) open.push(earlier);
  }
  return best && [best.leader, best.follower].map((hand) => Array.from(hand, Number));
}

export const rewinder: Rewinder = { longerRelative };
