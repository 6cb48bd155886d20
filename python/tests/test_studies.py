import json
import os
import signal
import subprocess
import threading
from contextlib import closing

import numpy as np
import pytest

import snaplab


def test_run_gives_what_the_command_does():
    result = snaplab.run(game="easy-snap", games=np.int64(2000), max_turns=5000, rules={"tieMs": 0}, per_game=True)
    words = ["run", "--game=easy-snap", "--games=2000", "--rule=tieMs=0", "--json"]
    printed = json.loads(subprocess.check_output([*snaplab.find_command(), *words]))
    assert result.wins["wins"].tolist() == [row["wins"] for row in printed["wins"]]
    assert len(result.games) == 2000
    assert result.wins["cheats"].dtype == bool
    assert repr(result).startswith("Half of the games")


def test_each_study_returns_its_files():
    two = {"entrants": ["age-6", "adult"], "games": 400, "game": "easy-snap"}
    assert snaplab.compare(**two).compare["verdict"][0] == "b-better"
    assert snaplab.tournament(**two).ranking["label"].tolist() == ["adult", "age-6"]
    assert "turns_mean" in snaplab.diff(change={"ties": "random"}, games=200).diff["measure"].tolist()
    grid = snaplab.experiment({"game": "exploding-snap", "games": 600, "axes": {"players": range(2, 4)}})
    assert grid.results["players"].tolist() == [2, 3]
    assert len(snaplab.benchmark("random").tables) == 6


def test_labels_stay_as_they_were_given():
    result = snaplab.run(game="easy-snap", games=300, entrants=["007=adult", "NA=adult", "-x=adult"])
    assert result.wins["label"].tolist() == ["007", "NA", "-x"]
    grid = snaplab.experiment({"game": "easy-snap", "games": 300, "axes": {"seed": ["01", "1.0"]}})
    assert grid.results["seed"].tolist() == ["01", "1.0"]


def test_errors_and_warnings_have_the_words_of_snaplab():
    with pytest.raises(snaplab.SnaplabError, match='^run.. has no option "max_turn"; did you mean "max_turns"'):
        snaplab.run(max_turn=10)
    with pytest.warns(snaplab.SnaplabWarning, match="capped at 5 turns"):
        snaplab.run(games=10, max_turns=5)


def test_an_interrupted_run_can_be_resumed(tmp_path):
    out = tmp_path / "out"

    def interrupt():
        while not (out / "unfinished.snaplab").exists():
            threading.Event().wait(0.05)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        snaplab.run(game="easy-snap", games="5M", out=out)
    assert not (out / "run.json").exists()
    assert snaplab.run(game="easy-snap", games="5M", out=out, resume=True).summary["games"][0] == 5_000_000


def test_an_environment_renders_only_what_its_seat_sees():
    with closing(snaplab.aec_env(deal="1W 2W 9G/3W 7W/6W 10S 11S", render_mode="ansi")) as env:
        env.reset()
        assert env.render().splitlines()[1:] == [
            "pile: 1, with 6W on top",
            "stock: 2",
            "seat 1: 1W 2W 9G",
            "seat 2: 2 cards",
            "seat 1 chooses from: 1W 2W",
        ]
    with closing(snaplab.Env(game="snap", render_mode="ansi")) as env:
        env.reset(seed=1)
        assert "seat 1, to turn: face down 26" in env.render()
