"""The command line and the Python API put the same questions, and neither ignores an option in silence."""

import re
import shlex
import warnings
from pathlib import Path

import pytest

import jumpline
from interface import ENDED, GAME, TABLES, YARD
from jumpline import balance, defend, drop, odds, odds_all, plan_all, reach, resolve, result, search, sight, survey

FILES = {
    "yard": YARD,
    "tables": TABLES,
    "game": GAME,
    "ended": ENDED,
    "aimless": YARD.replace("objective: well, ", ""),
    "waiting": YARD.replace(", jump: {start: [6, 16], heading: 90}", ""),
    "unplaced": YARD.replace("figures: [[12, 8]]", "size: 1"),
    "pair": YARD.replace("[[12, 8]]", "[[12, 8], [17, 12]]"),
    "marching": re.sub(r".*paratroops.*\n", "", YARD),
    "random": YARD.replace("towards: 180", "towards: random"),
    "driftless": TABLES.replace("towards: 90", "towards: random"),
    "flooded": YARD.replace("24,0 30,0 30,20 24,20", "0,0 30,0 30,20 0,20"),
}
NO_OBJECTIVE = "was not used. There is no objective to measure from, so every fit man counts."
NOBODY_JUMPS = "was not used. Nobody jumps here, so only the marches are compared."


@pytest.fixture
def ask(cli):
    """Runs a command such as `odds yard --all`, with that file written as a.yaml."""

    def run(call):
        command, name, *rest = shlex.split(call)
        Path("a.yaml").write_text(FILES[name], "utf-8")
        return cli(command, "a.yaml", *rest, "--json")

    return run


def in_pythons_words(text):
    text = text.replace("--pin", "--pinned").replace("--wind", "--with_wind").replace("--what-if", "--what_if")
    return re.sub(r"--(\w+)", r"`\1`", text)


# The command, the same in Python, and how each warning begins.
SAME = [
    ("drop yard --unit able --at 12,9", lambda s: drop(s, "able", (12, 9)), []),
    ("reach tables --unit picket", lambda s: reach(s, "picket"), []),
    ("survey yard --start 2,2 --attacker blue", lambda s: survey(s, start=(2, 2), attacker="blue"), []),
    ("survey yard --objective well", lambda s: survey(s, objective="well"), ["--objective was not used. An approach"]),
    ("sight yard --from 2,2 --to 20,10 --to 5,5", lambda s: sight(s, (2, 2), [(20, 10), (5, 5)]), []),
    ("sight yard --from 2,2", lambda s: sight(s, (2, 2)), []),
    ("sight game --unit able", lambda s: sight(s, unit="able"), []),
    ("sight yard --zone yard", lambda s: sight(s, zone="yard"), []),
    ("sight yard --army red", lambda s: sight(s, army="red"), []),
    ("plan yard --unit able --caution careful", lambda s: search(s, "able", caution="careful"), []),
    ("plan yard --all --caution middling", lambda s: plan_all(s, caution="middling"), []),
    ("result ended", result, []),
    ("result game", result, ["The game is not over."]),
    ("result yard", result, ["No game has been started."]),
    ("odds yard --unit able --wind 90 --force 2", lambda s: odds(s.with_wind(90, 2), "able"), []),
    ("odds yard --unit able --force 2", lambda s: odds(s.with_wind(None, 2), "able"), []),
    ("odds yard --unit able --wind 10", lambda s: odds(s.with_wind(10, None), "able"), []),
    ("odds yard --unit able --each --within 3", lambda s: odds(s, "able", each=True, within=3), []),
    ("odds yard --unit able --heading 0", lambda s: odds(s, "able", heading=0), []),
    ("odds yard --unit able --start 20,10", lambda s: odds(s, "able", start=(20, 10)), []),
    (
        "odds waiting --unit baker --start 9,9 --heading 45",
        lambda s: odds(s.with_line("baker", (9, 9), 45), "baker"),
        [],
    ),
    ("odds yard --unit able --within 0", lambda s: odds(s, "able", within=0), [f"--within {NO_OBJECTIVE}"]),
    ("odds yard --unit able --by walk", lambda s: odds(s, "able", by="walk"), [f"--by {NO_OBJECTIVE}"]),
    (
        "odds aimless --unit able --each --within 5",
        lambda s: odds(s, "able", each=True, within=5),
        ["--each was not used. No squad has", f"--within {NO_OBJECTIVE}"],
    ),
    (
        "odds yard --all --each --objective well",
        lambda s: odds_all(s, each=True, objective="well"),
        ["--objective was not used. Every squad"],
    ),
    (
        "odds waiting --all --objective well --within 4 --by walk",
        lambda s: odds_all(s, objective="well", within=4, by="walk"),
        ["“baker” has no jump line yet."],
    ),
    ("jump yard --unit able --dice '7,1,1 1,2,3'", lambda s: resolve(s, "able", dice=[(7, 1, 1), (1, 2, 3)]), []),
    ("jump tables --all --dice '3@90 hit 2@0'", lambda s: resolve(s, None, dice=["3@90", "hit", "2@0"]), []),
    ("jump random --unit able --seed 0", lambda s: resolve(s, "able", seed=0), []),
    ("jump waiting --all --seed 4", lambda s: resolve(s, None, seed=4), ["“baker” has no jump line yet."]),
    ("jump game --unit able", lambda s: resolve(s, "able"), []),
    (
        "plan yard --unit baker --each --within 4 --zone yard",
        lambda s: search(s, "baker", each=True, within=4, zone="yard"),
        [],
    ),
    ("plan driftless --unit horsa", lambda s: search(s, "horsa"), []),
    ("plan flooded --unit baker --each", lambda s: search(s, "baker", each=True), ["No line lands any fit man"]),
    (
        "plan yard --all --pin able,baker,picket --apart 2",
        lambda s: plan_all(s, pinned=["able", "baker", "picket"], apart=2),
        ["--pin was not used. No line or post is being chosen for “picket”."],
    ),
    (
        "plan yard --unit baker --pin baker --most-killed 1 --apart 2",
        lambda s: plan_all(s, "baker", pinned="baker", most={"killed": 1}, apart=2),
        ["--apart was not used. Only one squad"],
    ),
    ("odds yard --unit able --unseen", lambda s: odds(s, "able", unseen=True), []),
    ("odds yard --all --each --unseen", lambda s: odds_all(s, each=True, unseen=True), []),
    ("plan yard --unit able --unseen", lambda s: search(s, "able", unseen=True), ["No line lands any fit man"]),
    ("plan yard --all --pin able --unseen", lambda s: plan_all(s, pinned="able", unseen=True), []),
    ("defend yard --unit able --cover", lambda s: defend(s, "able", cover=True), []),
    ("defend pair --all --together 2", lambda s: defend(s, together=2), []),
    ("defend yard --unit able --pin picket", lambda s: defend(s, "able", pinned=["picket"]), []),
    (
        "defend unplaced --unit able --pin picket,able --together 0",
        lambda s: defend(s, "able", pinned=["picket", "able"], together=0),
        ["--pin was not used. “picket” has no posts", "--pin was not used. No line", "--together was not used."],
    ),
    (
        "balance yard --unit baker --pin baker,able --what-if",
        lambda s: balance(s, "baker", pinned=["baker", "able"], what_if=True),
        ["--pin was not used. No line or post is being chosen for “able”."],
    ),
    ("result ended", lambda s: result(s), []),
    (
        "balance tables --unit stores --need 1 --what-if",
        lambda s: balance(s, "stores", need=1, what_if=True),
        ["--what-if was not used. Changes are tried anyway"],
    ),
    ("balance marching --all", balance, []),
    (
        "balance marching --unit a --objective well --each --within 0 --by walk --pin a --what-if",
        lambda s: balance(s, "a", objective="well", each=True, within=0, by="walk", pinned="a", what_if=True),
        [f"--{flag} {NOBODY_JUMPS}" for flag in ("objective", "each", "within", "by", "unit", "pin", "what-if")],
    ),
    ("balance marching --all --within 5", lambda s: balance(s, within=5), [f"--within {NOBODY_JUMPS}"]),
]


