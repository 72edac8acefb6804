"""What `Session.apply` promises of every command."""

import math
from dataclasses import replace

import pytest
import shapely

from games import (
    RAID,
    WINDY,
    able_down,
    against_the_real_table,
    begun,
    outcomes,
    raid,
    reopened,
    session_of,
    step_of,
    unit,
)
from jumpline.checks.scenario_checks import broken_references
from jumpline.editing import edits, forces, game_state
from jumpline.formats.writing import scenario_text, write_file
from jumpline.model.entities import Division, JumpLine, Label, Objective, Shape, Side, Unit, Zone
from jumpline.model.geometry import Polyline
from jumpline.model.ground import Ground, terrain_of
from jumpline.model.terrain_types import TerrainType
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.session.dice_commands import AnswerCapture, Roll
from jumpline.session.edit_commands import (
    Add,
    ChangeId,
    Move,
    Paste,
    Remove,
    Replace,
    SetProperty,
    SetSetting,
)
from jumpline.session.forces_commands import SetDropMethod
from jumpline.session.game_commands import EndStep
from jumpline.session.game_guard import ground_is_fixed
from jumpline.session.march_commands import GiveOrder
from jumpline.session.results import results_of
from jumpline.session.session import NeedsConfirmation, Session
from jumpline.session.setup_commands import Deploy, SetLine, StayOnTable
from jumpline.session.terrain_commands import Paint, RemoveTerrainType, SetTerrainType
from jumpline.session.views import as_file
from samples import MILL, grown

POND = shapely.box(50, 30, 60, 50)  # where Able's fourth man lands


def test_an_edit_after_an_undo_drops_what_was_undone():
    session = raid()
    for key, text in (("name", "A"), ("place", "B")):
        session.apply(SetSetting(key, text, called=text))
    session.step(-1)
    assert (session.view.name, session.undo_label, session.redo_label) == ("A", "A", "B")
    session.apply(SetSetting("name", "C"))
    assert (session.undo_label, session.redo_label) == ("Change scenario", None)
    session.step(-1)
    assert session.view.name == "A"
    session.step(-9)
    assert (session.view.name, session.undo_label) == ("Raid", None)
    session.step(9)
    assert session.view.name == "C"


def test_a_command_that_changes_nothing_is_no_step():
    session = raid()
    assert not session.apply(SetSetting("name", "Raid")).changed
    assert session.undo_label is None


def test_new_ratings_take_effect_at_once():
    session = raid()
    assert terrain_of(session.view).ground_at((80, 40)) == Ground.ROUGH
    session.apply(SetTerrainType(replace(session.view.types["woods"], difficulty=1)))
    assert terrain_of(session.view).ground_at((80, 40)) == Ground.CLEAR


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda view: Move({view.terrain[0].uid}, (9_999_999, 0)), "too far"),
        (lambda view: Move({view.terrain[0].uid}, (0, -20_000_000)), "too far"),
        (lambda view: Move({view.units[3].uid}, (9_999_999, 0)), "too far"),
        (lambda view: Move({view.objectives[0].uid}, (math.nan, 0)), "not a number"),
        (lambda view: grown(view.board, 0, 20_000_000, 0, 0), "cannot be that size"),
        (lambda view: SetProperty({view.units[0].uid}, "stands", 41), "at most 40"),
        (lambda view: SetProperty({view.units[0].uid}, "size", None), "needs a “size”"),
        (lambda view: SetProperty({view.units[0].uid}, "zone", "moon"), "no zone “moon”"),
        (lambda view: SetProperty({view.units[0].uid}, "id", "baker"), "already in use"),
        (lambda view: SetProperty({view.terrain[0].uid}, "type", "lava"), "“lava” is neither"),
        (lambda view: SetSetting("board.ground", "lava"), "“lava” is neither"),
        (lambda view: SetSetting("board.cell", 0.001), "more than 1000000 cells"),
        (lambda view: SetSetting("name", "half a letter: \ud800"), "cannot be saved"),
        (lambda view: SetTerrainType(replace(view.types["woods"], difficulty=-1)), "too small"),
        (lambda view: Add([Label(text="", at=(1, 1))]), "“text” is missing"),
        (lambda view: Add([Shape(type="road", path=Polyline([(1, 1), (2, 2)]), width=0.00001)]), "too small"),
        (lambda view: SetLine(view.units[0], JumpLine(start=(1, 1), heading=0), 0), "too small"),
    ],
)
def test_what_could_not_be_reopened_is_refused(make, cause):
    session = raid()
    before = session.scenario
    with pytest.raises(InputError, match=cause):
        session.apply(make(session.view))
    assert (session.scenario is before, session.undo_label) == (True, None)


