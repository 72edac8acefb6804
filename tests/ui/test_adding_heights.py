"""Heights are added to an open scenario from the Insert menu."""

import math

FIELD = "board: {width: 900, height: 600, scale: 500}\n"


def test_hills_are_inserted_in_a_scenario_of_a_real_place(app):
    rows = (" ".join(f"{200 - 4 * math.hypot(x - 20, y - 20):.1f}" for x in range(41)) for y in range(41))
    grid = app.folder / "hill.asc"
    grid.write_text("ncols 41\nnrows 41\nxllcenter 1.99\nyllcenter 47.99\ncellsize 0.0005\n" + "\n".join(rows))
    app.open(FIELD + "origin: [2, 48, 0]\n")
    app.answering(lambda: app.menu("add_heights"), "Cancel")
    assert not app.scenario.terrain
    app.answering(lambda: app.menu("add_heights"), grid, "Metres")
    assert {each.type for each in app.scenario.terrain} == {"hill"}
    once = app.scenario
    app.answering(lambda: app.menu("add_heights"), grid, "Feet", "Replace them")
    assert (app.scenario.notes.count("Each hill level"), app.scenario.notes == once.notes) == (1, False)
    assert not set(app.scenario.terrain) & set(once.terrain)
    count = len(app.scenario.terrain)
    app.answering(lambda: app.menu("add_heights"), grid, "Feet", "Keep them too")
    assert len(app.scenario.terrain) == 2 * count


def test_a_scenario_of_no_real_place_is_told_why_not(app):
    app.open(FIELD)
    assert "no place on the Earth" in app.answering(lambda: app.menu("add_heights"), "OK")[0]
