"""Measure, and the house rules for sight, in the window."""

import pytest
import shapely
from PySide6.QtWidgets import QApplication, QLineEdit

from jumpline.ui.tools.sight_rules import RuleStrip
from samples import BOARD

FIELD = f"""{BOARD}
uses: [jumps, marches]
terrain:
  - {{type: woods, name: North Copse, outline: "40,10 70,10 70,30 40,30"}}
  - {{type: hill, outline: "40,50 70,50 70,70 40,70"}}
  - {{type: hedge, path: "120,10 120,40", width: 2}}
  - {{type: bunker, outline: "40,90 60,90 60,110 40,110", side: red, secret: true}}
sides: [{{id: blue}}, {{id: red}}]
units:
  - {{id: scouts, name: Scouts, side: blue, figures: "100,60 100,80"}}
  - {{id: guard, name: Guard, side: blue, at: [150, 80], size: 100}}
  - {{id: sniper, name: Sniper, side: red, figures: "100,100", secret: true}}
"""


def measure(app, start, end):
    app.drag(start, end)
    return app.canvas.tool.card


def verdict(card):
    return " ".join(card.verdict.text().split())


def open_rules(app):
    app.push("Rules of sight…")
    return {each.title.text(): each for each in QApplication.activeModalWidget().findChildren(RuleStrip)}


def set_rule(app, strip, text, index=0):
    app.type_into(strip.findChildren(QLineEdit)[index], text)


@pytest.fixture
def field(app):
    app.open(FIELD)
    app.push("Measure")
    return app


@pytest.mark.parametrize("tab", ["Map", "Jump", "March"])
def test_the_verdict_follows_the_pointer_on_every_tab(app, tab):
    app.open(FIELD)
    app.tab(tab)
    app.push("Measure")
    app.click((20, 20))
    app.hover((45, 20))
    card = app.canvas.tool.card
    assert (card.length.text(), verdict(card)) == ("25 cm", "In sight")
    assert card.target.text() == "Short range (to 30 cm) · Cover 5 (Woods)"
    app.hover((100, 20))
    assert (app.callout, verdict(card)) == ("80 cm", "Blocked by “North Copse” after 30 cm")
    assert card.target.text() == "Long range (over 60 cm) · Not in cover"
    assert card.profile.line.blocked_at == pytest.approx(30, abs=0.3)
    app.keys("Esc")
    assert not card.isVisible()


def test_an_end_on_a_unit_looks_from_that_figure_or_stand(field):
    card = measure(field, (100.6, 80.4), (150.9, 80.5))
    assert list(field.canvas.tool.way) == [(100, 80), (150, 80)]
    assert card.ends.text() == "From Scouts to Guard"


def test_a_way_with_bends_is_sighted_from_its_first_point_to_its_last(field):
    field.click((25, 60))
    field.click((25, 80))
    field.click((85, 80))
    field.double_click((85, 60))
    card = field.canvas.tool.card
    assert (card.length.text(), verdict(card)) == ("100 cm", "Out of sight behind the hill")
    assert card.target.text().startswith("60 cm in a straight line")


def test_a_way_may_come_back_to_its_start(field):
    field.click((100, 60))
    field.click((100, 80))
    field.hover((100, 60))
    card = field.canvas.tool.card
    assert (card.length.text(), verdict(card)) == ("40 cm", "In sight")


@pytest.mark.parametrize(("start", "end"), [((5, 115), (175, 5)), ((5, 5), (175, 115)), ((5, 115), (175, 115))])
def test_the_card_does_not_cover_the_line(field, start, end):
    card = measure(field, start, end)
    line = shapely.LineString([field.pixel(at).toTuple() for at in (start, end)])
    assert card.isVisible()
    assert not line.intersects(shapely.box(*card.geometry().getCoords()))


