/** A Snap player with no memory, who calls blind once enough cards are at stake. It has the default reflexes. */
import { defineStrategy } from 'snaplab/strategy';

export default defineStrategy({
  name: 'gambler',
  description: 'Calls blind whenever enough cards lie face up.',
  family: 'snap',
  params: { stake: { type: 'integer', default: 40, min: 1, max: 52, help: 'face-up cards from which it calls' } },
  create: ({ params }) => ({
    guess(view) {
      let faceUp = view.poolSize;
      for (let seat = 1; seat <= view.players; seat++) faceUp += view.faceUp(seat);
      return faceUp >= params.stake;
    },
  }),
});
