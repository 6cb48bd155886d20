# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: Do mistakes make Snap end?
description: Two-player Snap, with both players calling wrongly or missing matches.
table:
  seats: fixed
  games: 500k
axes:
  players are:
    cases:
      flawless: {}
      wrong once in 10000 looks: { params.falseCall: 0.0001 }
      wrong once in 1000 looks: { params.falseCall: 0.001 }
      wrong once in 100 looks: { params.falseCall: 0.01 }
      missing 10% of matches: { params.miss: 0.1 }
      missing 50% of matches: { params.miss: 0.5 }
      missing 90% of matches: { params.miss: 0.9 }
