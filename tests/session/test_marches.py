"""Orders and marches in a game."""

from dataclasses import replace

import pytest
import shapely

from games import (
    RAID,
    WINDY,
    able_down,
    begun,
    next_turn,
    on_to,
    raid,
    reopened,
    seen_by,
    session_of,
    step_of,
    unit,
)
from jumpline.checks.scenario_checks import find_problems
from jumpline.model.entities import Unit
from jumpline.model.played import played
from jumpline.rules.march.moves import March, objective_of
from jumpline.rules.play.recap import marches_by_turn
from jumpline.rules.play.table import as_it_stands, at_the_end_of
from jumpline.session.figure_commands import MoveFigures, RemoveFigure
from jumpline.session.march_commands import GiveOrder, MarchAlong
from jumpline.session.results import results_of
from jumpline.session.terrain_commands import Paint
from jumpline.session.views import view_as
from jumpline.sheets.report.contents import report_blocks
from reading_sheets import tables_in


def test_a_unit_may_march_out_of_its_zone():
    session = raid("moves")
    session.apply(MarchAlong(unit(session, "picket"), [(n, 4) for n in range(4, 8)]))
    assert [each.message for each in find_problems(session.view)] == []


def test_a_unit_marches_once_a_turn_and_not_before_it_arrives():
    session = raid("moves")
    for _turn in range(2):
        session.apply(step_of(session, "horse"))
        assert session.refusal(step_of(session, "horse")) == "It has already moved this turn."
        next_turn(session)
        on_to(session, session.view.game.turn, "moves", None)
    horse = unit(session, "horse")
    assert (session.view.game.turn, horse.at, horse.facing) == (3, (25, 75), 90)
    assert replace(session.scenario, game=None) == raid().scenario
    late = raid("moves", text=RAID.replace("arrives: 3", "arrives: 3, mp: 4"))
    assert late.refusal(step_of(late, "patrol")) == "It arrives on turn 3."


def test_a_battalion_can_be_removed_and_then_marches_no_more():
    session = raid("moves", "blue")
    march = step_of(session, "horse")
    session.apply(RemoveFigure(unit(session, "horse"), 1))
    assert session.refusal(march) == "That figure is not on the table."


def test_a_unit_that_the_umpire_moves_by_hand_may_still_march():
    session = able_down()
    session.apply(MoveFigures(unit(session, "horse"), {1: (25, 75)}))
    session.apply(step_of(session, "horse"))
    assert unit(session, "horse").at == (35, 75)


def test_a_past_turn_holds_each_units_order_and_march():
    session = able_down()
    session.apply(step_of(session, "horse"))
    first, second = next_turn(next_turn(session)).scenario.game.past
    states = [{each.id: (each.came_from, each.towards) for each in turn.units} for turn in (first, second)]
    assert (states[0]["horse"], states[0]["picket"], states[1]["horse"]) == (
        ((5, 75), None),
        (None, (105, 65)),
        (None, None),
    )


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ([(0, 7)], "barred"),
        ([(1, 7), (2, 7)], "barred"),
        ([(0, 7), (2, 7)], "barred"),
        ([(0, 7), (-1, 7)], "barred"),
        ([(0, 7), (0, 8)], "barred"),
        ([(0, 7), (0, 6)], "barred"),
        ([(n, 7) for n in range(8)], "only 6 points"),
    ],
)
def test_a_march_is_checked_by_the_session(cells, cause):
    session = raid("moves")
    session.apply(Paint("river", shapely.box(0, 60, 10, 70)), confirmed=True)
    assert cause in session.refusal(MarchAlong(unit(session, "horse"), cells))
    assert not session.refusal(MarchAlong(unit(session, "horse"), [(n, 7) for n in range(7)]))


@pytest.mark.parametrize("in_game", [False, True])
@pytest.mark.parametrize("viewer", [None, "red"])
def test_an_objective_made_for_an_order_is_its_sides_own(in_game, viewer):
    session = seen_by(begun() if in_game else session_of(WINDY), viewer)
    before = view_as(session.scenario, "blue")
    session.apply(GiveOrder(unit(session, "picket"), (15.0, 25.0), whole_division=True))
    assert view_as(session.scenario, "blue") == before
    own = played(view_as(reopened(session.scenario), "red"))
    assert objective_of(own, own.require(Unit, "picket")).at == (15, 25)
    if in_game:
        assert replace(session.scenario, game=None) == session_of(WINDY).scenario
        session.apply(GiveOrder(unit(session, "picket"), "gate", whole_division=True))
        assert session.scenario.game.objectives == ()


def test_a_captor_keeps_his_number_and_his_post_after_his_unit_marches():
    session = raid("moves", text=RAID.replace("[[31, 42], [60, 50]]", "[[60, 50], [31, 42]]"))
    session.apply(step_of(session, "picket", (0, -1)))
    soldier = next(iter(results_of(session.view).values())).captor.soldier
    assert (soldier.figure, soldier.at, session.view.game.unit("picket").facing) == (1, (31, 42), None)


def test_a_stand_is_shown_facing_the_way_that_it_faced_on_each_turn():
    session = on_to(begun(WINDY.replace("mp: 6", "mp: 6, facing: 30")), 2, "moves", "blue")
    assert as_it_stands(session.view).require(Unit, "horse").facing == 30
    session.apply(step_of(session, "horse"))  # one cell east
    shown = as_it_stands(session.view).require(Unit, "horse")
    assert (shown.at, shown.facing) == ((15, 75), 90)
    assert at_the_end_of(session.view, 1).require(Unit, "horse").facing == 30


def test_a_straight_march_is_not_made_a_zigzag():
    session = session_of("board: {width: 200, height: 200}\nunits: [{id: a, at: [105, 105], mp: 5}]")
    march = March.of(session.view, unit(session, "a"))
    assert march.cheapest((7, 10)).cells == ((10, 10), (9, 10), (8, 10), (7, 10))
    assert march.cheapest((10, 12)).cells == ((10, 10), (10, 11), (10, 12))


def test_a_unit_is_recorded_as_removed_in_the_turn_that_it_was():
    session = on_to(begun(), 2, "moves", "blue")
    session.apply(RemoveFigure(unit(session, "horse"), 1))
    turns = marches_by_turn(next_turn(session).view)
    found = {turn: [each.removed for each in records if each.unit.id == "horse"] for turn, records in turns.items()}
    assert found == {1: [False], 2: [True], 3: []}
    rows = [row for table in tables_in(list(report_blocks(session.view))) for row in table]
    assert ["Horse", "", "A8", "", "Removed"] in rows