def test_a_squad_cannot_outgrow_the_line_that_the_game_gives_it():
    session = raid("deploy")
    with pytest.raises(InputError, match="at most 40"):
        session.apply(Replace(replace(session.view.units[0], kind="infantry", jump=None, size=1000)))


def test_a_file_that_would_not_open_is_not_written(tmp_path):
    far = edits.move(scenario := raid().scenario, {scenario.terrain[0].uid}, (9_999_999, 0))
    with pytest.raises(InputError, match="would not open again"):
        write_file(tmp_path / "far.yaml", far)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("kind", "id"), [(Objective, "gate"), (Zone, "yard")])
@pytest.mark.parametrize("renamed", [None, "other"])
def test_a_side_may_remove_or_rename_what_hidden_units_use(kind, id, renamed):
    session = raid(viewer="blue")
    thing = session.view.require(kind, id)
    assert session.apply(ChangeId(thing, renamed) if renamed else Remove({thing.uid})) == (True, None)
    assert not list(broken_references(reopened(session.scenario)))
    assert getattr(unit(session, "patrol"), kind.__name__.lower()) == renamed


def test_the_game_follows_renamed_and_removed_things():
    session = raid("moves")
    session.apply(GiveOrder(unit(session, "picket"), (5.0, 25.0), whole_division=True))
    session.apply(step_of(session, "picket", (0, 1)))
    for kind, id in ((Unit, "able"), (Unit, "picket"), (Division, "guards"), (Side, "blue"), (Side, "red")):
        session.apply(ChangeId(session.view.require(kind, id), f"{id}-2"))
    game = session.scenario.game
    assert (game.activated, game.divisions[0].id, game.objectives[0].side) == (("able-2",), "guards-2", "red-2")
    assert game.unit("able-2").landings[0].captor == "picket-2"
    session.apply(Remove({session.view.divisions[0].uid, unit(session, "baker").uid}))
    game = session.scenario.game
    assert ([each.id for each in game.units], game.divisions, game.objectives) == (["able-2", "picket-2"], (), ())


def test_the_game_follows_a_renamed_or_removed_side_that_it_waits_for():
    session = raid("deploy")
    for command in (StayOnTable(), ChangeId(session.view.require(Side, "red"), "grey")):
        session.apply(command)
    assert (session.scenario.game.waiting, session.scenario.game.on_table) == (("grey",), ("grey",))
    session.apply(Remove({session.view.require(Side, "grey").uid}), confirmed=True)
    assert (session.scenario.game.waiting, session.scenario.game.on_table) == ((), ())
    session.apply(EndStep())
    assert session.scenario.game.step == "jump"


def test_a_side_cannot_take_or_touch_what_is_not_its_own():
    session = raid(viewer="blue")
    picket = session.view.require(Unit, "picket")
    assert not session.apply(SetProperty({picket.uid}, "side", "blue")).changed
    for command in (
        SetSetting("notes", "mine"),
        ChangeId(session.view.sides[0], "other"),
        Add([Unit(id="spy", side="red", size=1)]),
        SetTerrainType(TerrainType(id="pit")),
        RemoveTerrainType("woods"),
        Deploy(replace(picket, at=(1, 1))),
        GiveOrder(picket, "gate"),
    ):
        with pytest.raises(InputError, match="umpire"):
            session.apply(command)
    for ask in (
        lambda: session.printed_view(None),
        lambda: session.exported("red"),
        lambda: session.read_reply(None),
        session.errands,
    ):
        with pytest.raises(InputError, match="umpire"):
            ask()


