# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: What does reversing on an Ace do to Exploding Snap?
description: The length of a game of four random players.
table:
  players: 4
  entrants: random
  games: 200k
axes:
  game: [exploding-snap, ../examples/games/exploding-reverse.ts]
