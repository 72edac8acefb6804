"""Two maps are compared by the sums that the tabs show, and the differences are told in words."""

import pytest

import jumpline
from jumpline.i18n import speaking
from jumpline.planning.map_change_words import changes_in_words
from jumpline.planning.map_changes import Change, MapChanges, compare_maps
from jumpline.planning.map_figures import Subject, jump_figures, march_figures, trial_lines
from jumpline.progress import Cancelled, unwatched
from samples import view

BOARD = "board: {width: 60, height: 40, cell: 5}\n"
FORCES = """\
wind: {towards: random, force: 1}
sides: [{id: blue, name: Blue}, {id: red, name: Red}]
zones: [{id: yard, name: Yard, side: red, outline: "52,0 60,0 60,8 52,8"}]
objectives: [{id: well, name: Well, at: [57, 22]}]
units:
  - {id: able, side: blue, kind: paratroops, size: 3, objective: well, jump: {start: [14, 20], heading: 90}}
  - {id: foot, name: Foot, side: blue, at: [2, 22], mp: 4, objective: well}
  - {id: guard, side: red, zone: yard, figures: [[55, 4]]}
"""
ONE_UNIT = "units: [{id: guard, at: [5, 5]}]\n"


def belt(kind, west=20, east=40):
    return f'terrain: [{{type: {kind}, outline: "{west},0 {east},0 {east},40 {west},40"}}]\n'


def said(before, after):
    return dict(changes_in_words(view(before), compare_maps(view(before), view(after))))


def test_every_figure_is_the_one_that_its_own_question_gives(tmp_path):
    texts = BOARD + FORCES + belt("sea", 10, 20).replace(",40", ",19"), BOARD + FORCES + belt("woods")
    games = []
    for text in texts:
        (tmp_path / "a.yaml").write_text(text, "utf-8")
        games.append(jumpline.load(tmp_path / "a.yaml"))
    changes = compare_maps(*(game._now for game in games))
    for which, game in zip(("before", "after"), games, strict=True):
        figures = {each.subject: getattr(each, which) for each in (*changes.sight, *changes.marches, *changes.jump)}
        survey, odds = jumpline.survey(game), jumpline.odds_all(game, each=True)
        men, turns = odds["expected"], jumpline.reach(game, "foot")["turns"]
        seeing = {each["side"] for each in survey["objectives"][0]["seen_by"]}
        assert figures == pytest.approx(
            {
                **{Subject("table_seen", each["side"]): each["share"] for each in survey["sides"]},
                **{Subject("objective_seen", side, objective="well"): int(side in seeing) for side in ("blue", "red")},
                Subject("zone_seen", "blue", zone="yard"): survey["zones"][0]["share"],
                Subject("longest_lane"): survey["lanes"][0]["distance"],
                Subject("turns", "blue", "foot", objective="well"): turns,
                Subject("first_arrival", "blue", objective="well"): turns,
                Subject("fit", "blue"): men["unhurt"] + men["wounded"],
                Subject("fit_near", "blue"): odds["score"],
                Subject("lost", "blue"): men["killed"] + men["drowned"],
                Subject("captured", "blue"): men["captured"],
            },
            abs=0.006,
        )
    words = dict(changes_in_words(view(texts[0]), changes))
    assert "Blue: 0% of the zone “Yard” is in sight; it was 100%." in words["Sight"]
    assert "Blue: “Well” is now out of sight." in words["Sight"]
    assert f"“Foot” needs {turns} turns to reach “Well”; it needed 3 turns." in words["March times"]
    assert words["The jump"][-1] == "These are averages over the twelve winds."
    assert changes.opened == 0
    assert changes.closed > 0.5


def test_a_wood_that_only_moves_changes_no_total_but_opens_and_closes_lines():
    changes = compare_maps(
        view(BOARD + ONE_UNIT + belt("woods", 5, 20)), view(BOARD + ONE_UNIT + belt("woods", 40, 55))
    )
    assert changes.opened == pytest.approx(changes.closed, abs=0.01)
    assert changes.opened > 0.1


def test_the_same_map_is_said_to_be_the_same():
    text = BOARD + ONE_UNIT + belt("woods")
    assert said(text, text) == {
        "Sight": ["No line of sight that was tried has opened or closed."],
        "Cover": ["Placed units and objectives have much the cover that they had."],
        "March times": [
            "No unit marches to an objective, so the quickest ways on foot are compared.",
            "They take about as long as they did.",
        ],
        "The jump": ["Nobody jumps in this scenario."],
    }


def test_with_no_units_a_walker_and_a_squad_stand_in():
    words = said(BOARD, BOARD + belt("sea"))
    assert words["March times"][1:] == ["From the west edge to the east: there is no longer a way."]
    assert words["The jump"][0].startswith("Of a squad that jumps anywhere on the table, ")
    dry, wet = (jump_figures(view(text), unwatched)[Subject("fit_anywhere")] for text in (BOARD, BOARD + belt("sea")))
    assert 0 < wet < 0.8 * dry


