import json
import sys
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest

import snaplab
from snaplab import command

ROOT = Path(__file__).parents[2]


def test_the_package_has_the_version_of_the_command():
    assert metadata.version("snaplab") == json.loads((ROOT / "package.json").read_text())["version"]


def test_all_seats_at_many_tables():
    with snaplab.Connection(tables=64, players=3, all_seats=True, observation=2, seed=1) as tables:
        state, wins = tables.reset(), np.zeros(3)
        for _ in range(30):
            assert (tables.observe()[np.arange(64), state["seats"] - 1] == state["observations"]).all()
            state = tables.step(state["masks"].argmax(axis=1))
            assert (state["rewards"].sum(axis=1) == state["terminated"]).all()
            wins += state["rewards"].sum(axis=0)
        assert wins.min() > 10


def test_a_refused_step_changes_nothing():
    with snaplab.Connection(deal="1W 2W/3W/6W 10S", seats="fixed") as table:
        table.reset()
        for actions, message in ([65536 + 18], "from 0 to 74"), ([18.5], "whole"), ([18, 18], "a list of 1"):
            with pytest.raises(snaplab.SnaplabError, match=message):
                table.step(actions)
        assert table.step([18])["rewards"].tolist() == [1]
    with pytest.raises(snaplab.SnaplabError, match="is closed"):
        table.reset()


def test_errors_carry_the_reason():
    with pytest.raises(snaplab.SnaplabError, match=r"(?s)exit code 2.*--players"):
        snaplab.Connection(players=99)
    with snaplab.Connection() as table:
        table.process.kill()
        table.process.wait()
        with pytest.raises(snaplab.SnaplabError, match="ended with exit code"):
            table.reset()


def test_a_wrong_command_says_how_to_give_the_right_one(tmp_path):
    for wrong in tmp_path / "missing", [sys.executable, "-c", "print('hello')"]:
        with pytest.raises(snaplab.SnaplabError, match="SNAPLAB_COMMAND"):
            snaplab.Connection(wrong)


def test_where_the_command_is_found(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("SNAPLAB_COMMAND", "npx 'snap lab'")
    assert snaplab.find_command() == ["npx", "snap lab"]
    assert snaplab.find_command(Path("cli.js")) == ["node", "cli.js"]
    monkeypatch.delenv("SNAPLAB_COMMAND")
    assert snaplab.find_command() == ["node", str(ROOT / "dist" / "cli.js")]
    monkeypatch.setattr(command, "_list_source_roots", list)
    with pytest.raises(snaplab.SnaplabError, match="cannot find the snaplab command"):
        snaplab.find_command()
    (tmp_path / "snaplab").touch(0o755)
    assert snaplab.find_command() == [str(tmp_path / "snaplab")]
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules" / "snaplab").symlink_to(ROOT)
    assert snaplab.find_command() == ["node", str(tmp_path / "node_modules" / "snaplab" / "dist" / "cli.js")]