def test_secrets_change_nothing_that_a_side_measures(field):
    card = measure(field, (20, 100), (100.6, 100))
    assert (verdict(card), card.ends.text()) == ("Blocked by the bunker after 20 cm", "To Sniper")
    field.canvas.document.view_as("blue")
    if field.is_covered:
        field.take_the_laptop()
    assert (verdict(card), card.ends.text(), card.profile.line, card.isVisible()) == ("", "", None, False)
    field.push("Measure")
    card = measure(field, (20, 100), (100.6, 100))
    assert (verdict(card), card.ends.text()) == ("In sight", "")
    assert field.canvas.tool.way[-1] != (100, 100)
    assert "Bunker" not in open_rules(field)


def test_each_rule_is_an_edit_that_the_picture_and_the_ruler_follow(field):
    card = measure(field, (90, 20), (150, 20))
    assert verdict(card) == "Blocked by the hedge after 30 cm"
    rules = open_rules(field)
    set_rule(field, rules["Hedge"], "0.25", 1)
    assert field.scenario.types["hedge"].height == 0.25
    assert (rules["Hedge"].effect.text(), rules["Hedge"].picture.line.seen) == ("A man sees over it.", True)
    assert verdict(card) == "In sight"
    set_rule(field, rules["Night or fog"], "10in")
    assert verdict(card) == "Too far to see: sight ends at 25.4 cm"
    set_rule(field, rules["Woods"], "4")
    assert rules["Woods"].effect.text() == (
        "A man is seen up to 6 cm inside it: 4 cm, plus the 2 cm that he looks out through."
    )
    pictured = rules["Woods"].picture.line
    assert pictured.seen
    assert pictured.stretches[-1].end - pictured.stretches[0].end == pytest.approx(6, abs=0.01)
    set_rule(field, rules["At a window or a hedge"], "0")
    assert not rules["At a window or a hedge"].picture.line.seen
    assert rules["Woods"].effect.text() == "A man is seen up to 4 cm inside it."
    set_rule(field, rules["A man’s eyes"], "-1")
    assert field.scenario.rules.eye_height == 0.5
    field.push("Close")
    field.window.activateWindow()
    for _step in range(4):
        field.menu("undo")
    assert verdict(card) == "Blocked by the hedge after 30 cm"


def test_the_rules_are_reached_from_the_other_house_rules(app):
    app.open(FIELD)
    app.tab("March")
    app.tab("Rules", app.window.workbench.tab.pages.tabBar())
    assert list(open_rules(app))[3:] == ["Woods", "Hedge", "Bunker", "Open ground"]


def test_a_type_has_its_height_in_its_own_editor(app):
    app.open(FIELD)
    app.click((55, 25))
    app.type("Height (levels)", "2")
    assert app.scenario.types["woods"].stands == 2


def test_terrain_has_a_height_to_set_only_once_it_hides(field):
    ground = open_rules(field)["Open ground"]
    assert not ground.findChildren(QLineEdit)[1].isEnabled()
    set_rule(field, ground, "50")
    assert ground.form.field("Height (levels)").isEnabled()


def test_a_game_has_the_ruler_but_its_players_cannot_change_the_rules(app):
    app.open(FIELD.replace("uses: [jumps, marches]", "uses: []"))
    app.play()
    if app.is_covered:
        app.take_the_laptop()
    usual = app.canvas.tool
    app.push("Measure")
    assert verdict(measure(app, (25, 60), (85, 60))) == "Out of sight behind the hill"
    assert not open_rules(app)["Woods"].findChild(QLineEdit).isEnabled()
    app.push("Close")
    app.push("Measure")
    assert app.canvas.tool is usual


def test_the_first_escape_drops_only_the_line(field):
    tape, card = field.canvas.tool, measure(field, (20, 20), (100, 20))
    field.keys("Esc")
    assert (field.canvas.tool, tape.way, card.isVisible()) == (tape, None, False)
    field.keys("Esc")
    assert field.canvas.tool is field.canvas.usual_tool


def test_choosing_another_pin_drops_the_line(field):
    card = measure(field, (20, 20), (100, 20))
    field.choose("Dead ground", "Unit: Scouts")
    assert not card.isVisible()
    field.click((20, 40))
    field.hover((30, 40))
    assert field.control("Dead ground").currentText() == "Point: 20 cm, 40 cm"
    field.choose("Dead ground", "Unit: Scouts")
    assert not card.isVisible()
