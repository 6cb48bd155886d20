game: ./games/my-snap.ts
rules: { ranks: 3, copies: 2 }
entrants: [./bots/bot.mjs, ex-gaussian]
observer: ./races.mjs
games: 40
axes: { rules.tieMs: [0, 50] }
