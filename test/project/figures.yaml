# The source of each figure in the manual. A test holds the two equal, and `npx tsx scripts/figures.ts` writes the
# figures anew from their sources.
#
# A key is enough of the words around a figure to find it, with # for the figure and ... for any other. In a table it is
# "| labels of the row | head of the column | #". A source is one of these, or a list of them, whose sum is taken:
#
#   FILE.csv | COLUMN=VALUE; COLUMN=VALUE | COLUMN    a row and a column of a file in results/studies
#   FILE.txt | LABEL | N                              the Nth figure on a line of a file in results/benchmarks;
#                                                     LABEL may be "START OF THE PARAGRAPH > LABEL"
#   not measured                                      a setting, a goal or a version
#
# A further "| FACTOR" multiplies a source.

README.md:
  "You need Node #": not measured
  "need Node ..., or #": not measured
  "Of two-player games, #": forever/results.csv | game=snap; players=2; overturn_when=next-turn | endless_rate
  "no ties it is #": forever-ties/results.csv | tie_ms=0; entrants=ex-gaussian | endless_rate
  "50 ms it is #": forever-ties/results.csv | tie_ms=50; entrants=ex-gaussian | endless_rate
  "and a card every #": not measured
  "the median game takes #": forever-mistakes/results.csv | players_are=wrong once in 1000 looks | minutes_median
  "in ten takes over #": forever-mistakes/results.csv | players_are=wrong once in 1000 looks | minutes_p90
  "Snap family runs at #": "speed.txt | Snap family, built in: geometric mean | 1"
  "and Exploding Snap at #": "speed.txt | Exploding Snap, built in: geometric mean | 1"
  "Casella and others (arXiv #": not measured

docs/exploding-strategies.md:
  "of 10,000,000 games gains #": tune-hand-reader/tune.csv | | difference
  "| random | win rate | #": strength/results.csv | contender=random | entrant_1_win_rate
  "| lookahead.ts | win rate | #": strength/results.csv | contender=lookahead.ts | entrant_1_win_rate
  "| hand-reader | win rate | #": strength/results.csv | contender=hand-reader | entrant_1_win_rate
  "| ismcts | win rate | #": strength/results.csv | contender=ismcts | entrant_1_win_rate
  "| clairvoyant (cheats) | win rate | #": strength/results.csv | contender=clairvoyant | entrant_1_win_rate

