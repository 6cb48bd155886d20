# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: How much does the tie window matter?
description: >-
  Two-player Snap between flawless equals. Calls within the window tie, and a tie buries cards in the pool. The adult's
  times vary less than the default player's, so adults tie more often.
table:
  seats: fixed
  games: 500k
axes:
  rules.tieMs: [0, 10, 20, 35, 50, 75, 100, 150, 200]
  entrants: [ex-gaussian, adult]
