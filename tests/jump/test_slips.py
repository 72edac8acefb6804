"""A line that must be laid exactly says so."""

from dataclasses import replace

import pytest

from jumpline.planning.caution import men_lost
from jumpline.planning.slips import slip_loss, slip_text
from jumpline.rules.jump.odds import jump_odds
from planning_samples import CAUSEWAY
from samples import view


def test_a_line_along_a_causeway_loses_what_the_odds_give_two_centimetres_off():
    table = view(CAUSEWAY)
    (able,) = table.units
    on, off = (men_lost(jump_odds(table, able, replace(able.jump, start=(x, 4))).expected) for x in (20, 22))
    assert off > on + 1
    assert slip_loss(table, able, able.jump) == pytest.approx(off - on)


@pytest.mark.parametrize(("scale", "is_risky"), [(100, False), (1500, True)])
def test_the_slip_is_measured_on_the_table(scale, is_risky):
    table = view(CAUSEWAY.replace("width: 3}", "width: 12}").replace("height: 40", f"height: 40, scale: {scale}"))
    (able,) = table.units
    assert bool(slip_loss(table, able, able.jump)) == is_risky


def test_the_warning_names_the_squads_at_risk_the_worst_first_in_the_tables_unit():
    table = view(CAUSEWAY.replace("height: 40", "height: 40, table_unit: in"))
    squads = [replace(table.units[0], name=name) for name in "ABC"]
    assert slip_text(table.board, squads, [0.6, 0, 3.57]) == (
        "Measure with care: laid 1 in off, it could lose more men (another 3.6 of “C”, another 0.6 of “A”)."
    )
    assert slip_text(table.board, squads, [0, 0, 0]) == ""