def test_a_walk_costs_what_its_cells_do():
    places = 'zones: [{id: z, outline: "0,0 10,0 10,40 0,40"}]\nobjectives: [{id: o, at: [47, 22]}]\n'
    wooded = view(BOARD + places + belt("woods"))
    extra = 4 * (wooded.types["woods"].difficulty - 1)
    assert march_figures(wooded, unwatched) == {
        Subject("walk", zone="z", objective="o"): 8 + extra,
        Subject("walk_across"): 11 + extra,
        Subject("walk_down"): 7,
    }


@pytest.mark.parametrize("grid", ["hex_flat", "hex_pointy"])
def test_a_walk_crosses_a_hex_mat_unless_the_sea_parts_it(grid):
    board = BOARD.replace("cell: 5", f"cell: 5, grid: {grid}")
    open_ground, parted = (march_figures(view(text), unwatched) for text in (board, board + belt("sea")))
    assert open_ground[Subject("walk_across")] > open_ground[Subject("walk_down")] == parted[Subject("walk_down")]
    assert parted[Subject("walk_across")] is None


def test_a_squad_with_no_line_is_tried_within_its_zone():
    waiting = view(BOARD + FORCES.replace("jump: {start: [14, 20], heading: 90}", "zone: yard"))
    starts = [line.start for line in trial_lines(waiting, waiting.units[0])]
    assert len(set(starts)) == 16
    assert all(52 < x < 60 and 0 < y < 8 for x, y in starts)
    assert list(jump_figures(waiting, unwatched)) == [Subject("fit_anywhere", "blue", "able")]


def test_the_greatest_changes_come_first_and_the_rest_are_counted():
    turns = Subject("turns", "blue", "foot", objective="well")
    marches = [Change(turns, 3, after) for after in (3, 4, 4, 4, 4, 4, 6, None)]
    jump = [Change(Subject("fit", "blue"), 2.5, 2.46), Change(Subject("lost", "blue"), 0.1, 0.14)]
    changes = MapChanges(0, 0, [], marches, jump)
    words = dict(changes_in_words(view(BOARD + FORCES), changes))
    assert words["March times"][:2] == [
        "Foot: “Well” can no longer be reached.",
        "“Foot” needs 6 turns to reach “Well”; it needed 3 turns.",
    ]
    assert words["March times"][5:] == ["2 more figures have changed.", "The other marches take as long as they did."]
    assert words["The jump"][:2] == ["The odds are much as they were.", "Blue: on average 2.5 land fit; it was 2.5."]
    with speaking("es"):
        assert "de media, 2,5 aterrizan" in dict(changes_in_words(view(BOARD + FORCES), changes))["El salto"][1]


def test_a_walk_is_told_as_a_share_unless_it_differs_by_only_a_step():
    walks = [Change(Subject("walk_down"), 0.5, 1.5), Change(Subject("walk_across"), 20, 15)]
    words = dict(changes_in_words(view(BOARD), MapChanges(0, 0, [], walks, [])))
    assert words["March times"][1:] == ["From the west edge to the east: it takes 25% less time."]


def test_cover_that_units_and_objectives_lose_or_gain_is_told():
    forces = """\
terrain_types: {trench: {cover: 8}}
objectives: [{id: Well, at: [20, 20], radius: 5}]
units:
  - {id: Gun, at: [15, 5]}
  - {id: Tank, at: [44, 5]}
  - {id: Guard, figures: [[15, 9], [16, 9], [17, 9], [45, 9]]}
  - {id: Far, at: [2, 2]}
  - {id: Late, size: 3}
"""
    before = BOARD + forces + belt("trench", 10, 30)
    assert said(before, BOARD + forces + belt("trench", 40, 50))["Cover"] == [
        "“Gun” has lost its cover of 8.",
        "“Tank” has gained a cover of 8.",
        "“Well”: 0% of its ground gives cover; it was 100%.",
        "“Guard” has a cover of 2; it was 6.",
        "“Gun” has lost this cover within 15 cm: Trench.",
        "“Far” has lost this cover within 15 cm: Trench.",
        "“Well” has lost this cover within 15 cm: Trench.",
    ]


def test_a_limit_of_sight_is_named_and_only_the_lines_within_it_are_counted():
    night = BOARD + ONE_UNIT + "rules: {sight_range: 10}\nterrain_types: {woods: {visibility: 0}}\nuses: []\n"
    changes = compare_maps(view(night), view(night + belt("woods", 0, 30)))
    limit, lines = changes_in_words(view(night), changes)[0][1][:2]
    assert limit == "In this scenario nobody sees farther than 10 cm, so 89% of all lines are closed on any map."
    assert lines == "Of the lines within that range, 0% have opened and 42% have closed."  # half is wooded
    assert changes.closed < 0.1


def test_it_can_be_stopped():
    heard = []

    def progress(share):
        heard.append(share)
        if share > 0.12:
            raise Cancelled

    with pytest.raises(Cancelled):
        compare_maps(view(BOARD + FORCES), view(BOARD + FORCES), progress)
    assert heard == sorted(heard)
    assert heard[-1] < 0.5