docs/findings.md:
  "and a turn takes #": not measured
  "who never call wrongly. # of their games are": forever/results.csv | game=snap; players=2; overturn_when=next-turn | endless_rate
  "Of 10,000,000 games, #": forever-10m/endings.csv | reason=dead-loop | rate
  "a dead loop, and #": forever-10m/endings.csv | reason=no-match | rate
  "ties the share is #": forever-ties/results.csv | tie_ms=0; entrants=ex-gaussian | endless_rate
  "It is # if calls": forever-ties/results.csv | tie_ms=50; entrants=ex-gaussian | endless_rate
  "50 ms tie, and #": forever-ties/results.csv | tie_ms=200; entrants=ex-gaussian | endless_rate
  "two adult players leave #": forever-ties/results.csv | tie_ms=20; entrants=adult | endless_rate
  "| 2 | Snap | #": forever/results.csv | game=snap; players=2; overturn_when=next-turn | endless_rate
  "| 2 | Snap, overturnWhen=at-once | #": forever/results.csv | game=snap; players=2; overturn_when=at-once | endless_rate
  "| 2 | Speed Snap | #": forever/results.csv | game=speed-snap; players=2; overturn_when=next-turn | endless_rate
  "| 3 | Snap | #": forever/results.csv | game=snap; players=3; overturn_when=next-turn | endless_rate
  "| 3 | Snap, overturnWhen=at-once | #": forever/results.csv | game=snap; players=3; overturn_when=at-once | endless_rate
  "| 3 | Speed Snap | #": forever/results.csv | game=speed-snap; players=3; overturn_when=next-turn | endless_rate
  "| 4 | Snap | #": forever/results.csv | game=snap; players=4; overturn_when=next-turn | endless_rate
  "| 4 | Snap, overturnWhen=at-once | #": forever/results.csv | game=snap; players=4; overturn_when=at-once | endless_rate
  "| 4 | Speed Snap | #": forever/results.csv | game=speed-snap; players=4; overturn_when=next-turn | endless_rate
  "pairs is endless in #": forever-packs/results.csv | ranks=13; copies=2 | endless_rate
  "| in 100 looks | median minutes | #": forever-mistakes/results.csv | players_are=wrong once in 100 looks | minutes_median
  "| in 100 looks | 9 in 10 end within | #": forever-mistakes/results.csv | players_are=wrong once in 100 looks | minutes_p90
  "| in 100 looks | median turns | #": forever-mistakes/results.csv | players_are=wrong once in 100 looks | turns_median
  "| in 100 looks | mean turns | #": forever-mistakes/results.csv | players_are=wrong once in 100 looks | turns_mean
  "| in 1,000 | median minutes | #": forever-mistakes/results.csv | players_are=wrong once in 1000 looks | minutes_median
  "| in 1,000 | 9 in 10 end within | #": forever-mistakes/results.csv | players_are=wrong once in 1000 looks | minutes_p90
  "| in 1,000 | median turns | #": forever-mistakes/results.csv | players_are=wrong once in 1000 looks | turns_median
  "| in 1,000 | mean turns | #": forever-mistakes/results.csv | players_are=wrong once in 1000 looks | turns_mean
  "| in 10,000 | median minutes | #": forever-mistakes/results.csv | players_are=wrong once in 10000 looks | minutes_median
  "| in 10,000 | 9 in 10 end within | #": forever-mistakes/results.csv | players_are=wrong once in 10000 looks | minutes_p90
  "| in 10,000 | median turns | #": forever-mistakes/results.csv | players_are=wrong once in 10000 looks | turns_median
  "| in 10,000 | mean turns | #": forever-mistakes/results.csv | players_are=wrong once in 10000 looks | turns_mean
  "of all matches leave #": forever-mistakes/results.csv | players_are=missing 50% of matches | endless_rate
  "| ties by lot (ties=random) | endless | #": forever-cures/results.csv | shuffle=never; ties=by lot; decks=1 | endless_rate
  "| ties by lot (ties=random) | mean turns | #": forever-cures/results.csv | shuffle=never; ties=by lot; decks=1 | turns_mean
  "| shuffle on turning over (overturn=shuffled) | endless | #": forever-cures/results.csv | shuffle=on turning over; ties=to the pool; decks=1 | endless_rate
  "| shuffle on turning over (overturn=shuffled) | mean turns | #": forever-cures/results.csv | shuffle=on turning over; ties=to the pool; decks=1 | turns_mean
  "| both | endless | #": forever-cures/results.csv | shuffle=on turning over; ties=by lot; decks=1 | endless_rate
  "| both | mean turns | #": forever-cures/results.csv | shuffle=on turning over; ties=by lot; decks=1 | turns_mean
  "| two decks | endless | #": forever-cures/results.csv | shuffle=never; ties=to the pool; decks=2 | endless_rate
  "| two decks | mean turns | #": forever-cures/results.csv | shuffle=never; ties=to the pool; decks=2 | turns_mean
  "| all three | endless | #": forever-cures/results.csv | shuffle=on turning over; ties=by lot; decks=2 | endless_rate
  "| all three | mean turns | #": forever-cures/results.csv | shuffle=on turning over; ties=by lot; decks=2 | turns_mean
  "| 0 | Snap | #": reflexes/results.csv | game=snap; entrant_1_mu=400 | entrant_1_win_rate
  "| 0 | Speed Snap | #": reflexes/results.csv | game=speed-snap; entrant_1_mu=400 | entrant_1_win_rate
  "| 0 | Easy Snap | #": reflexes/results.csv | game=easy-snap; entrant_1_mu=400 | entrant_1_win_rate
  "| 10 ms | Snap | #": reflexes/results.csv | game=snap; entrant_1_mu=390 | entrant_1_win_rate
  "| 10 ms | Speed Snap | #": reflexes/results.csv | game=speed-snap; entrant_1_mu=390 | entrant_1_win_rate
  "| 10 ms | Easy Snap | #": reflexes/results.csv | game=easy-snap; entrant_1_mu=390 | entrant_1_win_rate
  "| 50 ms | Snap | #": reflexes/results.csv | game=snap; entrant_1_mu=350 | entrant_1_win_rate
  "| 50 ms | Speed Snap | #": reflexes/results.csv | game=speed-snap; entrant_1_mu=350 | entrant_1_win_rate
  "| 50 ms | Easy Snap | #": reflexes/results.csv | game=easy-snap; entrant_1_mu=350 | entrant_1_win_rate
  "errs, calling wrongly in #": not measured
  "of one half to #": reflexes-mistakes/results.csv | mistakes=1% wrong calls; entrant_1_mu=400 | entrant_1_win_rate
  "Missing # of matches": not measured
  "matches lowers it to #": reflexes-mistakes/results.csv | mistakes=5% missed; entrant_1_mu=400 | entrant_1_win_rate
  "ten, and still wins #": reflexes-mistakes/results.csv | mistakes=10% wrong calls; entrant_1_mu=350 | entrant_1_win_rate
  "that we tried is #": not measured
  "is ..., which wins #": reflexes-trade/results.csv | entrant_1_threshold=0.4; penalty=1 | entrant_1_win_rate
  "Yet # beats": not measured
  "Yet ... beats #": not measured
  "... beats ... in #": reflexes-rivals/results.csv | entrant_1_threshold=0.3; entrant_2_threshold=0.4 | entrant_1_win_rate
  "deck, four players leave #": two-decks/results.csv | players=4; decks=1 | endless_rate
  "game for four from #": two-decks/results.csv | players=4; decks=1 | minutes_mean
  "four from ... to #": two-decks/results.csv | players=4; decks=2 | minutes_mean
  "in a median of #": children/results.csv | field=age-6; game=easy-snap; child=plays | minutes_median
  "..., where Snap takes #": children/results.csv | field=age-6; game=snap; child=plays | minutes_median
  "whoever begins wins only #": children/results.csv | field=age-6; game=easy-snap; child=plays | seat_1_win_rate
  "beats an adult in #": children/results.csv | field=adult; game=easy-snap; child=plays | entrant_1_win_rate
  "who never calls wins #": children/results.csv | field=adult; game=easy-snap; child=never calls | entrant_1_win_rate
  "| Easy Snap | cards | age 6 | 41 to 11: #": handicap-cards/results.csv | handicap=41,11; entrant_1=age-6; game=easy-snap | entrant_1_win_rate
  "| Easy Snap | cards | age 11 | 39 to 13: #": handicap-cards/results.csv | handicap=39,13; entrant_1=age-11; game=easy-snap | entrant_1_win_rate
  "| Easy Snap | adult waits | age 6 | 320 ms: #": handicap-waiting/results.csv | entrant_2_judge=320; entrant_1=age-6; game=easy-snap | entrant_1_win_rate
  "| Easy Snap | adult waits | age 11 | 105 ms: #": handicap-waiting/results.csv | entrant_2_judge=105; entrant_1=age-11; game=easy-snap | entrant_1_win_rate
  "| Snap | cards | age 6 | 51 to 1: #": handicap-cards/results.csv | handicap=51,1; entrant_1=age-6; game=snap | entrant_1_win_rate
  "| Snap | cards | age 11 | 51 to 1: #": handicap-cards/results.csv | handicap=51,1; entrant_1=age-11; game=snap | entrant_1_win_rate
  "| Snap | adult waits | age 6 | 320 ms: #": handicap-waiting/results.csv | entrant_2_judge=320; entrant_1=age-6; game=snap | entrant_1_win_rate
  "| Snap | adult waits | age 11 | 105 ms: #": handicap-waiting/results.csv | entrant_2_judge=105; entrant_1=age-11; game=snap | entrant_1_win_rate
  "so even is about #":
    - handicap-waiting/results.csv | entrant_2_judge=320; entrant_1=age-6; game=snap | entrant_1_win_rate | 0.5
    - handicap-waiting/results.csv | entrant_2_judge=320; entrant_1=age-6; game=snap | entrant_2_win_rate | 0.5
  "| Easy Snap | median minutes, equals | #": house-rules/results.csv | game=easy-snap; entrant_1_mu=400 | minutes_median
  "| Easy Snap | wins of a player 50 ms quicker | #": house-rules/results.csv | game=easy-snap; entrant_1_mu=350 | entrant_1_win_rate
  "| Slapjack | median minutes, equals | #": house-rules/results.csv | game=../examples/games/slapjack.ts; entrant_1_mu=400 | minutes_median
  "| Slapjack | wins of a player 50 ms quicker | #": house-rules/results.csv | game=../examples/games/slapjack.ts; entrant_1_mu=350 | entrant_1_win_rate
  "| Sandwich Snap | median minutes, equals | #": house-rules/results.csv | game=../examples/games/sandwich-snap.ts; entrant_1_mu=400 | minutes_median
  "| Sandwich Snap | wins of a player 50 ms quicker | #": house-rules/results.csv | game=../examples/games/sandwich-snap.ts; entrant_1_mu=350 | entrant_1_win_rate
  "| Egyptian Ratscrew | median minutes, equals | #": house-rules/results.csv | game=../examples/games/egyptian-ratscrew.ts; entrant_1_mu=400 | minutes_median
  "| Egyptian Ratscrew | wins of a player 50 ms quicker | #": house-rules/results.csv | game=../examples/games/egyptian-ratscrew.ts; entrant_1_mu=350 | entrant_1_win_rate
  "four random players from #": house-rules-exploding/results.csv | game=exploding-snap | turns_mean
  "players from ... to #": house-rules-exploding/results.csv | game=../examples/games/exploding-reverse.ts | turns_mean
  "monte-carlo among them wins #": house-rules-exploding/results.csv | game=exploding-snap; first_player=monte-carlo | entrant_1_win_rate
  "without the rule and #": house-rules-exploding/results.csv | game=../examples/games/exploding-reverse.ts; first_player=monte-carlo | entrant_1_win_rate
  "| Snap | mean, flawless | #": speed/results.csv | game=snap; players=2; false_call=0 | turns_mean
  "| Snap | median, with wrong calls | #": speed/results.csv | game=snap; players=2; false_call=0.001 | turns_median
  "| Snap | mean, with wrong calls | #": speed/results.csv | game=snap; players=2; false_call=0.001 | turns_mean
  "| Speed Snap | mean, flawless | #": speed/results.csv | game=speed-snap; players=2; false_call=0 | turns_mean
  "| Speed Snap | median, with wrong calls | #": speed/results.csv | game=speed-snap; players=2; false_call=0.001 | turns_median
  "| Speed Snap | mean, with wrong calls | #": speed/results.csv | game=speed-snap; players=2; false_call=0.001 | turns_mean
  "| Easy Snap | mean, flawless | #": speed/results.csv | game=easy-snap; players=2; false_call=0 | turns_mean
  "| Easy Snap | median, with wrong calls | #": speed/results.csv | game=easy-snap; players=2; false_call=0.001 | turns_median
  "| Easy Snap | mean, with wrong calls | #": speed/results.csv | game=easy-snap; players=2; false_call=0.001 | turns_mean
  "| planning one's own hand | worth | #": hand-reading-worth/planHand/compare.csv | | difference
  "| keeping face cards from a Dervish | worth | #": hand-reading-worth/guardFaces/compare.csv | | difference
  "| forcing draws | worth | #": hand-reading-worth/forceDraws/compare.csv | | difference
  "| reading hands | worth | #": hand-reading-worth/reading/compare.csv | | difference
  "| leading rounds that all can follow | worth | #": hand-reading-worth/leadRounds/compare.csv | | difference
  "Seat 1 wins #": table-size/results.csv | players=2; entrant_1=greedy | seat_1_win_rate | 2
  "1 wins ... to #": table-size/results.csv | players=5; entrant_1=greedy | seat_1_win_rate | 5
  "| 2 | seat 1 wins, all greedy | #": table-size/results.csv | players=2; entrant_1=greedy | seat_1_win_rate
  "| 2 | mean turns | #": table-size/results.csv | players=2; entrant_1=greedy | turns_mean
  "| 2 | skill | #": table-size/elo.csv | players=2 | elo
  "| 4 | seat 1 wins, all greedy | #": table-size/results.csv | players=4; entrant_1=greedy | seat_1_win_rate
  "| 4 | mean turns | #": table-size/results.csv | players=4; entrant_1=greedy | turns_mean
  "| 4 | skill | #": table-size/elo.csv | players=4 | elo
  "| 6 | seat 1 wins, all greedy | #": table-size/results.csv | players=6; entrant_1=greedy | seat_1_win_rate
  "| 6 | mean turns | #": table-size/results.csv | players=6; entrant_1=greedy | turns_mean
  "| 6 | skill | #": table-size/elo.csv | players=6 | elo
  "| 8 | seat 1 wins, all greedy | #": table-size/results.csv | players=8; entrant_1=greedy | seat_1_win_rate
  "| 8 | mean turns | #": table-size/results.csv | players=8; entrant_1=greedy | turns_mean
  "| 8 | skill | #": table-size/elo.csv | players=8 | elo
  "goes on to lose #": half-time/measures.csv | measure=half_time_leader_loses | mean

