"""The story editor keeps what it is given, whether typed, pasted or dropped."""

import base64
import json

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QGuiApplication, QImage, QTextCursor

from driver import LEFT, NONE, send_drop
from jumpline.formats.markdown import parse_markdown
from jumpline.formats.reading import read_file
from jumpline.model.played import played
from jumpline.ui.play.result_fields import Prose
from jumpline.ui.play.turn_rows import called_out
from jumpline.ui.widgets.prose_editor import ProseEditor
from samples import BOARD, view
from typed_texts import SECRET, TEXT_FAULTS, typed_text

STORY = (TEXT_FAULTS / "story.md").read_text("utf-8").strip()
CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def editor(qtbot):
    found = ProseEditor(lambda _file: QImage(4, 4, QImage.Format.Format_Mono))
    qtbot.addWidget(found)
    found.saved = []
    found.edited.connect(found.saved.append)
    found.show_text("")
    yield found
    QGuiApplication.clipboard().clear()


def paste(editor, text, html=None):
    data = QMimeData()
    data.setText(text)
    if html:
        data.setHtml(html)
    editor.insertFromMimeData(data)
    return editor.saved[-1]


def drop_on(app, editor, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    before = editor.document().revision()
    send_drop(editor.viewport(), QPointF(50, 50), Qt.DropAction.CopyAction, data, LEFT, NONE)
    app.qtbot.waitUntil(lambda: editor.document().characterCount() > 1 and editor.document().revision() > before)


def test_one_key_changes_nothing_else_in_any_text(qtbot, editor):
    for seed in range(120):
        typed = typed_text(seed).markdown
        editor.show_text(typed)
        qtbot.keyClick(editor, "!")
        assert parse_markdown(editor.saved[-1]) == parse_markdown(typed + "!"), seed
        assert editor.saved[-1].count(SECRET) == typed.count(SECRET)


@pytest.mark.parametrize("name", ["dice-list", "deep-list", "extra-cell", "markdown-marks", "scene-break", "rtl"])
def test_a_text_that_once_lost_something_survives_a_key(qtbot, editor, name):
    scenario = read_file(TEXT_FAULTS / f"{name}.yaml").scenario
    typed = scenario.background or scenario.special_rules
    editor.show_text(typed)
    qtbot.keyClick(editor, "x")
    qtbot.keyClick(editor, Qt.Key.Key_Backspace)
    assert parse_markdown(editor.saved[-1], with_comments=True) == parse_markdown(typed, with_comments=True)


def test_opening_a_text_is_no_edit(qtbot, editor):
    editor.show_text(STORY)
    qtbot.wait(20)
    assert editor.saved == []


def test_the_rules_in_a_game_show_the_authors_numbers_and_no_comment(qtbot):
    box = Prose("6. Snow\n5. Rain <!-- mined -->\n\n- 1 if moving").build(lambda _value: None)
    qtbot.addWidget(box)
    assert box.document().toPlainText() == "6. Snow\n5. Rain\n- 1 if moving"


def test_a_rule_that_is_called_out_keeps_its_minus():
    assert called_out(played(view(f"{BOARD}special_rules: '- 1 to hit on turn 1'"))) == ["- 1 to hit on turn 1"]


@pytest.mark.parametrize("html", [None, f"<pre>{STORY.replace('<', '&lt;')}</pre>"], ids=["plain", "from an editor"])
def test_pasted_markdown_is_formatted(editor, html):
    assert paste(editor, STORY, html) == STORY
    assert "**" not in editor.toPlainText()


def test_a_paste_within_a_line_keeps_its_signs_and_spaces(editor):
    editor.show_text("Roll 2d6")
    paste(editor, " - 1")
    assert paste(editor, " **twice** over") == "Roll 2d6 - 1 **twice** over"


def test_blocks_pasted_before_a_line_do_not_swallow_it(editor):
    editor.show_text("## Night")
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    assert paste(editor, "6. Snow\n5. Rain") == "6. Snow\n5. Rain\n\n## Night"


def test_pasted_cells_keep_their_inches_and_a_list_its_letters(editor):
    assert paste(editor, '"Hill" 60\t24"\nWood\t6"') == '| "Hill" 60 | 24" |\n|---|---|\n| Wood | 6" |'
    editor.show_text("")
    assert paste(editor, "One\nTwo", '<ol type="a"><li>One<li>Two</ol>') == "a. One\n\nb. Two"


def word_item(level, marker, text):
    return f"<p style='mso-list:l0 level{level}'><![if !supportLists]><span>{marker}&nbsp; </span><![endif]>{text}</p>"


@pytest.mark.parametrize(
    ("html", "saved"),
    [
        (
            "6<sup>1</sup> 10<span style='vertical-align:super'>3</span> 2<sup>nd</sup> 2<sup>d6</sup>",
            "6¹ 10³ 2nd 2^(d6)",
        ),
        ("<!--[if gte mso 9]><xml>Bob</xml><![endif]--><p>6<sup>1</sup></p>", "6¹"),
        ("<p>6<![odd mark><sup>1</sup></p>", "6¹"),
        ("<s>12</s> <del>14</del> 18", "~~12~~ ~~14~~ 18"),
        ("<ol><li value=6>Hit<li value=4><p>Graze</p><li value=1>Jam</ol>", "6. Hit\n4. Graze\n1. Jam"),
        ("<ol reversed><li>Best</li><li>Worst</li></ol>", "2. Best\n1. Worst"),
        ("<ol start=3><li>Ford<ol type=a><li>Able</ol><li>Mill</ol>", "3. Ford\n\n   a. Able\n4. Mill"),
        ("<table><tr><td><ol type=I start=4><li>Corps</ol><td>6<sup>1</sup></table>", "| IV. Corps | 6¹ |\n|---|---|"),
        (word_item(1, "·", "One") + word_item(2, "o", "Two") + word_item(1, "5)", "Go"), "- One\n  - Two\n5) Go"),
    ],
)
def test_pasted_html_keeps_its_numbers(editor, html, saved):
    assert paste(editor, "a\t61 <!--", html) == saved


def test_pasted_html_brings_the_pictures_at_hand_and_says_what_it_left_out(app):
    def paste_page(dialog):
        data = QMimeData()
        data.setHtml(html)
        dialog.editor.insertFromMimeData(data)
        assert "hidden in the original was left out. 1 picture was left out." in app.words()
        app.push("Close", dialog)

    picture = TEXT_FAULTS / "pic.png"
    held = "data:image/png;base64," + base64.b64encode(picture.read_bytes()).decode()
    html = "<p>Go<span style='display: none'>mined</span></p>"
    html += "".join(f'<img src="{each}" alt="Map">' for each in (picture.as_uri(), held, "art/far.png"))
    app.open(BOARD)
    app.answering(lambda: app.menu("story"), paste_page)
    assert app.scenario.background == "Go\n\n![Map](pic.png)\n\n![Map](pasted.png)"
    assert QImage(str(app.folder / "pasted.png")).width() == 40


def select(editor, text):
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    assert editor.find(text)


def test_blocks_come_back_when_the_marks_round_them_are_deleted(qtbot, editor):
    blocks = "- One\n- **Two**\n\n| A | B |\n|---|---|\n| 1 | 2 |\n\n![Mill](a.png)"
    editor.show_text(f"<!--\n\n{blocks}\n\n-->")
    for mark in ("<!--", "-->"):
        select(editor, mark)
        qtbot.keyClick(editor, Qt.Key.Key_Delete)
    assert editor.saved[-1] == blocks


def test_grey_is_what_is_not_printed(editor):
    editor.show_text("A <!— b\n\nc —> D <!-- e —>\n\nf")
    blocks = [editor.document().findBlockByNumber(n) for n in range(3)]
    grey = [each.text()[part.start :][: part.length] for each in blocks for part in each.layout().formats()]
    assert grey == ["<!— b", "c —>", "<!-- e —>", "f"]


def test_a_number_is_the_authors_to_set_and_no_other_changes(qtbot, editor):
    editor.show_text("6. Snow\n5. Rain\n1. Clear")
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    qtbot.keyClick(editor, Qt.Key.Key_End)
    qtbot.keyClicks(editor, "\rHail")
    select(editor, "7")
    qtbot.keyClicks(editor, "2-4")
    assert editor.saved[-1] == "6. Snow\n2-4. Hail\n5. Rain\n1. Clear"
    editor.show_text("1. Miss\n2. Graze\n3. Wound")
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    qtbot.keyClick(editor, Qt.Key.Key_Down)
    qtbot.keyClick(editor, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    qtbot.keyClick(editor, Qt.Key.Key_Delete)
    qtbot.keyClick(editor, Qt.Key.Key_End)
    qtbot.keyClicks(editor, "\r\tBadly\r\rKill\r\rEnd")
    assert editor.saved[-1] == "1. Miss\n3. Wound\n   1. Badly\n4. Kill\n\nEnd"


def test_a_list_is_counted_afresh_when_that_is_asked_for(qtbot, editor):
    editor.show_text("6. Snow\n5. Rain\n1. Clear")
    editor.selectAll()
    (numbers,) = (editor.bar.widgetForAction(each) for each in editor.bar.actions() if each.text() == "Numbers")
    qtbot.mouseClick(numbers, LEFT)
    assert editor.saved[-1] == "Snow\n\nRain\n\nClear"
    qtbot.mouseClick(numbers, LEFT)
    assert editor.saved[-1] == "1. Snow\n2. Rain\n3. Clear"


def test_a_blank_line_keeps_the_spacing_of_paragraphs(qtbot, editor):
    qtbot.keyClicks(editor, "One\r\r\rTwo")
    assert (
        editor.textCursor().blockFormat().bottomMargin() == editor.document().begin().blockFormat().bottomMargin() > 0
    )


def test_a_caption_shows_under_its_picture(editor):
    def height(text):
        editor.show_text(text)
        return editor.document().size().height()

    editor.show()
    assert height(f"![{'The old mill. ' * 20}](a.png)") > height("![](a.png)") + 20


def test_the_scenario_is_saved_from_the_story(app):
    def write(dialog):
        dialog.activateWindow()
        app.qtbot.waitUntil(dialog.isActiveWindow)
        app.qtbot.keyClicks(dialog.editor, "Dawn")
        app.keys("Ctrl+S")
        assert read_file(app.document.path).scenario.background == "Dawn"
        assert "Saved." in app.words()
        app.push("Close", dialog)

    app.open(BOARD)
    app.answering(lambda: app.menu("story"), write)


def test_saving_a_pdf_warns_of_a_missing_picture(app):
    app.open(f"{BOARD}background: {json.dumps('![](gone.png)')}")
    app.tab("Print")
    app.qtbot.waitUntil(lambda: app.control("Save as PDF…", button=True).isEnabled(), timeout=30_000)
    app.answering(lambda: app.push("Save as PDF…"), app.folder / "a.pdf")
    assert "a.pdf.\nThe picture “gone.png” is not in the scenario’s folder." in app.words()


def test_a_quotation_and_a_rule_can_be_typed(app):
    def write(dialog):
        app.push("Quotation", dialog)
        app.qtbot.keyClicks(dialog.editor, "Hold on\r")
        app.push("Quotation", dialog)
        app.qtbot.keyClicks(dialog.editor, "---\rDawn <!-- 2*3 -->")
        app.push("Close", dialog)

    app.open(BOARD)
    app.answering(lambda: app.menu("story"), write)
    assert app.scenario.background == "> Hold on\n\n* * *\n\nDawn <!-- 2*3 -->"


def test_markdown_dropped_on_the_window_joins_the_background(app):
    def close(dialog):
        app.qtbot.waitUntil(lambda: "mill" in dialog.editor.toPlainText())
        app.push("Close", dialog)

    app.open(BOARD + "background: June.")
    app.answering(lambda: app.drop_file(TEXT_FAULTS / "story.md"), close)
    assert app.scenario.background == f"June.\n\n{STORY}"


def test_markdown_dropped_on_a_text_brings_its_pictures(app, tmp_path_factory):
    def drop(dialog):
        drop_on(app, dialog.editor, elsewhere / "rules.md")
        app.push("Close", dialog)

    elsewhere = tmp_path_factory.mktemp("elsewhere")
    (elsewhere / "art").mkdir()
    (elsewhere / "art" / "mill.png").write_bytes((TEXT_FAULTS / "pic.png").read_bytes())
    (elsewhere / "rules.md").write_text("Terrain: wet\n\n![The mill](art/mill.png)")
    app.open(BOARD + "background: ''")
    app.answering(lambda: app.menu("story"), drop)
    assert app.scenario.background == "Terrain: wet\n\n![The mill](mill.png)"
    assert QImage(str(app.folder / "mill.png")).width() == 40


def test_a_pasted_picture_keeps_its_clear_parts(app):
    def paste_badge(dialog):
        QGuiApplication.clipboard().setImage(QImage(str(TEXT_FAULTS / "badge.png")))
        app.qtbot.keyClick(dialog.editor, "v", CONTROL)
        QGuiApplication.clipboard().clear()
        app.push("Close", dialog)

    app.open(BOARD)
    app.answering(lambda: app.menu("story"), paste_badge)
    kept = QImage(str(app.folder / "pasted.png"))
    assert kept.pixelColor(0, 0).alpha() == 0
    assert kept.convertToFormat(QImage.Format.Format_ARGB32) == QImage(str(TEXT_FAULTS / "badge.png"))


@pytest.mark.parametrize(("is_taken", "name"), [(False, "pic.png"), (True, "pic-2.png")])
def test_save_as_takes_the_pictures_along(app, is_taken, name):
    picture = (TEXT_FAULTS / "pic.png").read_bytes()
    (app.folder / "pic.png").write_bytes(picture)
    other = app.folder / "other"
    other.mkdir()
    if is_taken:
        (other / "pic.png").write_bytes(b"theirs")
    app.open(f"{BOARD}background: {json.dumps('![](pic.png)')}")
    *_, said = app.answering(lambda: app.menu("save_as"), other / "b.yaml", "OK")
    assert name in said
    assert app.scenario.background == read_file(other / "b.yaml").scenario.background == f"![]({name})"
    assert (other / name).read_bytes() == picture
    assert app.document.snapshot().uses_picture(other / name)
