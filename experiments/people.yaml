# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: How long does Snap last for people?
description: Two adults, who are drawn anew for each game. Their times are measured, and their wrong calls are assumed.
table:
  entrants: people
  seats: fixed
  games: 500k
axes:
  players are:
    cases:
      flawless: {}
      flawless twins: { params.spread: 0 }
      wrong once in 1000 looks: { params.falseCall: 0.001 }
      twins who are as wrong: { params: { falseCall: 0.001, spread: 0 } }
      wrong at no cost: { params.falseCall: 0.001, rules.penalty: 0 }
      wrong once in 100 looks: { params.falseCall: 0.01 }
      as wrong, with both cures: { params.falseCall: 0.01, rules: { ties: random, overturn: shuffled } }
