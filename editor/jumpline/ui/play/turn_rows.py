"""The panel between jumps: the turn counter with what it calls out, and the figures for those who track them."""

from collections import Counter
from functools import partial

from jumpline.formats.markdown import parse_markdown
from jumpline.i18n import _
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.prose import SIGNS, Paragraph, plain_text
from jumpline.model.view import Played
from jumpline.rules.play import messages
from jumpline.rules.play.reminders import reminders, rules_naming_turn
from jumpline.rules.play.rights import Right, may
from jumpline.rules.play.table import Figure, on_the_table
from jumpline.session.figure_commands import RemoveFigure, SetWounds, landing_wounds
from jumpline.session.game_commands import KeepTrack
from jumpline.ui.document import Document
from jumpline.ui.play.result_fields import Prose
from jumpline.ui.widgets.fields import ReadOnlyText, Switch
from jumpline.ui.widgets.form import Row, button, heading, note, section, tick

_LOG_LINES = 3


def called_out(now: Played) -> list[str]:
    """List this turn's reminders, and the sentences of the special rules that name it."""
    paragraphs = (_with_its_sign(each) for each in parse_markdown(now.special_rules) if isinstance(each, Paragraph))
    return [*reminders(now), *rules_naming_turn(paragraphs, (now.game or Game()).turn, now.turns)]


def _with_its_sign(paragraph: Paragraph) -> str:
    words = plain_text(paragraph.spans)
    return f"{paragraph.marker} {words}" if paragraph.marker in SIGNS else words


def counter_rows(document: Document) -> list[Row]:
    """The turn, and the tick that turns tracking on."""
    now = played(document.view)
    game, rows = now.game or Game(), [heading(messages.turn_text(now), 2.2)]
    if may(now, Right.KEEP_TRACK) and not game.by_mail:
        tip = _("Move figures, give orders and march on the map, as well as on the table.")
        wanted = not game.counter_only
        rows.append(tick(_("Keep track of the table"), wanted, lambda on: document.apply(KeepTrack(on)), tip))
    return rows


def turn_notes(now: Played) -> list[Row]:
    """Who is still to come, and whether the map is out of date."""
    stale = messages.stale_map_text(now, (now.game or Game()).turn)
    return [note(messages.rolled_arrivals_text(now)), note(stale)]


def reminder_rows(now: Played) -> list[Row]:
    return [Row("", ReadOnlyText(scale=1.2), "\n".join(f"• {line}" for line in called_out(now)))]


def head_count_rows(now: Played) -> list[Row]:
    """How many men each unit has on the table, for those who keep track."""
    counts = "" if (now.game or Game()).counter_only else _head_counts(now)
    return [section(_("On the table"), applies=True), note(counts)] if counts else []


def _head_counts(now: Played) -> str:
    figures = [each for each in on_the_table(now) if not each.unit.is_block]
    present, wounded = (
        Counter(each.unit.uid for each in figures),
        Counter(each.unit.uid for each in figures if each.wounds),
    )
    lines = []
    for unit in now.units:
        if present[unit.uid]:
            text = _("{unit}: {men} (wounded: {wounded})") if wounded[unit.uid] else "{unit}: {men}"
            lines.append(text.format(unit=unit.title, men=present[unit.uid], wounded=wounded[unit.uid]))
    return "\n".join(lines)


def figure_rows(document: Document, figure: Figure | None) -> list[Row]:
    """The chosen figure's wounds, and the button that removes him."""
    if figure is None:
        return []
    removal = RemoveFigure(figure.unit, figure.man)
    if document.refusal(removal):
        return []
    rows = [heading(messages.figure_title(figure), 1.15)]
    if not figure.unit.is_block:

        def set_wounds(wounds: int) -> None:
            document.apply(SetWounds(figure.unit, figure.man, wounds))

        view = document.view
        counts = Switch(tuple((n, str(n)) for n in range(landing_wounds(view, figure), view.rules.wounds_to_kill + 1)))
        rows.append(Row(_("Wounds"), counts, figure.wounds, set_wounds))
    return [*rows, button(_("Remove as a casualty"), partial(document.apply, removal), "trash-2")]


def special_rules_rows(now: Played) -> list[Row]:
    if not now.special_rules:
        return []
    return [section(_("Special rules"), applies=(now.game or Game()).counter_only), Row("", Prose(now.special_rules))]


def log_rows(now: Played) -> list[Row]:
    """The log, the newest entry first. All but the latest are folded away."""
    lines = messages.log_lines(now)[::-1]
    latest, earlier = "\n".join(lines[:_LOG_LINES]), "\n".join(lines[_LOG_LINES:])
    rows = [section(_("Log"), applies=True), note(latest)] if latest else []
    return [*rows, section(_("Earlier in the log")), note(earlier)] if earlier else rows