GROUND = [
    lambda view: SetSetting("wind.force", 3),
    lambda view: SetSetting("rules.capture_radius", 1.0),
    lambda view: SetSetting("board.ground", "marsh"),
    lambda view: Paint("sea", POND),
    lambda view: Move({view.terrain[0].uid}, (-20, 0)),
    lambda view: SetTerrainType(replace(view.types["open"], water="deep")),
    lambda view: grown(view.board, 0, -80, 0, 0),
]


@pytest.mark.parametrize("make", GROUND)
@pytest.mark.parametrize("stage", ["wind", "deploy", "rolled"])
def test_a_player_cannot_change_what_the_game_is_played_on(stage, make):
    session = raid(stage, "blue")
    with pytest.raises(InputError, match="Only the umpire can change th"):
        session.apply(make(session.view), confirmed=True)


@pytest.mark.parametrize("make", GROUND)
def test_the_umpire_is_asked_first(make):
    session = raid("lines")
    assert session.apply(make(session.view)).changed, "nothing rests on it yet"
    for stage, question in (("deploy", "No result so far"), ("rolled", r"\d m[ae]n who")):
        session = raid(stage)
        before = session.scenario
        with pytest.raises(NeedsConfirmation, match=question):
            session.apply(make(session.view))
        assert session.scenario is before
        assert session.apply(make(session.view), confirmed=True).changed


def test_the_umpire_is_asked_once_until_a_result_would_change_or_play_goes_on():
    session = raid("rolled")
    session.apply(Paint("crops", shapely.box(0, 0, 5, 5)), confirmed=True)
    session.apply(Paint("crops", shapely.box(10, 0, 15, 5)))
    with pytest.raises(NeedsConfirmation, match="1 man who"):
        session.apply(Paint("sea", POND))
    session.apply(EndStep())
    with pytest.raises(NeedsConfirmation):
        session.apply(Paint("crops", shapely.box(20, 0, 25, 5)))


def test_words_and_colours_may_change_at_any_time():
    for viewer in (None, "blue"):
        session = raid("rolled", viewer)
        view = session.view
        for command in (
            SetProperty({view.terrain[0].uid, view.units[0].uid}, "name", "New"),
            SetProperty({view.sides[0].uid}, "briefing", "Go"),
            SetTerrainType(replace(view.types["woods"], colour="#00ff00", look="scrub")),
            SetSetting("board.table_unit", "in"),
            Add([Label(text="Here", at=(1, 1))]),
        ):
            assert session.apply(command).changed


@pytest.mark.parametrize(
    "make",
    [
        lambda view: Move({view.require(Unit, "picket").uid}, (5, 0)),
        lambda view: Add([Unit(id="more", side="red", at=(5, 5))]),
        lambda view: Move({view.objectives[0].uid}, (5, 0)),
        lambda view: SetSetting("turns", 3),
    ],
)
def test_a_player_cannot_change_the_forces_once_play_has_begun(make):
    session = raid("lines", "red")
    assert session.apply(make(session.view)).changed
    for session in (raid("deploy", "red"), raid("moves", "red")):
        with pytest.raises(InputError, match="has begun"):
            session.apply(make(session.view))


def test_results_outlast_marches_and_the_umpires_edits_of_the_forces():
    session = raid("moves")
    told = [
        (man.outcome, man.captor and (man.captor.soldier.at, man.captor.returns))
        for man in results_of(session.view).values()
    ]
    assert outcomes(session.view) == ["captured", "captured", "drowned", "unhurt"]
    assert "landings" not in scenario_text(session.scenario)[0]
    session.apply(step_of(session, "picket", (0, -1)))
    session.apply(Deploy(forces.with_position(unit(session, "sniper"), (50, 41))))
    session.apply(Add([Unit(id="more", side="red", at=(51, 40))]))
    men = results_of(reopened(session.scenario)).values()
    assert [(man.outcome, man.captor and (man.captor.soldier.at, man.captor.returns)) for man in men] == told
    assert "landings" in scenario_text(session.scenario)[0]


