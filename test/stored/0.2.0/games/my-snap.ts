// A copy of snap. The guide is docs/writing-rules.md in the snaplab package.
// To see what a change does:  snaplab diff --game snap --against ./my-snap.ts

/**
 * Snap. The whole pack is dealt face down. A turn:
 *
 * 1. The mover, if they have no face-down cards, turns their face-up pile over.
 * 2. They turn their top card onto their own face-up pile.
 * 3. Top cards of one rank are a match, and the top of the pool counts as a top card. Each match gets a race. If there
 *    is none, players may call wrongly.
 * 4. Whoever has no cards is out. The last player in wins.
 * 5. Play passes to the left of the last winner of a race, or else to the left of the mover.
 *
 * A race goes to the fastest caller, who puts the piles of the match under their face-down pile. A tie sends the
 * players' piles to the pool, and if nobody calls the cards stay. A wrong call costs a card to each other player.
 */
import {
  type CardFace,
  defineGame,
  defineRules,
  type Pile,
  type PlayerOf,
  RANKS_ONLY,
  rankedPack,
  sameRank,
  type TableOf,
} from 'snaplab/rules';

const game = defineGame({
  family: 'snap',
  players: { min: 2, max: 16, default: 2 },
  options: {
    ranks: { type: 'integer', default: 13, min: 1, max: 1024, help: 'kinds of card' },
    copies: { type: 'integer', default: 4, min: 1, max: 1024, help: 'cards of each rank in one deck' },
    decks: {
      type: 'auto-integer',
      default: 'auto',
      min: 1,
      max: 1024,
      help: 'decks in the pack; auto is 1 up to three players, else 2',
    },
    turnMs: { type: 'number', default: 1500, min: 1, help: 'time from one turn to the next; a slower call is no call' },
    tieMs: { type: 'number', default: 20, min: 0, help: 'calls this close count as simultaneous' },
    overturn: {
      type: 'choice',
      values: ['in-order', 'shuffled'],
      default: 'in-order',
      help: 'whether a face-up pile is shuffled when its owner turns it over',
    },
    overturnWhen: {
      type: 'choice',
      values: ['next-turn', 'at-once'],
      default: 'next-turn',
      help: 'when a player with no face-down cards turns the face-up pile over',
    },
    pickup: {
      type: 'choice',
      values: ['in-order', 'shuffled'],
      default: 'in-order',
      help: 'whether the cards won in a race are shuffled together first',
    },
    ties: {
      type: 'choice',
      values: ['pool', 'random'],
      default: 'pool',
      help: 'a tie leaves the cards in the centre, or goes to one of the tied callers',
    },
    poolWin: {
      type: 'choice',
      values: ['pool', 'pool-and-pile'],
      default: 'pool',
      help: 'what is won when the pool matches just one pile',
    },
    penalty: {
      type: 'integer',
      default: 1,
      min: 0,
      max: 1024,
      help: 'cards paid to each other player for a wrong call',
    },
  },
  auto: { decks: (players) => (players > 3 ? 2 : 1) },
  cards: RANKS_ONLY,
  pack: ({ ranks, copies, decks }) => rankedPack(ranks, copies, decks),
  each: { down: 'face-down', up: 'face-up' },
  shared: { pool: 'face-up' },
  deal: { to: 'down' },
  endings: { 'last-player': 'win', 'nobody-left': 'draw' },
});

type Table = TableOf<typeof game>;
type Player = PlayerOf<typeof game>;

function turn(table: Table): void {
  const { mover, options } = table;
  overturn(table, mover);
  mover.down.moveTop(mover.up);

  const matches = findMatches(table);
  let lastWinner: Player | null = null;
  if (matches.length === 0) table.allowWrongCalls();
  else for (const card of matches) lastWinner = settleMatch(table, card) ?? lastWinner;

  table.dropEmptyHanded();
  if (table.players.length === 1) table.end('last-player', table.players[0]);
  if (table.players.length === 0) table.end('nobody-left');
  if (options.overturnWhen === 'at-once') for (const player of table.players) overturn(table, player);
  table.mover = (lastWinner ?? mover).left;
}

/** A player with no face-down cards turns the face-up pile over. */
function overturn({ options }: Table, { down, up }: Player): void {
  if (down.isEmpty) down.gather(up, options.overturn === 'shuffled');
}

/** A card of each match on show, in the order of their races: the match with the pool, then by lowest seat. */
function findMatches({ players, pool }: Table): CardFace[] {
  const matches: CardFace[] = [];
  for (let i = 0; i < players.length; i++) {
    const card = players[i].up.top;
    if (card === null) continue;
    let isMatch = sameRank(card, pool.top);
    for (let j = i + 1; j < players.length && !isMatch; j++) isMatch = sameRank(card, players[j].up.top);
    if (!isMatch || hasRank(matches, card)) continue;
    if (sameRank(card, pool.top)) matches.unshift(card);
    else matches.push(card);
  }
  return matches;
}

function hasRank(cards: CardFace[], card: CardFace): boolean {
  return cards.some((other) => sameRank(other, card));
}

/** The face-up piles that show `card`'s rank, going left from `first`. */
function findPiles({ players }: Table, card: CardFace, first: Player): Pile[] {
  const piles: Pile[] = [];
  for (let i = 0, player = first; i < players.length; i++, player = player.left) {
    if (sameRank(player.up.top, card)) piles.push(player.up);
  }
  return piles;
}

/** Races for one match, and returns the winner if there is one. */
function settleMatch(table: Table, card: CardFace): Player | null {
  const { options, players, pool } = table;
  const { winner, tied } = table.race(card);
  if (tied) pool.gather(findPiles(table, card, players[0]));
  if (winner === null) return null;

  const piles = findPiles(table, card, winner);
  if (sameRank(card, pool.top)) {
    // When the pool matches a single pile, that pile stays.
    if (piles.length === 1 && options.poolWin === 'pool') piles.pop();
    piles.push(pool);
  }
  winner.down.gather(piles, options.pickup === 'shuffled');
  return winner;
}

function wrongCall(table: Table, caller: Player): void {
  for (let lap = 0; lap < table.options.penalty; lap++) {
    for (let other = caller.left; other !== caller && caller.cardCount > 0; other = other.left) {
      overturn(table, caller);
      caller.down.moveTop(other.down);
    }
  }
}

export default defineRules(game, { turn, wrongCall });
