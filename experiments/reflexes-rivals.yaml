# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: Is one threshold best against every rival?
description: Two-player Snap between diffusion players. A low threshold is quick and often wrong.
table:
  entrants: [diffusion, diffusion]
  games: 40k
axes:
  entrant1.threshold: [0.1, 0.2, 0.25, 0.3, 0.4]
  entrant2.threshold: [0.2, 0.3, 0.4]