def test_a_change_that_the_umpire_agrees_to_leaves_a_sound_game():
    session = raid("moves")
    session.apply(step_of(session, "picket", (0, -1)))
    session.apply(grown(session.view.board, 10, 0, 0, 10), confirmed=True)
    assert results_of(session.view)[unit(session, "able").uid, 1].captor.soldier.at == (41, 52)
    session.apply(SetProperty({unit(session, "able").uid}, "size", 3), confirmed=True)
    assert len(session.scenario.game.unit("able").dice) == 3
    session.apply(SetSetting("wind.force", 3), confirmed=True)
    assert outcomes(session.view) == ["captured", "captured", "unhurt"], "a critical does not drift"


def test_answers_about_men_who_now_land_elsewhere_are_asked_again():
    session = against_the_real_table()
    for command in (Roll((1, 1, 1)), Roll((2, 3, 4))):
        session.apply(command)
    for number in (1, 2):
        session.apply(AnswerCapture(unit(session, "able"), number, True))
    session.apply(SetSetting("wind.force", 1), confirmed=True)
    assert session.scenario.game.unit("able").captured == (1,)


def test_a_sides_file_can_be_seen_only_as_that_side():
    session = Session(reopened(as_file(raid(viewer="red").view)), "red")
    with pytest.raises(InputError, match="only what the side"):
        session.look_as("blue")
    session.look_as(None)
    assert (session.view.view_of, session.view.mailed) == ("red", True)


def test_paper_shows_the_design_and_not_the_game():
    assert raid("rolled", "blue").printed_view("blue") == session_of(RAID.replace("random", "180"), "blue").view
    assert "SECRET" not in repr(session_of(MILL).printed_view("blue"))


def test_undo_shows_a_side_no_more_than_before():
    session = raid(viewer="blue")
    before = session.view
    session.apply(SetSetting("name", "Other"))
    session.step(-1)
    assert session.view == before


def test_a_side_may_change_the_map_before_a_game_but_not_a_type_that_it_cannot_see():
    session = raid(viewer="blue")
    session.apply(SetTerrainType(replace(session.view.types["woods"], difficulty=5)))
    mine = View(board=session.view.board, terrain_types=(TerrainType(id="pit"), TerrainType(id="bog")))
    session.apply(Paste(edits.add(mine, Shape(type="bog", path=Polyline([(0, 0), (9, 9)]), width=1))))
    assert [session.scenario.types[id].difficulty for id in ("woods", "pit", "bog")] == [5, 0, 1]


def test_the_ground_is_fixed_only_for_a_player_in_a_game():
    sessions = [raid("wind", "red"), raid("wind"), raid(viewer="red")]
    assert [ground_is_fixed(each.view) for each in sessions] == [True, False, False]


def test_the_umpire_is_asked_before_a_drop_method_changes_under_a_game():
    session = begun(WINDY.replace("size: 4,", "size: 4, drop: own,") + "drop_methods: {own: {distance: d6}}\n")
    method, able = session.view.methods["own"], session.view.require(Unit, "able")
    assert session.apply(SetDropMethod(replace(method, name="New"), {able.uid})).changed
    with pytest.raises(NeedsConfirmation):
        session.apply(SetDropMethod(replace(method, spacing=9), {able.uid}))


def test_the_dice_of_a_hand_written_game_outlast_a_change_of_wind():
    session = able_down()
    session = Session(game_state.with_unit(session.scenario, "able", jump=None))
    session.apply(SetSetting("wind.force", 1), confirmed=True)
    assert len(outcomes(session.view)) == 4
