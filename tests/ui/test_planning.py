import itertools
import math
import re

import pdfplumber
import pytest
from PySide6.QtWidgets import QCheckBox, QPushButton, QScrollArea

from jumpline.drawing.marks import Text
from jumpline.drawing.plans import numbered_lines
from jumpline.model.entities import JumpLine
from plan_page import opened, until
from planning_samples import CAUSEWAY, LONE, YARD

BAKER = "  - {id: baker, side: blue, kind: paratroops, size: 2, jump: {start: [3, 3], heading: 90}}\n"


def figure(app, pattern):
    found = re.search(pattern, app.words())
    return found and float(found[1])


def prisoners(app):
    return figure(app, r"([\d.]+) prisoners are expected")


def test_defend_says_how_it_counts_sentries_who_have_no_posts(app):
    opened(app, YARD.replace("figures: [[12, 8], [17, 12]]", "size: 2"), "red", "Defend")
    until(app, lambda: prisoners(app))
    assert "counted as standing at random in their zones: picket." in app.words()
    app.push("Suggest posts")
    until(app, lambda: "With the suggested posts" in app.words())
    app.push("Use these posts")
    assert "at random" not in app.words()


def test_the_whole_forces_odds_follow_a_drag(app):
    opened(app, YARD + BAKER)
    app.push("All squads")
    app.type("Within (m)", "7")
    until(app, lambda: not app.window.jump_tab.force.job.busy)
    before = figure(app, r"well: ([\d.]+) on average")
    app.press((3, 18))
    app.hover((1, 18))
    assert figure(app, r"well: ([\d.]+) on average") < before - 0.3
    app.release((1, 18))


def test_in_an_unrolled_wind_the_picture_follows_a_drag_and_the_odds_catch_up_when_it_pauses(app):
    planner = opened(app, YARD.replace("towards: 180, force: 0", "towards: random, force: 1")).planner
    until(app, lambda: planner.forecast)
    before, slid = planner.forecast, []
    planner.slid.connect(lambda: slid.append(planner.forecast))
    app.press((6, 10))
    app.hover((20, 4))
    assert slid[0].odds is before.odds
    assert slid[-1].heat.lines[0][0] == planner.squad.jump.start == pytest.approx((20, 4), abs=0.5)
    until(app, lambda: planner.forecast.odds.ends[0] == planner.squad.jump.start)
    assert planner.forecast.odds.score() < before.odds.score() - 0.3, "it now runs into the sea"
    assert slid[-1].heat.corner == pytest.approx(planner.forecast.heat.corner, abs=2 * before.heat.cell)
    app.release((20, 4))


def test_a_plan_for_all_keeps_a_line_and_is_one_undo_step(app):
    force, kept = opened(app, YARD + BAKER, task="All").plan.force, app.unit("baker").jump
    before = app.scenario
    app.push("Leave as it is: baker")
    app.push("Set limits")
    app.type("Drowned", "0.05")
    app.push("Plan all squads")
    until(app, lambda: force.plans and not force.job.busy)
    assert "Middling plan." in app.words()
    app.push(
        next(
            each.text()
            for each in force.page.findChildren(QPushButton)
            if each.text().startswith("Plan 1") and each.isVisible()
        )
    )
    assert (app.unit("able").jump, app.unit("baker").jump) == (force.plans[0].lines[0], kept)
    app.menu("undo")
    assert app.scenario == before


ON_THE_SHORE = """
board: {width: 40, height: 24}
terrain: [{type: sea, outline: "26.3,0 40,0 40,24 26.3,24"}]
drop_methods: {pod: {distance: d6}}
sides: [{id: blue}]
objectives: [{id: well, at: [26, 12]}]
units: [{id: able, side: blue, kind: paratroops, size: 4, drop: pod}]
"""


@pytest.mark.parametrize(("task", "find"), [("Squad", "Find the best aim points"), ("All", "Plan all squads")])
def test_plans_count_losses_unless_the_player_is_bold_and_each_says_what_it_risks(app, task, find):
    page = opened(app, ON_THE_SHORE, task=task).plan
    app.choose("Count men", "Near: well")
    app.type("Within (m)", "5")

    def risks():
        app.push(find)
        until(app, lambda: not page.task.job.busy and "plan." in app.words())
        found = re.findall(r"(\w+) plan\. (?:Expect to lose ([\d.]+) men|It risks next to nothing)", app.words())
        return {name: float(men or 0) for name, men in found}

    usual = risks()
    assert next(iter(usual)) == "Middling"
    assert usual["Bold"] > usual["Middling"] + 0.1
    app.choose("Losses", "Bold: ignore losses")
    assert "plan." not in app.words(), "the answer was to another question"
    assert next(iter(risks().items())) == ("Bold", pytest.approx(usual["Bold"], abs=0.05))


