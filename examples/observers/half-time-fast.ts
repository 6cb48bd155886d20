/**
 * The measures of half-time.ts, several times as fast: it asks to hear only of the turns in which cards change hands.
 *
 *   snaplab run --observer examples/observers/half-time-fast.ts --games 200k
 */
import type { Observer, SnapEvent } from 'snaplab';

/** The seat that holds the most cards, or 0 if that is shared. */
function findLeader(cards: readonly number[]): number {
  let leader = 0;
  let most = -1;
  for (let i = 0; i < cards.length; i++) {
    if (cards[i] >= most) leader = cards[i] > most ? i + 1 : 0;
    most = Math.max(most, cards[i]);
  }
  return leader;
}

export default {
  name: 'half-time-fast',
  measures: {
    half_time_leader_loses: 'of won games in which one seat held the most cards half way, those that another won',
    lead_changes: 'how often the most cards passed to another seat, in a game that was won',
  },
  events: ['cards'],
  create() {
    // Half-time is only known at the end, so each change of leader is noted until then.
    const leads: { from: number; seat: number }[] = [];
    return {
      observe(event) {
        if (event.type !== 'cards') return;
        const seat = findLeader(event.cards);
        if (seat !== leads.at(-1)?.seat) leads.push({ from: event.turn, seat });
      },
      finish({ turns, winnerSeat }) {
        if (turns === null || winnerSeat === null) return {};
        const leader = leads.findLast(({ from }) => from <= turns / 2)?.seat;
        const sole = leads.filter(({ seat }) => seat !== 0);
        return {
          half_time_leader_loses: leader === 0 ? null : leader !== winnerSeat,
          lead_changes: sole.filter(({ seat }, i) => i > 0 && seat !== sole[i - 1].seat).length,
        };
      },
    };
  },
} satisfies Observer<SnapEvent>;
