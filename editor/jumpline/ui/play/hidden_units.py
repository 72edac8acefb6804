"""Giving up hiding: which of one's own men the enemy has found, showing him one unit, and revealing them all."""

from functools import partial

from PySide6.QtWidgets import QWidget

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Mark
from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.game import Game
from jumpline.model.knowledge import lone_player
from jumpline.model.played import played
from jumpline.model.sizes import Sizes
from jumpline.model.view import Played
from jumpline.rules.play import conditions, messages
from jumpline.rules.play.finding import own_figures_found, units_to_show
from jumpline.rules.play.rights import Right, may
from jumpline.session.game_commands import Reveal
from jumpline.session.solo_commands import ShowUnit
from jumpline.ui.canvas.pointer import ACCENT
from jumpline.ui.document import Document
from jumpline.ui.widgets.form import END_OF_SECTION, Row, button, note, section
from jumpline.ui.widgets.text import ask_to_confirm


def ambusher_rows(parent: QWidget, document: Document) -> list[Row]:
    """Which of the viewer's hidden men have been found, and a button to show each unit that is still hidden."""
    now = played(document.view)
    if lone_player(now):
        return []
    rows = [note(messages.found_by_the_enemy_text(own_figures_found(now)))]
    if may(now, Right.LOOK) and (units := units_to_show(now)):
        rows.append(section(_("Show a unit to the enemy"), applies=now.view_of is not None and len(units) <= 4))
        for unit in units:
            text = _("Show {unit}…").format(unit=unit.title[:30])
            rows.append(button(text, partial(_show, parent, document, unit), "eye", unit.title))
        rows.append(END_OF_SECTION)
    return rows


def _show(parent: QWidget, document: Document, unit: Unit) -> None:
    question = _("Show the enemy where “{unit}” stands, for the rest of the game? It is logged, and cannot be undone.")
    if ask_to_confirm(parent, question.format(unit=unit.title), _("Show it"), risky=True):
        document.apply(ShowUnit(unit))


def found_marks(now: Played) -> list[Mark]:
    """A ring round each of the viewer's hidden figures that the enemy has found."""
    sizes, marks = Sizes.of(now.board), list[Mark]()
    for figure in own_figures_found(now):
        is_symbol = figure.unit.symbol_at is not None
        radius = 0.7 * max(figure.unit.stand_size(sizes)) if is_symbol else 1.7 * sizes.figure
        ring = paths.circle(figure.at, radius)
        marks += [Ink(ring, None, "white", -4), Ink(ring, None, ACCENT, -2)]
    return marks


def reveal_rows(parent: QWidget, document: Document) -> list[Row]:
    view = document.view
    if not (conditions.has_hidden_sides(view) and may(view, Right.REVEAL)):
        return []
    return [button(_("Reveal the hidden units"), partial(_reveal, parent, document), "eye")]


def _reveal(parent: QWidget, document: Document) -> None:
    if (document.view.game or Game()).jumpline_plays:
        question = _("Show where Jumpline’s units stand, for the rest of the game?")
    else:
        question = _("Show everybody where the hidden units stand, for the rest of the game?")
    warning = _("Secret units stay hidden. It is logged, and cannot be undone.")
    if ask_to_confirm(parent, f"{question} {warning}", _("Reveal the hidden units"), risky=True):
        document.apply(Reveal())
