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
  "Casella and others (arXiv #": not measured
  "above _proves_ that #": first/summary.csv | | endless_rate
  "a card every #": not measured
  "game takes about #": people/results.csv | players_are=wrong once in 1000 looks | minutes_median
  "... minutes, or #.": people/results.csv | players_are=wrong once in 1000 looks | turns_median
  "ten takes over #.": people/results.csv | players_are=wrong once in 1000 looks | turns_p90
  "it, greedy has #": benchmark/standings.csv | label=greedy | points
  "... and hand-reader #.": benchmark/standings.csv | label=hand-reader | points
  "family runs at #": speed.txt | Snap family > geometric mean | 1
  "Exploding Snap at #": speed.txt | Exploding Snap > geometric mean | 1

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
  "| in 1,000 looks | median minutes | #": people/results.csv | players_are=wrong once in 1000 looks | minutes_median
  "| in 1,000 looks | 9 in 10 end within | #": people/results.csv | players_are=wrong once in 1000 looks | minutes_p90
  "| the same, for twins | median minutes | #": people/results.csv | players_are=twins who are as wrong | minutes_median
  "| the same, for twins | 9 in 10 end within | #": people/results.csv | players_are=twins who are as wrong | minutes_p90
  "| in 100 looks | median minutes | #": people/results.csv | players_are=wrong once in 100 looks | minutes_median
  "| in 100 looks | 9 in 10 end within | #": people/results.csv | players_are=wrong once in 100 looks | minutes_p90
  "| the same, with both cures | median minutes | #": people/results.csv | players_are=as wrong, with both cures | minutes_median
  "| the same, with both cures | 9 in 10 end within | #": people/results.csv | players_are=as wrong, with both cures | minutes_p90
  "calls cost nothing, #": people/results.csv | players_are=wrong at no cost | endless_rate
  "are endless, against #": people/results.csv | players_are=flawless twins | endless_rate
  "| none | 100 ms slower | #": blind-calls/results.csv | first_player=100 ms slower, recall 0 | entrant_1_score
  "| none | 300 ms slower | #": blind-calls/results.csv | first_player=300 ms slower, recall 0 | entrant_1_score
  "| half | 100 ms slower | #": blind-calls/results.csv | first_player=100 ms slower, recall 0.5 | entrant_1_score
  "| half | 300 ms slower | #": blind-calls/results.csv | first_player=300 ms slower, recall 0.5 | entrant_1_score
  "| all | 100 ms slower | #": blind-calls/results.csv | first_player=100 ms slower, recall 1 | entrant_1_score
  "| all | 300 ms slower | #": blind-calls/results.csv | first_player=300 ms slower, recall 1 | entrant_1_score
  "a six-year-old scores #": blind-calls/results.csv | first_player=child by reflex | entrant_1_score
  "endless games, and #": blind-calls/results.csv | first_player=child with recall 0.5 | entrant_1_score
  "face up scores #.": blind-calls/results.csv | first_player=child who gambles | entrant_1_score
  "perfect memory from #": blind-calls/results.csv | first_player=stronger who waits | entrant_1_score
  "memory from ... to #. It": blind-calls/results.csv | first_player=stronger who breaks loops | entrant_1_score
  "an equal from #": blind-calls/results.csv | first_player=equal who waits | entrant_1_score
  "from ... to #,": blind-calls/results.csv | first_player=equal who breaks loops | entrant_1_score
  "ms slower from #": blind-calls/results.csv | first_player=weaker who waits | entrant_1_score
  "slower from ... to #.": blind-calls/results.csv | first_player=weaker who breaks loops | entrant_1_score
  "greedy, ismcts wins #": reverse-skill/before/compare.csv | | win_rate_a
  "unedited copy, and #": reverse-skill/after/compare.csv | | win_rate_a
  "hands is worth #": reverse-skill/before/compare.csv | | difference
  "without it, and #": reverse-skill/after/compare.csv | | difference