docs/long-runs.md:
  "one thread each reach #": queue.txt | snap > rate of the queue over that of two threads | 1
  "A batch costs Redis #": queue.txt | snap > Redis, CPU ms a batch | 1
  "CPU, and the coordinator #": queue.txt | snap > coordinator, CPU ms a batch | 1

docs/performance.md:
  "| Snap family | ratio | #": "speed.txt | Snap family, built in: geometric mean | 1"
  "| Snap family | less start-up | #": "speed.txt | Snap family, built in: geometric mean | 2"
  "| Snap family | goal | #": not measured
  "Snap family > | the same, with a user's .ts player | ratio | #": "speed.txt | Snap family, user's .ts: geometric mean | 1"
  "Snap family > | the same, with a user's .ts player | less start-up | #": "speed.txt | Snap family, user's .ts: geometric mean | 2"
  "Snap family > | the same, with a user's .ts player | goal | #": not measured
  "| Exploding Snap | ratio | #": "speed.txt | Exploding Snap, built in: geometric mean | 1"
  "| Exploding Snap | less start-up | #": "speed.txt | Exploding Snap, built in: geometric mean | 2"
  "| Exploding Snap | goal | #": not measured
  "Exploding Snap > | the same, with a user's .ts player | ratio | #": "speed.txt | Exploding Snap, user's .ts: geometric mean | 1"
  "Exploding Snap > | the same, with a user's .ts player | less start-up | #": "speed.txt | Exploding Snap, user's .ts: geometric mean | 2"
  "Exploding Snap > | the same, with a user's .ts player | goal | #": not measured
  "| unedited copies of the rules files | ratio | #": "speed.txt | Copied rules: geometric mean | 1"
  "| unedited copies of the rules files | less start-up | #": "speed.txt | Copied rules: geometric mean | 2"
  "| unedited copies of the rules files | goal | #": not measured
  "| Beggar-my-neighbour | ratio | #": speed.txt | beggar-my-neighbour | 2
  "| Beggar-my-neighbour | less start-up | #": speed.txt | beggar-my-neighbour | 3
  "| Beggar-my-neighbour | goal | #": not measured
  "| ismcts | ratio | #": speed.txt | ismcts | 2
  "| ismcts | less start-up | #": speed.txt | ismcts | 3
  "| ismcts | goal | #": not measured
  "| Snap under half-time.ts | ratio | #": speed.txt | observer half-time.ts | 2
  "| Snap under half-time.ts | less start-up | #": speed.txt | observer half-time.ts | 3
  "| Snap under half-time.ts | goal | #": not measured
  "| Snap under half-time-fast.ts | ratio | #": speed.txt | observer half-time-fast.ts | 2
  "| Snap under half-time-fast.ts | less start-up | #": speed.txt | observer half-time-fast.ts | 3
  "| Snap under half-time-fast.ts | goal | #": not measured
  "| solve, 7 ranks × 2 copies | ratio | #": speed.txt | solve 7 x 2 | 1
  "| solve, 7 ranks × 2 copies | goal | #": not measured
  "| Snap, 2 players | turns, with their races | #":
    - profile.txt | snap, 2 > game/playSnapDuel | 1
    - profile.txt | snap, 2 > ziggurat/exponentialEdge | 1
    - profile.txt | snap, 2 > ziggurat/exGaussianStepByStep | 1
    - profile.txt | snap, 2 > ziggurat/normalEdge | 1
  "| Snap, 2 players | dealing and seeding | #": profile.txt | snap, 2 > deal/deal | 1
  "| Snap, 4 players | turns, with their races | #":
    - profile.txt | snap, 4 > game/playSnapTable | 1
    - profile.txt | snap, 4 > game/playSnapDuel | 1
    - profile.txt | snap, 4 > ziggurat/exponentialEdge | 1
    - profile.txt | snap, 4 > ziggurat/exGaussianStepByStep | 1
    - profile.txt | snap, 4 > ziggurat/normalEdge | 1
  "| Snap, 4 players | dealing and seeding | #": profile.txt | snap, 4 > deal/deal | 1
  "| Easy Snap, 2 players | turns, with their races | #":
    - profile.txt | easy-snap > game/playEasySnapDuel | 1
    - profile.txt | easy-snap > turn/retireEmptySeats | 1
    - profile.txt | easy-snap > ziggurat/exponentialEdge | 1
    - profile.txt | easy-snap > ziggurat/exGaussianStepByStep | 1
    - profile.txt | easy-snap > ziggurat/normalEdge | 1
  "| Easy Snap, 2 players | dealing and seeding | #": profile.txt | easy-snap > deal/deal | 1
  "| Exploding Snap, 4 players | turns, with their races | #": profile.txt | exploding-snap > step/playStep | 1
  "| Exploding Snap, 4 players | dealing and seeding | #":
    - profile.txt | exploding-snap > games/startLane | 1
    - profile.txt | exploding-snap > shuffled-packs/shufflePacks | 1
    - profile.txt | exploding-snap > seats/prepareGame | 1
  "spends # on turns":
    - profile.txt | exploding-snap, 4 players, user's .ts > game/resumeGame | 1
    - profile.txt | exploding-snap, 4 players, user's .ts > game/playOn | 1
    - profile.txt | exploding-snap, 4 players, user's .ts > game/runGame | 1
    - profile.txt | exploding-snap, 4 players, user's .ts > hand/listHand | 1
    - profile.txt | exploding-snap, 4 players, user's .ts > moves/listMovesOnDervish | 1
  "# on dealing and seeding":
    - profile.txt | exploding-snap, 4 players, user's .ts > shuffled-packs/shufflePacks | 1
    - profile.txt | exploding-snap, 4 players, user's .ts > deal/dealShuffled | 1
    - profile.txt | exploding-snap, 4 players, user's .ts > startStreams | 1
    - profile.txt | exploding-snap, 4 players, user's .ts > seats/prepareGame | 1
  "# in JavaScript":
    - profile.txt | exploding-snap, 4 players, user's .ts > playOneGame | 1
    - profile.txt | exploding-snap, 4 players, user's .ts > choose | 1
    - profile.txt | exploding-snap, 4 players, user's .ts > playChunks | 1
  # These two come from a profile that was not kept.
  "# of its time listing legal cards": not measured
  "# in choose": not measured
  "| snaplab --help | figure | #": overheads.txt | --help, ms | 1
  "| a run of 1,000 games | figure | #": overheads.txt | a run of 1,000 games, ms | 1
  "| time of a user's copy of random, over the one in the kernel | figure | #": overheads.txt | time of a user's module over the same built in, 20M games | 1
  "| gain from two workers | figure | #": overheads.txt | gain from two workers, 6M games of Snap | 1
  "| --per-game, for a million games | figure | #": overheads.txt | --per-game, seconds a million games | 1
  "| time of 1,000 cells of 10,000 games, over one run of as many | figure | #": overheads.txt | time of 1,000 cells of 10,000 games over one run of 10M, 2 workers | 1
  "peaks at # MB": overheads.txt | Exploding Snap, 2 workers | 3
  "# MB in 100 million": overheads.txt | Exploding Snap, 2 workers | 9
  "adds about # MB":
    - overheads.txt | Exploding Snap with a user's module, 2 workers | 3
    - overheads.txt | Exploding Snap, 2 workers | 3 | -1
  "rises from # MB": overheads.txt | Snap with --per-game, 2 workers | 3
  "to # MB between": overheads.txt | Snap with --per-game, 2 workers | 6
  "| suit-watcher.ts, which watches every event | games a second | #": features.txt | suit-watcher.ts against three random, games a second | 1
  "| hand-reader | games a second | #": features.txt | hand-reader against three greedy, games a second | 1
  "| bot.py, through exec | games a second | #": features.txt | bot.py against three random, games a second | 1
  "| ismcts | games a second | #": features.txt | ismcts against three greedy, games a second | 1
  "| all seats, 1,024 tables | steps a second | #": environment.txt | all seats, 1,024 tables | 1
  "| Gymnasium, 1,024 tables | steps a second | #": environment.txt | Gymnasium, 1,024 tables | 1
  "| the same, with observation 2 | steps a second | #": environment.txt | with observation 2 | 1
  "| PettingZoo, one table | steps a second | #": environment.txt | PettingZoo, 1 table | 1
  "| OpenSpiel's Crazy Eights, one table | steps a second | #": environment.txt | OpenSpiel 2.0.2, Crazy Eights, 1 table | 1
  "| RLCard's Uno, one table | steps a second | #": environment.txt | RLCard 1.2.0, Uno, 1 table | 1
  "a longest game of #": features.txt | longest Beggar-my-neighbour game in a search of 2M games, cards | 1
  "for as long, give #": features.txt | the same from shuffled deals, in as much time | 1

