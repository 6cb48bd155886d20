# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: How far can a strategy be exploited?
description: >-
  A network that was trained against three copies of a strategy plays them on other deals. A fourth copy would win a
  quarter of the games, so what it wins beyond that is a lower bound on what any player could.
table:
  game: exploding-snap
  players: 4
  games: 1M
axes:
  target:
    cases:
      greedy:
        entrant1: policy:file=../results/studies/best-response-networks/against-greedy.json
        field: greedy
      hand-reader:
        entrant1: policy:file=../results/studies/best-response-networks/against-hand-reader.json
        field: hand-reader
      learned:
        entrant1: policy:file=../results/studies/best-response-networks/against-learned.json
        field: learned