docs/long-runs.md:
  "thread each reach #": "speed.txt | queue, snap: speed over two threads | 1"
  "batch costs Redis #": "speed.txt | queue, snap: Redis, CPU ms a batch | 1"
  "and the coordinator #.": "speed.txt | queue, snap: coordinator, CPU ms a batch | 1"

docs/performance.md:
  "| Snap family, against C | times the speed | #": speed.txt | Snap family > geometric mean | 1
  "| Exploding Snap, against C | times the speed | #": speed.txt | Exploding Snap > geometric mean | 1
  "| copies of their rules files, against C | times the speed | #": speed.txt | Unedited > geometric mean | 1
  "| crazy-eights.ts, against OpenSpiel | times the speed | #": speed.txt | crazy-eights, 5 players | 1
  "| two workers, against one | times the speed | #": speed.txt | snap, 6M games | 1
  "for Snap takes #": speed.txt | rules file, snap | 1
  "Snap peaks at #": "speed.txt | exploding-snap: 5,000,000 games | 1"
  "games, and at #": "speed.txt | exploding-snap: 50,000,000 games | 1"
  "| suit-watcher.ts, in Exploding Snap | games a second | #": speed.txt | suit-watcher.ts | 1
  "| hand-reader | games a second | #": speed.txt | hand-reader | 1
  "| ismcts | games a second | #": speed.txt | ismcts | 1
  "| bot.py, through exec | games a second | #": speed.txt | bot.py | 1
  "| a module that calls blind, in Snap | games a second | #": speed.txt | user's guesser.ts | 1
  "| Gymnasium, 1,024 tables | steps a second | #": "speed.txt | python: Gymnasium, 1,024 tables | 1"
  "| PettingZoo, one table | steps a second | #": "speed.txt | python: PettingZoo, 1 table | 1"
  "| OpenSpiel's Crazy Eights | steps a second | #": "speed.txt | python: OpenSpiel 2.0.2, Crazy Eights, 1 table | 1"
  "| RLCard's Uno | steps a second | #": "speed.txt | python: RLCard 1.2.0, Uno, 1 table | 1"
  "longest game of #.": "speed.txt | longest: a search of 2M games | 1"
  "as long, give #.": "speed.txt | longest: shuffles, for as long | 1"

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
  "its policy wins #": snap-policy/compare.csv | | win_rate_a

docs/reaction-times.md:
  "ex-gaussian (card-counter.yaml), it wins #": card-counter/results.csv | setting=snap | entrant_1_win_rate
  "games of Snap, and #": card-counter/results.csv | setting=easy-snap | entrant_1_win_rate
  "its edge is gone: #": card-counter/results.csv | setting=all shuffled | entrant_1_win_rate
  "is gone: ... against #": card-counter/results.csv | setting=all shuffled | entrant_2_win_rate

docs/solve.md:
  "| 3 × 4 | states | #": "speed.txt | solve 3 x 4: states | 1"
  "| 3 × 4 | seconds | #": "speed.txt | solve 3 x 4: seconds | 1"
  "| 3 × 4 | MB | #": "speed.txt | solve 3 x 4: MB | 1"
  "| 3 × 4 | --players 3 | states | #": "speed.txt | solve 3 x 4 --players 3: states | 1"
  "| 3 × 4 | --players 3 | seconds | #": "speed.txt | solve 3 x 4 --players 3: seconds | 1"
  "| 3 × 4 | --players 3 | MB | #": "speed.txt | solve 3 x 4 --players 3: MB | 1"
  "| 8 × 2 | --max-states 11M | states | #": "speed.txt | solve 8 x 2 --max-states 11M: states | 1"
  "| 8 × 2 | --max-states 11M | seconds | #": "speed.txt | solve 8 x 2 --max-states 11M: seconds | 1"
  "| 8 × 2 | --max-states 11M | MB | #": "speed.txt | solve 8 x 2 --max-states 11M: MB | 1"
