# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: What do the example house rules do to Easy Snap?
description: Two players. Equals show the length of a game, and a player who is 50 ms quicker shows the part of skill.
table:
  games: 60k
axes:
  game:
    - easy-snap
    - ../examples/games/sandwich-snap.ts
    - ../examples/games/slapjack.ts
    - ../examples/games/egyptian-ratscrew.ts
  entrant1.mu: [400, 350]
