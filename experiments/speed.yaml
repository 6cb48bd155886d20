# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: Is Speed Snap very fast?
description: The length of finished games, for flawless players and for players who call wrongly once in 1,000 looks.
table:
  seats: fixed
  games: 200k
axes:
  game: [snap, speed-snap, easy-snap]
  players: [2, 4]
  params.falseCall: [0, 0.001]