docs/policies.md:
  "| 2 | learned wins | #": learned/2-players/compare.csv | | win_rate_a
  "| 2 | less what hand-reader wins | #": learned/2-players/compare.csv | | difference
  "| 4 | learned wins | #": learned/4-players/compare.csv | | win_rate_a
  "| 4 | less what hand-reader wins | #": learned/4-players/compare.csv | | difference
  "| 8 | learned wins | #": learned/8-players/compare.csv | | win_rate_a
  "| 8 | less what hand-reader wins | #": learned/8-players/compare.csv | | difference
  "| greedy | gain | #": best-response/gain.csv | target=greedy | gain
  "| hand-reader | gain | #": best-response/gain.csv | target=hand-reader | gain
  "| learned | gain | #": best-response/gain.csv | target=learned | gain
  "| clairvoyant (cheats) | 2 players | #": ranking/2-players/ranking.csv | label=clairvoyant:iterations=100 | rating
  "| clairvoyant (cheats) | 4 players | #": ranking/4-players/ranking.csv | label=clairvoyant:iterations=100 | rating
  "| clairvoyant (cheats) | 8 players | #": ranking/8-players/ranking.csv | label=clairvoyant:iterations=100 | rating
  "| learned | 2 players | #": ranking/2-players/ranking.csv | label=learned | rating
  "| learned | 4 players | #": ranking/4-players/ranking.csv | label=learned | rating
  "| learned | 8 players | #": ranking/8-players/ranking.csv | label=learned | rating
  "| ismcts | 2 players | #": ranking/2-players/ranking.csv | label=ismcts:iterations=100 | rating
  "| ismcts | 4 players | #": ranking/4-players/ranking.csv | label=ismcts:iterations=100 | rating
  "| ismcts | 8 players | #": ranking/8-players/ranking.csv | label=ismcts:iterations=100 | rating
  "| hand-reader | 2 players | #": ranking/2-players/ranking.csv | label=hand-reader | rating
  "| hand-reader | 4 players | #": ranking/4-players/ranking.csv | label=hand-reader | rating
  "| hand-reader | 8 players | #": ranking/8-players/ranking.csv | label=hand-reader | rating
  "| monte-carlo | 2 players | #": ranking/2-players/ranking.csv | label=monte-carlo:samples=10 | rating
  "| monte-carlo | 4 players | #": ranking/4-players/ranking.csv | label=monte-carlo:samples=10 | rating
  "| monte-carlo | 8 players | #": ranking/8-players/ranking.csv | label=monte-carlo:samples=10 | rating
  "| greedy | 2 players | #": ranking/2-players/ranking.csv | label=greedy | rating
  "| greedy | 4 players | #": ranking/4-players/ranking.csv | label=greedy | rating
  "| greedy | 8 players | #": ranking/8-players/ranking.csv | label=greedy | rating
  "| random | 2 players | #": ranking/2-players/ranking.csv | label=random | rating
  "| random | 4 players | #": ranking/4-players/ranking.csv | label=random | rating
  "| random | 8 players | #": ranking/8-players/ranking.csv | label=random | rating