@pytest.mark.parametrize(("call", "function", "beginnings"), SAME, ids=[call for call, *_rest in SAME])
def test_both_give_the_same_answer_and_the_same_warnings(ask, call, function, beginnings):
    result = ask(call)
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert function(jumpline.load("a.yaml")) == result.json
    said = [line.removeprefix("warning: ") for line in result.err.splitlines()]
    assert [line[: len(start)] for line, start in zip(said, beginnings, strict=True)] == beginnings
    assert [str(each.message) for each in caught] == [in_pythons_words(line) for line in said]
    assert all((each.category, each.filename) == (UserWarning, __file__) for each in caught)


def test_every_question_is_compared():
    called = {name for _call, function, _said in SAME for name in function.__code__.co_names}
    makers = {"fit", "generate"}  # which also give a scenario, and are compared in their commands' tests
    assert set(jumpline.__all__) - called == {"InputError", "Scenario", "__version__", "load", "save"} | makers


REFUSED = [
    ("odds waiting --unit baker --heading 5", lambda s: odds(s, "baker", heading=5), 1, "with --start and --heading"),
    ("odds yard --unit able --side red", lambda s: odds(s, "able"), 1, "This side cannot know"),
    ("plan random --unit able", lambda s: search(s, "able"), 1, "Give its heading with --wind"),
    ("plan yard --unit able --zone yrad", lambda s: search(s, "able", zone="yrad"), 1, "Did you mean “yard”?"),
    ("balance yard --unit able --need 3", lambda s: balance(s, "able", need=3), 1, "must be from 1 to 2"),
    ("balance marching --all --need 3", lambda s: balance(s, need=3), 1, "no paratroops"),
    ("defend random --all", defend, 1, "Give its heading with --wind"),
    ("jump yard --unit able --dice 1,2", lambda s: resolve(s, "able", dice=[(1, 2)]), 1, "--dice: Roll 1"),
    ("jump yard --unit able", lambda s: resolve(s, "able"), 2, "Give --dice or --seed"),
    ("jump game --unit baker", lambda s: resolve(s, "baker"), 2, "Give --dice or --seed"),
    ("jump marching --all --seed 1", lambda s: resolve(s, None, seed=1), 1, "No squad has a jump line"),
]


