"""Several changes at once: each is made on the result of the last."""

from dataclasses import replace

import pytest
import shapely

from games import RAID, begun, mailed, on_to, outcomes, raid, seen_by, session_of, step_of, take_in, unit
from jumpline.editing import edits
from jumpline.model.drop_methods import DropMethod
from jumpline.model.entities import JumpLine, Label, Objective, Shape, Unit
from jumpline.model.geometry import Polyline
from jumpline.model.played import played
from jumpline.model.terrain_types import TerrainType
from jumpline.model.view import TABLE, View
from jumpline.problems import InputError
from jumpline.rules.march.moves import objective_of
from jumpline.session import edit_commands
from jumpline.session.command import Together
from jumpline.session.dice_commands import Activate, CorrectRoll, Roll
from jumpline.session.edit_commands import Add, ChangeId, Move, Paste, RemoveFigure, SetSetting
from jumpline.session.game_commands import EndStep
from jumpline.session.march_commands import GiveOrder
from jumpline.session.results import results_of
from jumpline.session.session import NeedsConfirmation
from jumpline.session.setup_commands import Deploy, SetLine, SetWind
from jumpline.session.suppositions import SupposeWind
from jumpline.session.terrain_commands import Paint

LINE = JumpLine(start=(1, 2), heading=3)
as_umpire_and_side = pytest.mark.parametrize("viewer", [None, "red"])


@as_umpire_and_side
def test_every_edit_is_kept_and_one_undo_takes_them_all_back(viewer):
    session = raid(viewer=viewer)
    before, gate = session.scenario, session.view.require(Objective, "gate")
    moves = Together([Move({gate.uid}, (1, 0)), Move({gate.uid}, (0, 2))])
    session.apply(Together([SetSetting("name", "A"), Add([Label(text="B", at=(1, 1))]), moves], called="All"))
    after = session.scenario
    assert (after.name, after.labels[0].text, after.require(Objective, "gate").at) == ("A", "B", (106, 67))
    assert (after.units, after.notes, session.undo_label) == (before.units, before.notes, "All")
    session.step(-1)
    assert (session.scenario, session.undo_label) == (before, None)


@pytest.mark.parametrize("viewer", [None, TABLE])
def test_a_command_may_be_allowed_by_the_one_before_it(viewer):
    session = raid("wind", viewer)
    both = Together([SetWind(30.0), EndStep()])
    assert (session.refusal(EndStep()), session.refusal(both)) == ("Roll the wind first.", None)
    session.apply(both)
    assert session.view.game.step == "lines"


@as_umpire_and_side
def test_nothing_is_done_if_a_command_is_barred_by_the_one_before_it(viewer):
    session = seen_by(raid("moves"), viewer)
    before, view = session.scenario, session.view
    twice = Together([step_of(session, "picket"), step_of(session, "picket"), SetSetting("name", "A")])
    assert session.refusal(twice) == "It has already moved this turn."
    with pytest.raises(InputError, match="already moved"):
        session.apply(twice)
    assert (session.scenario, session.view, session.undo_label) == (before, view, None)


def test_a_side_sees_no_more_after_its_first_command():
    session = raid(viewer="blue")
    assert "no objective" in session.refusal(
        Together([SetSetting("name", "A"), GiveOrder(unit(session, "horse"), "cache")])
    )


def test_a_player_cannot_slip_a_change_of_the_ground_in_among_other_commands():
    session = raid("rolled", "blue")
    with pytest.raises(InputError, match="Only the umpire"):
        session.apply(Together([EndStep(), SetSetting("wind.force", 3)]))
    with pytest.raises(AssertionError):
        session.apply(Together([SupposeWind(force=3)]))


def test_the_umpire_is_asked_once_about_every_man_who_would_end_differently():
    session = raid("jump")
    session.apply(Together([Activate(unit(session, "able")), Roll((9, 9, 9)), Roll((9, 9, 9)), Roll((9, 9, 9))]))
    _first, *places = (man.at for man in results_of(session.view).values())
    ponds = Together([Paint("sea", shapely.Point(at).buffer(1)) for at in places])
    with pytest.raises(NeedsConfirmation, match="2 men"):
        session.apply(ponds)
    assert "drowned" not in outcomes(session.view)
    session.apply(ponds, confirmed=True)
    assert outcomes(session.view)[1:] == ["drowned", "drowned"]


def test_undo_stops_at_a_final_command_among_others():
    session = raid("lines")
    session.apply(Together([EndStep(), SetSetting("name", "A")]))
    assert (session.view.name, session.undo_label) == ("A", None)


