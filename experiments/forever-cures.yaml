# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: Which house rules make Snap end?
description: Two flawless players, under every combination of five house rules.
table:
  seats: fixed
  games: 500k
axes:
  shuffle:
    cases:
      never: {}
      winnings: { rules.pickup: shuffled }
      on turning over: { rules.overturn: shuffled }
      both: { rules: { overturn: shuffled, pickup: shuffled } }
  ties:
    cases:
      to the pool: {}
      pool and pile: { rules.poolWin: pool-and-pile }
      by lot: { rules.ties: random }
  rules.decks: [1, 2]
