from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import snaplab

RULES_FILE = Path(__file__).parents[2] / "examples" / "games" / "exploding-reverse.ts"
TABLES = [{"players": 4}, {"players": 8, "observation": 2, "max_turns": 12}, {"game": RULES_FILE}]


# PettingZoo gives this advice about any observation with a mask, except in the games that it ships.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each agent")
@pytest.mark.filterwarnings("ignore:reset takes no options")
@pytest.mark.parametrize("flags", TABLES)
def test_api(flags):
    with closing(snaplab.aec_env(seed=1, **flags)) as env:
        api_test(env, num_cycles=200)


@pytest.mark.parametrize("flags", TABLES)
def test_seed(flags):
    seed_test(lambda: snaplab.aec_env(**flags), num_cycles=50)


def test_a_round_worked_out_on_paper():
    with closing(snaplab.aec_env(deal="1W 2W 9G D/3W 7W/4W 7C 8C/6W 10S 11S")) as env:
        names, hand = env.connection.actions, env.connection.parts["hand"]
        env.reset()
        waiting = env.observe("player_2")
        assert [names[card] for card in np.flatnonzero(waiting["observation"][hand])] == ["4W", "7C", "8C"]
        assert not waiting["action_mask"].any()
        with pytest.raises(snaplab.SnaplabError, match=r"\(9G\), which is illegal"):
            env.step(names.index("9G"))
        moves, turns = iter(["1W", "3W", "D"]), []
        for agent in env.agent_iter():
            _, reward, terminated, _, _ = env.last()
            turns.append((agent, reward, terminated))
            env.step(None if terminated else names.index(next(moves)))
        assert turns[:3] == [("player_0", 0, False), ("player_1", 0, False), ("player_0", 0, False)]
        assert sorted(turns[3:]) == [("player_0", 1, True), ("player_1", 0, True), ("player_2", 0, True)]