docs/reaction-times.md:
  "ex-gaussian (card-counter.yaml), it wins #": card-counter/results.csv | setting=snap | entrant_1_win_rate
  "games of Snap, and #": card-counter/results.csv | setting=easy-snap | entrant_1_win_rate
  "its edge is gone: #": card-counter/results.csv | setting=all shuffled | entrant_1_win_rate
  "is gone: ... against #": card-counter/results.csv | setting=all shuffled | entrant_2_win_rate

docs/solve.md:
  "| 3 × 4 | states | #": features.txt | solve 3 x 4 | 1
  "| 3 × 4 | seconds | #": features.txt | solve 3 x 4 | 2
  "| 3 × 4 | MB | #": features.txt | solve 3 x 4 | 3
  "| 3 × 4 | endless | #": features.txt | solve 3 x 4 | 4
  "| 3 × 4 | --tie 0.1 | states | #": features.txt | solve 3 x 4 --tie 0.1 | 1
  "| 3 × 4 | --tie 0.1 | seconds | #": features.txt | solve 3 x 4 --tie 0.1 | 2
  "| 3 × 4 | --tie 0.1 | MB | #": features.txt | solve 3 x 4 --tie 0.1 | 3
  "| 3 × 4 | --tie 0.1 | endless | #": features.txt | solve 3 x 4 --tie 0.1 | 4
  "| 3 × 4 | --players 3 | states | #": features.txt | solve 3 x 4 --players 3 | 1
  "| 3 × 4 | --players 3 | seconds | #": features.txt | solve 3 x 4 --players 3 | 2
  "| 3 × 4 | --players 3 | MB | #": features.txt | solve 3 x 4 --players 3 | 3
  "| 3 × 4 | --players 3 | endless | #": features.txt | solve 3 x 4 --players 3 | 4
  "| 7 × 2 | states | #": features.txt | solve 7 x 2 | 1
  "| 7 × 2 | seconds | #": features.txt | solve 7 x 2 | 2
  "| 7 × 2 | MB | #": features.txt | solve 7 x 2 | 3
  "| 7 × 2 | endless | #": features.txt | solve 7 x 2 | 4
  "| 8 × 2 | --max-states 11M | states | #": features.txt | solve 8 x 2 --max-states 11M | 1
  "| 8 × 2 | --max-states 11M | seconds | #": features.txt | solve 8 x 2 --max-states 11M | 2
  "| 8 × 2 | --max-states 11M | MB | #": features.txt | solve 8 x 2 --max-states 11M | 3
  "| 8 × 2 | --max-states 11M | endless | #": features.txt | solve 8 x 2 --max-states 11M | 4
