"""Prints, as JSON, how fast OpenSpiel's C++ plays Crazy Eights for five with its own random bots, and how the games go."""

import json
import sys
import time

import pyspiel

PLAYERS = 5
GAMES = int(sys.argv[1])
CARDS = 52
SAMPLE = 2000

game = pyspiel.load_game("crazy_eights", {"players": PLAYERS})
bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(PLAYERS)]
started = time.perf_counter()
for seed in range(GAMES):
    pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
rate = GAMES / (time.perf_counter() - started)

# Counted apart from the timing, since it is done in Python.
plays = 0
for seed in range(SAMPLE):
    state = game.new_initial_state()
    pyspiel.evaluate_bots(state, bots, seed)
    plays += sum(step.player >= 0 and step.action < CARDS for step in state.full_history())
print(json.dumps({"rate": rate, "plays": plays / SAMPLE}))