@pytest.mark.parametrize(("task", "find"), [("Squad", "Find the best aim points"), ("All", "Plan all squads")])
def test_a_gliders_plans_tell_of_losing_everyone_and_are_marked_over_the_names(app, task, find):
    page = opened(app, ON_THE_SHORE.replace("drop: pod", "drop: glider"), task=task).plan
    app.choose("Count men", "Near: well")
    app.type("Within (m)", "5")
    app.push(find)
    until(app, lambda: not page.task.job.busy and "plan." in app.words())
    assert figure(app, r"Chance that not one lands fit: (\d+)% for the 4 of “able”") > 1
    scene = app.canvas.map_scene
    assert any(isinstance(mark, Text) for mark in scene.overlays["plan"].marks)
    assert scene.overlays["plan"].zValue() > max(item.zValue() for _name, item in scene.names.values())


@pytest.mark.parametrize("drop", ["", ", drop: glider"], ids=["lines", "aim points"])
def test_the_numbers_of_lines_that_start_together_hide_neither_each_other_nor_the_squads_own_start(app, drop):
    now = opened(app, YARD.replace("size: 2", "size: 4" + drop)).planner.now
    squad, dot = now.units[0], 0.1
    lines = [squad.jump, *(JumpLine(start=(6, 10.1), heading=heading) for heading in (86, 88, 92, 94))]
    numbers = [mark for mark in numbered_lines(now, squad, lines, dot) if isinstance(mark, Text)]
    assert [each.text for each in numbers] == ["2", "3", "4", "5"]
    spots = [squad.jump.start, *(each.at for each in numbers)]
    assert min(itertools.starmap(math.dist, itertools.combinations(spots, 2))) > 24 * dot


def test_a_squads_search_keeps_to_its_own_landing_zone_until_told_otherwise(app):
    zone = 'zones: [{id: field, side: blue, outline: "0,0 15,0 15,15 0,15"}]\n'
    task = opened(app, zone + ON_THE_SHORE.replace("drop: pod", "drop: pod, zone: field"), task="Squad").plan.line
    for where, is_inside in (("field", True), ("Anywhere", False)):
        assert app.control("Aim in").currentText() == "field"
        app.choose("Aim in", where)
        app.push("Find the best aim points")
        until(app, lambda: task.plan)
        assert (max(task.plan.lines[0].line.start) <= 15) == is_inside


def test_a_squads_lines_that_suit_no_caution_are_labelled_too(app):
    task = opened(app, YARD, task="Squad").plan.line
    app.push("Find the best lines")
    until(app, lambda: task.plan)
    assert app.words().count("An alternative, over other ground.") == len(task.plan.lines) - 1 > 0


def test_the_defender_tries_a_line_drags_a_sentry_and_takes_the_suggested_posts(app):
    defend = opened(app, YARD, "red").plan.defend
    until(app, lambda: "good attacker" in app.words())
    app.drag((6, 11), (20, 11))
    until(app, lambda: defend.standing and defend.standing.worths and not defend.scoring.busy)
    assert not app.document.modified, "a line that is tried is not in the scenario"
    before = prisoners(app)
    app.press((12, 8))
    app.hover((12, 11))
    dragged = prisoners(app)
    assert dragged > before + 0.2
    app.release((12, 11))
    until(app, lambda: not defend.scoring.busy)
    assert prisoners(app) == pytest.approx(dragged, abs=0.06)
    app.push(f"1. picket: {defend.standing.worths[0]:.2f}")
    app.push("Suggest posts")
    until(app, lambda: defend.suggestion)
    app.drag((17, 12), (17, 8))
    assert defend.suggestion, "moving a sentry does not change the likely lines"
    posts = defend.suggestion[1].posts
    app.push("Use these posts")
    assert app.unit("picket").figures == posts
    assert posts[0] == (12, 11)
    app.choose("View as", "blue")
    assert not app.canvas.map_scene.overlays["plan"].marks
    assert defend.own_line is None


def test_a_trial_line_is_for_the_selected_squad_unless_another_is_named(app):
    tab = opened(app, YARD + BAKER, task="Defend")
    app.click_row(tab.squads.list, "baker")
    app.drag((6, 14), (20, 14))
    assert app.control("Who jumps").currentText() == "baker"
    until(app, lambda: tab.plan.defend.likely)
    assert [squad.id for squad in tab.plan.defend.likely.question.squads] == ["baker"]
    app.choose("Who jumps", "able")
    assert [squad.id for squad in tab.plan.defend.squads] == ["able"]


