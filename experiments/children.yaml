# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: Does Easy Snap suit young children?
description: >-
  A six-year-old against one rival. Each player's centre is a published simple reaction time, and the spread is our
  assumption. A child who never calls shows how many games the deal alone wins.
table:
  entrant1: age-6
  games: 400k
axes:
  field: [age-6, age-11, adult]
  game: [easy-snap, snap]
  child:
    cases:
      plays: {}
      never calls: { entrant1.miss: 1 }
