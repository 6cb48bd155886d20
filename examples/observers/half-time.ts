/**
 * How often does the player who leads at half-time lose?
 *
 *   snaplab run --observer examples/observers/half-time.ts --games 20k
 */
import type { Observer, SnapEvent } from 'snaplab';

/** The seat that holds the most cards, or 0 if that is shared. */
function leaderOf(cards: readonly number[]): number {
  const most = Math.max(...cards);
  return cards.indexOf(most) === cards.lastIndexOf(most) ? cards.indexOf(most) + 1 : 0;
}

export default {
  name: 'half-time',
  measures: {
    half_time_leader_loses: {
      help: 'of won games in which one seat held the most cards half way, those that another won',
      rate: true,
    },
    lead_changes: 'how often the most cards passed to another seat, in a game that was won',
  },
  create() {
    // Half-time is only known at the end, so each turn's leader is noted until then.
    const leaders: number[] = [];
    return {
      observe(event) {
        if (event.type === 'deal' || event.type === 'turn-end') leaders[event.turn] = leaderOf(event.cards);
      },
      finish({ turns, winnerSeat }) {
        if (turns === null || winnerSeat === null) return {};
        const leader = leaders[Math.floor(turns / 2)];
        const sole = leaders.filter((seat) => seat !== 0);
        return {
          half_time_leader_loses: leader === 0 ? null : leader !== winnerSeat,
          lead_changes: sole.filter((seat, i) => i > 0 && seat !== sole[i - 1]).length,
        };
      },
    };
  },
} satisfies Observer<SnapEvent>;