def test_sentries_with_no_zone_have_no_tick_and_the_page_says_why(app):
    tab = opened(app, YARD.replace("zone: yard, ", ""), task="Defend")
    until(app, lambda: re.search(r"1\. picket: \d", app.words()))
    assert not [each for each in tab.plan.findChildren(QCheckBox) if each.isVisible() and "picket" in each.text()]
    assert "does not move a unit that has no zone" in app.words()
    assert "Tick one" not in app.words()


def test_the_sentries_heading_says_which_men_count(app):
    opened(app, YARD, task="Defend")
    until(app, lambda: "Fit men that each sentry keeps from “well”" in app.words())
    assert "outside the dashed outline" in app.words()
    app.choose("Count men", "Anywhere")
    until(app, lambda: "Fit men that each sentry stops" in app.words())
    assert "dashed outline" not in app.words()


def test_the_duel_is_shown_on_the_map_and_printed(app, tmp_path):
    duel = opened(app, LONE, task="Is it fair?").plan.fair.duel
    app.type("Within (m)", "7")
    app.push("A plan for each player")
    app.push("Work out the plans")
    until(app, lambda: duel.duel and not duel.job.busy)
    assert "not the battle" in app.words()
    assert app.canvas.map_scene.overlays["plan"].marks
    app.push("Use these lines")
    assert (app.unit("able").jump,) == duel.duel.short_plans[0].choice
    app.answering(lambda: app.push("Save this player’s plan to print…"), tmp_path / "duel.pdf")
    with pdfplumber.open(tmp_path / "duel.pdf") as pdf:
        pages = [page.extract_text() for page in pdf.pages]
    assert "1. able" in pages[0]
    assert "within 7 cm of “well”, on foot" in " ".join(pages[0].split())
    assert not any("picket" in page for page in pages)


@pytest.mark.parametrize("alone", [True, False])
def test_a_supply_drop_has_a_duel_of_its_own(app, alone):
    text = LONE.replace("id: able,", "id: able, cargo: true,") + ("" if alone else BAKER)
    duel = opened(app, text, task="Is it fair?").plan.fair.duel
    if not alone:
        app.choose("Who jumps", "able")
    app.type("Within (m)", "7")
    app.push("A plan for each player")
    app.push("Work out the plans")
    until(app, lambda: duel.duel and not duel.job.busy)
    assert "of 2 loads are recovered where they are wanted" in app.words()
    app.push("Use these lines")
    assert (app.unit("able").jump,) == duel.duel.short_plans[0].choice


def test_a_sentry_who_stands_on_a_jump_line_can_be_picked_up(app):
    opened(app, YARD + BAKER.replace("[3, 3]", "[10, 8]"), task="Defend")
    app.drag((12, 8), (12, 12))
    assert app.unit("picket").figures[0] == (12, 12)
    assert app.window.jump_tab.plan.defend.own_line is None


def test_a_sentry_who_is_dropped_off_the_table_stays_at_his_post(app):
    opened(app, YARD, "red")
    app.drag((12, 8), (12, -1))
    assert (app.notice, app.document.modified) == ("That is off the table.", False)


def test_the_objective_supposed_for_the_defence_is_not_the_squads(app):
    opened(app, YARD, task="Defend")
    assert app.control("Count men").currentText() != "Anywhere"
    app.push("Squad")
    assert app.control("Count men").currentText() == "Anywhere"


def test_the_whole_force_starts_with_the_only_objective(app):
    opened(app, ON_THE_SHORE, task="All")
    assert app.control("Count men").currentText() == "Near: well"


@pytest.mark.parametrize(("task", "find"), [("Squad", "Find the best lines"), ("All", "Plan all squads")])
def test_a_line_along_a_causeway_is_warned_of(app, task, find):
    page = opened(app, CAUSEWAY, task=task).plan
    app.push(find)
    until(app, lambda: not page.task.job.busy and "plan." in app.words())
    assert figure(app, r"laid 2 cm off, it could lose more men \(another ([\d.]+)\)") > 1


def test_using_a_plan_leaves_the_page_scrolled_as_it_was(app):
    page = opened(app, ON_THE_SHORE, task="All").plan
    area = page.findChild(QScrollArea)
    area.setFixedHeight(150)
    app.push("Plan all squads")
    until(app, lambda: page.force.plans and not page.force.job.busy)
    app.qtbot.wait(50)
    last = [each for each in area.findChildren(QPushButton) if re.match(r"Plan \d", each.text())][-1]
    area.ensureWidgetVisible(last)
    last.setFocus()
    before = area.verticalScrollBar().value()
    assert last.hasFocus()
    app.push(last.text())
    app.qtbot.wait(50)
    assert "(in use)" in app.words()
    assert area.verticalScrollBar().value() == before > 0
