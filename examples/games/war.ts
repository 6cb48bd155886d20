/**
 * War. Two players get half of the pack each, face down, and both turn a card. The higher rank takes all that lies on
 * the table. After equal ranks each adds some cards unseen, and they turn again. Whoever has no card left loses.
 */
import { ACE, type CardFace, defineGame, defineRules, KING, RANKS_ONLY, rankedPack, type TableOf } from 'snaplab/rules';

const game = defineGame({
  players: { min: 2, max: 2, default: 2 },
  options: {
    ranks: { type: 'integer', default: 13, min: 1, max: 13, help: 'ranks in the pack, from the Ace up' },
    copies: { type: 'integer', default: 4, min: 1, max: 8, help: 'cards of each rank' },
    aceHigh: { type: 'boolean', default: false, help: 'whether an Ace beats a King' },
    buried: { type: 'integer', default: 1, min: 0, max: 3, help: 'cards that each adds unseen after equal ranks' },
    pickup: {
      type: 'choice',
      values: ['shuffled', 'in-order'],
      default: 'shuffled',
      help: 'how the cards that are won go under the pile',
    },
  },
  cards: RANKS_ONLY,
  pack: ({ ranks, copies }) => rankedPack(ranks, copies),
  each: { down: 'face-down' },
  shared: { pot: 'face-up' },
  deal: { to: 'down' },
  simultaneous: true,
  endings: { 'last-player': 'win', 'nobody-left': 'draw' },
});

type Table = TableOf<typeof game>;

function turn(table: Table): void {
  const { options, players, pot } = table;
  const [first, second] = players;
  do {
    const lead = strength(table, first.down.moveTop(pot)) - strength(table, second.down.moveTop(pot));
    if (lead !== 0) {
      (lead > 0 ? first : second).down.gather(pot, options.pickup === 'shuffled');
      break;
    }
    for (let i = 0; i < options.buried && bothHoldCards(table); i++) for (const { down } of players) down.moveTop(pot);
  } while (bothHoldCards(table));

  table.dropEmptyHanded();
  if (table.players.length === 1) table.end('last-player', table.players[0]);
  if (table.players.length === 0) table.end('nobody-left');
}

function strength({ options }: Table, { rank }: CardFace): number {
  return rank === ACE && options.aceHigh ? KING + 1 : rank;
}

function bothHoldCards({ players }: Table): boolean {
  return !players[0].down.isEmpty && !players[1].down.isEmpty;
}

export default defineRules(game, { turn });
