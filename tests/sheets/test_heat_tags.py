"""Where the heat map's "50%" and "90%" tags stand."""

import math

import pytest
import shapely

from jumpline.drawing.jumping import OUTCOME_COLOURS, heat_marks
from jumpline.drawing.plans import suggested_line
from jumpline.model.entities import JumpLine
from jumpline.model.sizes import Sizes
from jumpline.planning.likely_landings import LikelyLandings
from jumpline.planning.matchup import Matchup
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.heat import heat_of
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.odds import jump_odds
from jumpline.sheets.pack.jump_orders import order_sheets
from reading_sheets import Drawn, drawings_in
from samples import view

TABLE = """
board: {{width: 183, height: 122}}
wind: {{towards: 300, force: {force}}}
units: [{{id: able, kind: paratroops, size: 10}}]
"""


@pytest.mark.parametrize("force", [0, 2])
@pytest.mark.parametrize("heading", [0, 71, 90, 200, 289])
def test_the_tags_are_on_their_outlines_and_clear_of_the_line_and_each_other(force, heading):
    table = view(TABLE.format(force=force))
    [squad], dot = table.units, Sizes.of(table.board).dot
    line = JumpLine(start=(106, 89), heading=heading)
    drawn_line = shapely.LineString(method_of(table, squad).drawn_ends(squad, line))
    defenders = LikelyLandings(Matchup(table, (squad,), (None,)), [(1.0, (line,))])
    for heat in (heat_of(jump_odds(table, squad, line)), defenders.heat):
        drawn = Drawn(heat_marks(heat, dot))
        tags = [drawn.where("50%"), drawn.where("90%")]
        assert math.dist(*tags) > 34 * dot
        for at, outlines in zip(shapely.points(tags), heat.outlines, strict=True):
            assert shapely.MultiLineString(outlines).distance(at) < 1e-6
            assert drawn_line.distance(at) > 12 * dot  # a narrow outline leaves no more room than that
            assert shapely.MultiPoint(drawn_line.coords).distance(at) > 30 * dot


@pytest.mark.parametrize("force", [0, 2, 3])
def test_at_a_battles_scale_nothing_hides_the_stick(force):
    text = TABLE.format(force=force).replace("183, height: 122", "2743, height: 1829, scale: 1500")
    table = view(text + 'terrain: [{type: sea, outline: "0,0 1000,0 1000,1829 0,1829"}]')
    heat = heat_of(jump_odds(table, table.units[0], JumpLine(start=(1020, 900), heading=270)))
    marks = heat_marks(heat, Sizes.of(table.board).dot)
    drawn, stick = Drawn(marks), shapely.LineString(heat.lines[0])
    signs = next(each for each in drawn.shapes if each.mark.fill == OUTCOME_COLOURS[Outcome.DROWNED]).mark.path
    assert all(stick.distance(shapely.Point(tag.x, tag.y)) > 40 for tag in drawn.texts)
    assert force == 3 or not drawn.texts
    assert max(each.boundingRect().width() for each in signs.toSubpathPolygons()) < 32


def test_at_a_battles_scale_a_line_still_shows_its_direction():
    squad = "{id: able, kind: paratroops, size: 6, jump: {start: [1000, 900], heading: 90}}"
    table = view(f"board: {{width: 2700, height: 1800, scale: 1500}}\nunits: [{squad}]")
    [able], dot = table.units, Sizes.of(table.board).dot
    *flight, badge = Drawn(suggested_line(table, able, able.jump, "1", dot)).shapes
    assert max(each.x + each.width for each in flight) > badge.x + badge.width + 15 * dot
    (small_map,) = drawings_in(list(order_sheets(table)))
    *_terrain, head, ring, _frame = small_map.shapes
    assert head.x + head.width - ring.centre[0] == pytest.approx(5, abs=0.5)  # millimetres
