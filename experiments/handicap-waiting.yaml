# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: How long must an adult wait to give a child an even game?
description: The adult calls later than they could, by a fixed number of milliseconds. The cards are dealt evenly.
table:
  entrant2: adult
  games: 100k
axes:
  entrant2.judge: [0, 50, 100, 105, 110, 150, 200, 250, 320, 325, 400]
  entrant1: [age-6, age-11]
  game: [snap, easy-snap]
