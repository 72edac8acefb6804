"""The table as it was, for pictures of a game. None of them shows what the design only planned."""

from games import JUMPED
from jumpline.model.played import played
from jumpline.rules.play import recap
from samples import view

PLANS = 'arrows: [{name: Plan, path: "10,10 50,10"}, {name: Border, kind: boundary, path: "60,0 60,80"}]\n'
ORDERED = "  objectives: [{id: order, side: red, secret: true, at: [50, 50]}]\n"


def places(table):
    return {unit.id: unit.positions or unit.jump.start for unit in table.units}


def test_at_the_jump_the_defenders_stand_where_they_stood_and_the_captors_at_their_posts():
    later = (
        "    - {id: picket, figures: [[0, 42], [90, 70]]}\n    - {id: horse, at: [45, 75], moved: 2}\n  turn: 3\n"
        "  past:\n    - turn: 1\n      units:\n        - {id: picket, figures: [[60, 50]]}\n"
        "        - {id: horse, at: [25, 75], moved: 1, came_from: [5, 75]}\n"
    )
    text = JUMPED.replace('8,1,1 5,5,5"', '8,1,1 5,5,5", landings: [{man: 1, captor: picket, post: [31, 42]}]')
    assert places(recap.table_at_the_jump(played(view(text + later)))) == {
        "horse": ((5, 75),),
        "picket": ((60, 50), (31, 42)),
        "sniper": ((38, 38),),
        "able": (30, 40),
    }


def test_a_game_being_played_shows_its_orders_and_waiting_lines_but_no_planned_arrow():
    table = recap.table_now(view(PLANS + JUMPED + ORDERED))
    assert [each.name for each in table.arrows] == ["Border"]
    assert ("baker" in places(table), table.objectives[-1].id) == (True, "order")


def test_a_finished_game_shows_no_line_that_was_never_flown():
    table = recap.table_now(view(JUMPED + ORDERED + "  result: {}"))
    assert ("baker" in places(table), table.objectives[-1].id) == (False, "cache")


def test_an_earlier_turn_does_not_show_the_orders_that_stand_now():
    seen = view(PLANS + JUMPED + ORDERED + "  turn: 2\n  past: [{turn: 1}]")
    assert [recap.table_on_turn(seen, turn).objectives[-1].id for turn in (1, 2)] == ["cache", "order"]
    assert [each.name for each in recap.table_on_turn(seen, 1).arrows] == ["Border"]


def test_a_track_runs_through_the_end_of_each_turn_and_stops_short_of_the_stand():
    past = (
        "  turn: 2\n  past:\n    - {turn: 1, units: [{id: horse, at: [25, 75], moved: 1, came_from: [5, 75]}]}\n"
        "    - {turn: 2, units: [{id: horse, at: [25, 45], moved: 2, came_from: [25, 75]}]}\n"
    )
    (track,) = recap.tracks(view(JUMPED + past))
    *way, (x, y) = track.path
    assert (track.side, way, round(x), 45 < y < 50) == ("blue", [(5, 75), (25, 75)], 25, True)
