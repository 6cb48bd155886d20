# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: What does reversing on an Ace do to Exploding Snap?
description: >-
  Four players. Random players show the length of a game, and one monte-carlo among them shows the part of skill. It
  knows nothing particular to either set of rules.
table:
  players: 4
  field: random
axes:
  game: [exploding-snap, ../examples/games/exploding-reverse.ts]
  first player:
    cases:
      random: { entrant1: random, games: 200k }
      monte-carlo: { entrant1: monte-carlo, games: 10k }
