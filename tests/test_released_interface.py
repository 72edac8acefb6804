"""A program written against a release keeps working in every later one."""

import json
from pathlib import Path

import pytest

import jumpline
from games import raid
from interface import CALLS, interface
from jumpline.cli.commands import COMMANDS

RECORDS = sorted(Path(__file__).parent.glob("released/interface-*.json"))


def test_commands_flags_json_keys_and_python_names_stay():
    now = interface()  # it takes some seconds, so one test holds it to every record
    gone, demanded = [], []
    for path in RECORDS:
        then = json.loads(path.read_text("utf-8"))
        for name, offered in then["offers"].items():
            gone += [(path.name, name, each) for each in offered if each not in now["offers"].get(name, ())]
        for name, required in then["requires"].items():
            demanded += [(path.name, name, each) for each in now["requires"].get(name, ()) if each not in required]
    assert len(RECORDS) >= 2
    assert (gone, demanded) == ([], [])


def test_the_next_record_will_hold_the_json_of_every_command():
    assert {call.split()[0] for call in CALLS} == set(COMMANDS)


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
