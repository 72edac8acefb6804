"""What the enemy knows, in the inspector and on the Jump and Print tabs."""

from games import WINDY, raid


def test_a_tick_changes_what_the_enemy_knows_and_the_print_tab_says_so(app):
    app.open(WINDY)
    app.window.document.select({app.scenario.sides[1].uid})
    app.settle()
    app.push("Its zones")
    app.push("When its units arrive")
    assert app.scenario.sides[1].enemy_knows == ("forces", "arrivals", "plans")
    app.tab("Print")
    assert "The pack for Airborne" not in app.words()
    app.push("What the other packs give away")
    assert "The pack for Airborne gives away: units and strengths, turns of arrival (Garrison)." in app.words()


def test_a_unit_supposed_absent_leaves_the_odds_but_not_the_scenario(app, qtbot):
    app.open(WINDY, "blue")
    app.tab("Jump")
    planner, before = app.window.jump_tab.planner, app.scenario
    qtbot.waitUntil(lambda: planner.forecast is not None)
    counted = planner.forecast.odds.score()
    assert "counted as there: Picket, Patrol." in app.words()
    app.push("Patrol")
    assert "counted as there: Picket. Supposed absent: Patrol." in app.words()
    qtbot.waitUntil(lambda: planner.forecast.odds.score() > counted)
    assert app.scenario == before


def test_a_squads_turn_on_the_jump_tab_is_its_arrival_and_may_be_dice(app):
    app.open(WINDY)
    app.tab("Jump")
    app.type("Arrives on turn", "1D6+2")
    assert str(app.unit("able").arrives) == "1d6+2"
    assert "the first turn that their dice allow: Able (turn 1d6+2)." in app.words()


def test_the_turn_counter_gives_a_roll_to_its_own_side_only(app):
    for side, is_told in (("red", True), ("blue", False)):
        session = raid("moves", side, WINDY.replace("arrives: 3", "arrives: d2+40"))
        app.open_game(session, side)
        app.tab("Table")
        said = f"still to come: Patrol (turn {session.scenario.game.unit('patrol').arrives})."
        assert (said in app.words()) == is_told


def test_the_ticks_for_absence_are_in_sight_and_keep_still(app, qtbot):
    def place():
        box = app.control("Patrol", button=True)
        assert not box.visibleRegion().isEmpty()
        return box.mapTo(app.window, box.rect().topLeft())

    app.open(WINDY, "blue")
    app.window.resize(1366, 768)
    app.tab("Jump")
    planner = app.window.jump_tab.planner
    qtbot.waitUntil(lambda: planner.forecast is not None)
    first, counted = place(), planner.forecast.odds.score()
    app.push("Picket")
    assert place() == first
    qtbot.waitUntil(lambda: planner.forecast.odds.score() > counted)
    assert place() == first
    app.push("Suppose absent")
    assert "Supposed absent: Picket." in app.words(), "the fold hides only the ticks"
