"""A program written against a release keeps working in every later one."""

import json
from pathlib import Path

import pytest

import jumpline
from games import raid
from interface import interface


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("released/interface-*.json")), ids=lambda path: path.name
)
def test_commands_flags_json_keys_and_python_names_stay(path):
    then, now = json.loads(path.read_text("utf-8")), interface()
    gone = [(name, each) for name, all in then["offers"].items() for each in all if each not in now["offers"][name]]
    demanded = [
        (name, each) for name, all in then["requires"].items() for each in now["requires"][name] if each not in all
    ]
    assert (gone, demanded) == ([], [])


@pytest.mark.parametrize("side", [None, "blue", "red"])
def test_a_script_may_still_try_any_wind_or_line_in_a_locked_game(tmp_path, side):
    raid("rolled").snapshot().write(tmp_path / "game.yaml")
    game = jumpline.load(tmp_path / "game.yaml", side=side)
    tried = game.with_wind(90, 1).with_line("baker", (10, 10), 180)
    assert jumpline.resolve(tried, "baker", dice=[(4, 7, 2)])["men"][0]["at"] == [17, 14]
    assert jumpline.resolve(game, "able", dice=[(4, 7, 2)])["men"][0]["at"] == [34, 42]
    jumpline.save(tried, tmp_path / "tried.yaml")
    assert jumpline.odds(jumpline.load(tmp_path / "tried.yaml"), "baker") == jumpline.odds(tried, "baker")
    assert ("SECRET notes" in (tmp_path / "tried.yaml").read_text("utf-8")) == (side is None)