@pytest.mark.parametrize(("call", "function", "status", "words"), REFUSED, ids=[call for call, *_rest in REFUSED])
def test_both_refuse_in_the_same_words(ask, call, function, status, words):
    result = ask(call)
    with pytest.raises(jumpline.InputError) as refusal:
        function(jumpline.load("a.yaml", side="red" if "--side" in call else None))
    assert (result.status, words in result.err) == (status, True)
    assert in_pythons_words(result.err).endswith(f"error: {refusal.value}\n")


@pytest.mark.parametrize(
    ("call", "extra"),
    [
        ("drop yard --unit able --at 1,1", "--wind 0 --force 0"),
        ("reach yard --unit picket", "--wind 90 --force 2"),
        ("sight yard --from 2,2", "--wind 90 --force 2"),
        ("balance marching --all", "--wind 90 --force 2"),
        ("plan tables --unit horsa", "--pin horsa --apart 0"),
        ("jump yard --all --seed 1", "--unit baker"),
        ("odds yard --all", "--by straight"),
    ],
)
def test_a_flag_that_the_command_has_no_use_for_is_named(ask, call, extra):
    plain, given = ask(call), ask(f"{call} {extra}")
    assert (given.status, given.json, plain.err) == (0, plain.json, "")
    assert re.findall(r"warning: (\S+) was not used", given.err) == extra.split()[::2]


def test_a_distance_from_no_objective_is_bad_usage_but_a_script_is_only_warned(ask):
    assert ask("odds yard --unit able --within 10").status == 2
    yard = jumpline.load("a.yaml")
    with pytest.warns(UserWarning, match="`within` was not used"):
        assert odds(yard, "able", within=10) == odds(yard, "able", within=30, by="straight")


def test_each_option_changes_what_it_should(ask):
    ask("check pair")
    pair = jumpline.load("a.yaml")
    assert odds(pair, "able", heading=0) == odds(pair.with_line("able", (6, 10), 0), "able") != odds(pair, "able")
    assert odds(pair, "able", start=(20, 5)) == odds(pair.with_line("able", (20, 5), 90), "able")
    scores = [odds(pair, "able", **aim)["score"] for aim in ({"each": True, "within": 4}, {"each": True}, {})]
    assert scores[0] < scores[1] == pytest.approx(scores[2])
    assert all(12 <= line["start"][0] <= 17 for line in search(pair, "baker", zone="yard")["lines"])
    assert list(plan_all(pair, "baker", pinned="baker")["plans"][0]["lines"]) == ["baker"]
    men = resolve(pair, None, dice=[(1, 1, 1), (2, 1, 1), (3, 1, 1)])["men"]
    assert [(man["unit"], man["dice"][0]) for man in men] == [("able", 1), ("able", 2), ("baker", 3)]


def test_what_if_says_what_the_scenarios_own_lines_score(ask):
    own = ask("balance yard --unit able --pin able --what-if").json["own_lines"]
    assert own["answered"] == ask("defend yard --unit able").json["score"] < own["unopposed"]


def test_a_script_can_read_the_warnings_that_a_command_prints(cli):
    Path("a.yaml").write_text(YARD.replace("30,0 30,20", "30,20 30,0") + "secert: true\n")
    said = cli("drop", "a.yaml", "--unit", "able", "--at", "1,1").err.splitlines()
    game = jumpline.load("a.yaml")
    assert game.warnings == game.with_wind(0, 1).with_line("able", (1, 1), 0).warnings == said
    assert len(said) == 2


def test_the_editor_says_that_a_side_needs_a_scenario(cli, monkeypatch):
    monkeypatch.setattr("jumpline.ui.shell.application.run_editor", lambda _path, _side: 0)
    assert cli("--side", "red") == (0, "", "warning: --side was not used. No scenario was given.\n")
    assert cli("a.yaml", "--side", "red").err == ""


GLIDERS = """\
board: {width: 120, height: 90}
wind: {towards: 0, force: 1}
units:
  - {id: g, size: 4, drop: glider, jump: {start: [60, 45], heading: 0}}
  - {id: pod, size: 4, drop: scatter_d6}
"""


@pytest.mark.parametrize(
    ("call", "unused"),
    [
        ("odds --unit g --heading 45", ["--heading"]),
        ("odds --unit g --wind 10 --force 1", ["--wind"]),
        ("odds --unit g --wind 10 --force 2", []),
        ("odds --unit pod --start 60,45 --wind 10 --force 2", ["--wind", "--force"]),
        ("plan --unit g --wind 10", ["--wind"]),
    ],
)
def test_a_flag_that_a_drop_method_has_no_use_for_is_named(cli, tmp_path, call, unused):
    (tmp_path / "gliders.yaml").write_text(GLIDERS, "utf-8")
    result = cli(*call.split(), "gliders.yaml")
    assert (result.status, re.findall(r"warning: (\S+) was not used", result.err)) == (0, unused)
    assert "Heading" not in result.out