def test_the_notice_of_an_earlier_command_is_passed_on():
    bow = Shape(type="woods", outline=Polyline([(0, 0), (9, 9), (9, 0), (0, 9)]))
    assert "repaired" in raid().apply(Together([Add([bow]), SetSetting("name", "A")])).notice


def test_commands_that_come_to_nothing_are_no_step():
    session = raid()
    for commands in ([], [SetSetting("name", "A"), SetSetting("name", "Raid")]):
        assert session.refusal(Together(commands)) is None
        assert (session.apply(Together(commands)).changed, session.undo_label) == (False, None)


def test_the_preview_shows_every_command():
    shown = Together([SetSetting("name", "A"), SetSetting("place", "B")]).previewed(raid().view)
    assert (shown.name, shown.place) == ("A", "B")


@as_umpire_and_side
def test_two_figures_of_one_unit_are_both_changed(viewer):
    session = raid(viewer=viewer)
    picket = unit(session, "picket")
    session.apply(Together([edit_commands.PlaceFigure(picket, figure, (20, 30 + figure)) for figure in (0, 1)]))
    assert unit(session, "picket").figures == ((20, 30), (20, 31))
    session.apply(Together([edit_commands.PlaceFigure(picket, 1, (25, 25)), RemoveFigure(picket, 0)]))
    assert unit(session, "picket").figures == ((25, 25),)


def test_a_unit_is_found_after_an_earlier_command_has_renamed_it():
    session = raid("lines")
    able, horse = unit(session, "able"), unit(session, "horse")
    renames = [ChangeId(able, "a"), ChangeId(horse, "h")]
    session.apply(Together([*renames, SetLine(able, LINE), Deploy(replace(horse, at=(9, 9))), EndStep()]))
    assert (unit(session, "a").jump, unit(session, "h").at) == (LINE, (9, 9))


def test_a_roll_is_found_after_an_earlier_command_has_renamed_its_squad():
    session = raid("rolled")
    able = unit(session, "able")
    session.apply(Together([ChangeId(able, "a"), CorrectRoll(able, 3, (7, 1, 1))]))
    assert session.scenario.game.unit("a").dice == ((1, 1, 1), (6, 6, 6), (7, 1, 1), (5, 5, 5))


def test_mailed_orders_may_exchange_the_objectives_that_were_made_for_them():
    session = on_to(begun(), 1, "orders", "red")
    for id, spot in (("picket", (15, 15)), ("patrol", (25, 25))):
        session.apply(GiveOrder(unit(session, id), spot))
    theirs = mailed(session, "red")
    first, second = (each.id for each in theirs.view.game.objectives)
    for id, objective in (("sniper", first), ("picket", second), ("patrol", first)):
        theirs.apply(GiveOrder(unit(theirs, id), objective))
    assert take_in(session, theirs).extras == ()
    now = played(session.view)
    aims = [objective_of(now, unit(session, id)).at for id in ("picket", "patrol", "sniper")]
    assert (aims, len(now.game.objectives)) == ([(25, 25), (15, 15), (15, 15)], 2)


@pytest.mark.parametrize("viewer", [None, "blue"])
def test_pasted_drop_methods_with_like_ids_stay_apart(viewer):
    text = RAID + "  - {id: spy, side: red, size: 1, kind: paratroops, drop: own, secret: true}\n"
    session = session_of(text + "drop_methods: {own: {distance: d6}}\n", viewer)
    methods = (DropMethod(id="own", spacing=1), DropMethod(id="own-2", spacing=2))
    squads = [Unit(id=each.id, side="blue", kind="paratroops", size=2, drop=each.id) for each in methods]
    session.apply(Paste(edits.add(View(board=session.view.board, drop_methods=methods), *squads)))
    full = session.scenario
    assert [full.methods[each.drop].spacing for each in full.units[-3:]] == [0, 1, 2]


def test_terrain_pasted_under_the_ids_of_two_hidden_types_stays_apart():
    session = session_of(RAID.replace("terrain_types: {", "terrain_types: {pit-2: {difficulty: 9}, "), "blue")
    types = (TerrainType(id="pit", difficulty=2), TerrainType(id="pit-2", difficulty=3))
    shapes = [Shape(type=each.id, path=Polyline([(0, 0), (9, 9)]), width=1) for each in types]
    session.apply(Paste(edits.add(View(board=session.view.board, terrain_types=types), *shapes)))
    full = session.scenario
    assert sorted(full.types[each.type].difficulty for each in full.terrain) == [0, 2, 2, 3]
