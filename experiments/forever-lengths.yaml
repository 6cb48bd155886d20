# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: How long does two-player Snap go on?
description: How many games are still going, for flawless players and for players who call wrongly now and then.
table:
  seats: fixed
  games: 1M
axes:
  players are:
    cases:
      flawless: {}
      wrong once in 1000 looks: { params.falseCall: 0.001 }
      wrong once in 100 looks: { params.falseCall: 0.01 }
