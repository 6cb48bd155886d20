# yaml-language-server: $schema=../schema/experiment.schema.json
format_version: 1
title: When does it pay to call blind?
description: One player who may call blind, against one who never does. Games that nobody wins are shared, so read the scores.
table:
  field: ex-gaussian
  games: 40k
axes:
  first player:
    cases:
      100 ms slower, recall 0: { entrant1: "anticipator:mu=500,recall=0" }
      100 ms slower, recall 0.5: { entrant1: "anticipator:mu=500,recall=0.5" }
      100 ms slower, recall 0.75: { entrant1: "anticipator:mu=500,recall=0.75" }
      100 ms slower, recall 1: { entrant1: "anticipator:mu=500,recall=1" }
      300 ms slower, recall 0: { entrant1: "anticipator:mu=700,recall=0" }
      300 ms slower, recall 0.5: { entrant1: "anticipator:mu=700,recall=0.5" }
      300 ms slower, recall 0.75: { entrant1: "anticipator:mu=700,recall=0.75" }
      300 ms slower, recall 1: { entrant1: "anticipator:mu=700,recall=1" }
      child by reflex: { entrant1: "age-6", field: adult }
      child who gambles: { entrant1: "../examples/strategies/gambler.ts:stake=24+age-6", field: adult }
      child with recall 0.5: { entrant1: "anticipator:recall=0.5+age-6", field: adult }
      child with recall 1: { entrant1: "anticipator+age-6", field: adult }
      equal who waits: { entrant1: "anticipator:recall=0" }
      equal who breaks loops: { entrant1: "anticipator:recall=0,patience=200" }
      stronger who waits: { entrant1: "anticipator:recall=1" }
      stronger who breaks loops: { entrant1: "anticipator:patience=200" }
      weaker who waits: { entrant1: "anticipator:recall=0,mu=450" }
      weaker who breaks loops: { entrant1: "anticipator:recall=0,mu=450,patience=200" }
