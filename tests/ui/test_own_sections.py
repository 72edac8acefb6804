"""The author writes sections of his own in the story's window."""

from PySide6.QtCore import Qt

from jumpline.ui.play.briefing import texts_for
from samples import BOARD, view

SIDES = BOARD + "sides: [{id: blue, name: Airborne}, {id: red, name: Garrison}]\n"
OWN = SIDES + "sections: [{title: Aftermath, text: It burned.}, {title: Rumours, side: red, text: Gliders.}]\n"


def in_the_story(app, act, *answers):
    def do(dialog):
        act(dialog)
        app.push("Close", dialog)

    app.answering(lambda: app.keys("Ctrl+T"), do, *answers)
    return [(each.title, each.side, each.text) for each in app.scenario.sections]


def test_add_title_write_and_say_who_reads_it(app):
    def write(dialog):
        app.push("Add a section")
        assert app.control("Title").selectedText() == "Section 1"
        app.type("Title", "Rumours")
        app.qtbot.keyClicks(dialog.editor, "Gliders.")
        app.choose("Read by", "Only Garrison")
        assert dialog.texts.currentItem().text() == "Rumours (Garrison)"
        app.push("Add a section")
        app.type("Title", "Sources", end=None)
        app.click_row(dialog.texts, "Background")
        app.qtbot.keyClicks(dialog.editor, "May.")

    app.open(SIDES)
    assert in_the_story(app, write) == [("Rumours", "red", "Gliders."), ("Sources", None, "")]
    assert app.scenario.background == "May."


def test_a_title_cannot_be_emptied_and_a_removal_is_confirmed_and_undone(app):
    def remove(dialog):
        app.click_row(dialog.texts, "Aftermath")
        app.type("Title", "", end=Qt.Key.Key_Tab)
        assert app.control("Title").text() == "Aftermath"
        app.push("Remove the section")
        assert dialog.editor.toPlainText() == "Gliders."

    app.open(OWN)
    assert in_the_story(app, remove, "Remove the section") == [("Rumours", "red", "Gliders.")]
    app.keys("Ctrl+Z")
    assert len(app.scenario.sections) == 2


def test_a_side_is_offered_only_what_it_reads(app):
    def look(dialog):
        assert dialog.texts.item(dialog.texts.count() - 1).text() == "Aftermath"
        app.click_row(dialog.texts, "Aftermath")
        assert not app.control("Read by").isEnabled()

    app.open(OWN, "blue")
    assert len(in_the_story(app, look)) == 2


def test_a_section_opens_from_the_list_of_contents(app):
    def look(dialog):
        assert dialog.editor.toPlainText() == "It burned."
        app.push("Close", dialog)

    app.open(OWN)
    app.document.select([app.scenario.sections[0].uid])
    app.answering(lambda: app.push("Aftermath…"), look)
    app.keys("Del")
    assert [each.title for each in app.scenario.sections] == ["Rumours"]


def test_a_game_shows_a_side_its_own_section_with_its_briefing():
    assert texts_for(view(OWN, "red")) == {"Rumours": "Gliders."}
