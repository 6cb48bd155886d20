# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: How many cards give a child an even game?
description: A child is dealt more of the 52 cards than the adult, who does not hold back.
table:
  entrant2: adult
  games: 100k
axes:
  handicap: ["26,26", "32,20", "38,14", "39,13", "40,12", "41,11", "42,10", "46,6", "51,1"]
  entrant1: [age-6, age-11]
  game: [snap, easy-snap]
