import re

import pytest

from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.shelter import squad_shelter
from plan_page import opened, until
from planning_samples import FARM

BAKER = "  - {id: baker, side: blue, kind: paratroops, size: 2, jump: {start: [27, 12], heading: 90}}\n"


def unseen(app):
    found = re.search(r"Fit men: ≈?([\d.]+) unseen, [\d.]+ in cover", app.words())
    return found and float(found[1])


def at_rest(app):
    tab = app.window.jump_tab
    until(app, lambda: not (tab.planner.job.busy or tab.shelter.job.busy) and unseen(app) is not None)
    return tab.shelter.shelter


def test_who_lands_unseen_follows_a_drag_and_is_exact_at_rest(app):
    opened(app, FARM)
    before = at_rest(app).unseen
    app.press((24, 4))
    app.hover((27, 12))
    assert unseen(app) > before + 0.5
    app.release((27, 12))
    shown, squad = at_rest(app), app.unit("able")
    assert shown == squad_shelter(app.played, squad, squad.jump, jump_odds(app.played, squad, squad.jump))


def test_a_side_is_given_an_estimate_for_one_squad_or_for_all(app):
    opened(app, FARM + BAKER, "blue")
    alone = at_rest(app).unseen
    assert "Fit men: ≈" in app.words()
    app.push("All squads")
    assert at_rest(app).unseen > alone + 1


def test_one_tick_shades_the_hidden_ground_and_plans_for_it(app):
    tab = opened(app, FARM.replace("[34, 14]", "[34, 2]"), task="Squad")

    def lightness(at):
        return app.window.canvas.viewport().grab().toImage().pixelColor(app.pixel(at)).lightness()

    hidden, in_sight = lightness((45.5, 15.5)), lightness((20.5, 30.5))
    app.push("Only if they land unseen")
    until(app, lambda: lightness((45.5, 15.5)) < hidden - 20)
    assert lightness((20.5, 30.5)) == in_sight
    app.push("Find the best lines")
    until(app, lambda: tab.plan.line.plan)
    found, squad = tab.plan.line.plan.lines[0], app.unit("able")
    shelter = squad_shelter(app.played, squad, found.line, jump_odds(app.played, squad, found.line))
    assert found.score == pytest.approx(shelter.unseen)
    assert f"Line 1: {found.score:.2f} unseen" in app.words()
    assert "hidden from where the enemy now stands" in app.words()
    app.push("All")
    assert tab.plan.force.question().unseen
    app.push("Is it fair?")
    assert "land unseen" not in app.words()
    assert not tab.plan.fair.duel.question().unseen
    assert not tab.hidden_ground.marks(tab.plan.task.onlookers)


def test_suggested_posts_prefer_cover_and_say_the_cost(app):
    defend = opened(app, FARM.replace("[24, 4]", "[2, 5]"), task="Defend").plan.defend
    until(app, lambda: defend.likely and not defend.job.busy)
    app.push("Suggest posts")
    until(app, lambda: defend.suggestion)
    assert re.search(r"in cover: [12] instead of 0\..*The cost: [\d.]+ prisoners instead of", app.words())
    posts = defend.suggestion.defence.posts
    measured = [f"{x:g} cm from the west edge, {y:g} cm from the north edge" for x, y in posts]
    assert f"1. picket: {measured[0]}\n2. picket: {measured[1]}" in app.words()
    app.push("Use these posts")
    assert app.unit("picket").figures == posts
    assert set(measured) <= set(app.words().splitlines())
