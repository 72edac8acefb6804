"""“I have men here”: the click, its answer, and the rest of the panel about a hidden enemy."""

from functools import partial

from PySide6.QtCore import Qt

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Mark
from jumpline.formats.schema import AMOUNT
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Side
from jumpline.model.game import Game
from jumpline.model.knowledge import lone_player, sides_of_people
from jumpline.model.played import played
from jumpline.model.view import TABLE, Played
from jumpline.rules.play import conditions, messages
from jumpline.rules.play.rights import Right, may
from jumpline.rules.play.table import on_the_table
from jumpline.session.game_commands import Reveal
from jumpline.session.solo_commands import HaveMenHere, only_in_the_full_file
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import ACCENT, Gesture, Pointer, Remark
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.widgets.fields import Typed
from jumpline.ui.widgets.form import Row, button, heading, note, section
from jumpline.ui.widgets.lengths import Length
from jumpline.ui.widgets.text import ask_to_confirm


class LookTool(Tool):
    """Takes one click, at the place where a side has men. It keeps the answer until the game moves on."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.side = ""
        self.within: float | None = None  # kept from look to look, as darkness lasts
        self.answer = ""
        self.places: list[str] = []  # of the figures that were found, for the tape
        self.document.changed.connect(self._forget_if_stale)
        self._asked_at: object = None

    @property
    def hint(self) -> str:
        return _("Click where your men stand. It is logged, and cannot be undone.")

    @property
    def _moment(self) -> object:
        return self.document.place_in_game, self.document.viewer

    def _forget_if_stale(self) -> None:
        if self._asked_at != self._moment:
            self.answer, self.places = "", []
        if self.document.view.game is None:
            self.within = None

    def begin(self, side: str) -> None:
        self.side, self.answer, self.places = side, "", []
        self.canvas.use(self)
        self.canvas.setFocus()

    def callout(self, pointer: Pointer) -> Remark | None:
        return Remark(_("I have men here"))

    def press(self, pointer: Pointer) -> Gesture | None:
        document, notices = self.document, list[str]()
        before = {(each.unit.uid, each.man) for each in on_the_table(played(document.view))}
        hear = notices.append
        document.notice.connect(hear)
        document.apply(HaveMenHere(self.side, (round(pointer.at[0], 2), round(pointer.at[1], 2)), self.within))
        document.notice.disconnect(hear)
        now = played(document.view)
        found = (each for each in on_the_table(now) if (each.unit.uid, each.man) not in before)
        self.places = [f"{messages.figure_title(each)}: {measures.from_edges(now.board, each.at)}" for each in found]
        if self.within is not None:
            notices.append(messages.look_limit_text(now, self.within))
        self.answer, self._asked_at = " ".join(notices), self._moment
        self.canvas.use(self.canvas.usual_tool)
        return None


def hidden_rows(tool: LookTool) -> list[Row]:
    """The ways to find a hidden enemy. They are folded away, not left out, while only secret units can be hidden."""
    view = tool.document.view
    hidden = conditions.hidden_sides(view)
    if not conditions.is_at(view, "orders", "moves") or len(view.sides) < 2:
        return []
    rows = [] if hidden else [section(_("Hidden units"))]
    if hidden and not lone_player(view):
        rows.append(note(messages.hidden_sides_text(view)))
    if view.mailed:
        return [*rows, note(only_in_the_full_file())]
    sides = [side for side in sides_of_people(view) if view.view_of == TABLE or view.acts_for(side.id)]
    rows += [button(_looking_text(side, sides), partial(tool.begin, side.id), "crosshair") for side in sides]
    if tool.canvas.tool is tool:
        rows += [_limit_row(tool), note(tool.hint)]
    rows += [heading(tool.answer), note("\n".join(tool.places))]
    game = view.game or Game()
    if game.counter_only and any(side.id not in game.jumpline_plays for side in hidden):
        rows.append(note(_("Only figures on the map can be found. To place or move yours, keep track of the table.")))
    if hidden and may(view, Right.REVEAL):
        rows.append(button(_("Reveal the hidden units"), partial(_reveal, tool), "eye"))
    return rows


def _limit_row(tool: LookTool) -> Row:
    board = tool.document.view.board
    field = Typed(Length(AMOUNT.least, AMOUNT.most, scale=board.scale, unit=board.table_unit), blank=_("as usual"))
    label = _("They see as far as ({unit})").format(unit=board.table_unit)
    tip = _("For smoke, or a darkness that lasts only some turns.")
    return Row(label, field, tool.within, partial(setattr, tool, "within"), tip)


def _reveal(tool: LookTool) -> None:
    """Show the hidden units. A slip would spoil a game against Jumpline, so there it asks first."""
    question = _("Show where Jumpline’s units stand, for the rest of the game?")
    is_solo = (tool.document.view.game or Game()).jumpline_plays
    if not is_solo or ask_to_confirm(tool.canvas, question, _("Reveal the hidden units"), risky=True):
        tool.document.apply(Reveal())


def _looking_text(side: Side, among: list[Side]) -> str:
    return _("I have men here…") if len(among) == 1 else _("{side}: I have men here…").format(side=side.title[:20])


def look_marks(now: Played, dot: float) -> list[Mark]:
    """A ring at each place where a side has said, this turn, that it has men."""
    game = now.game or Game()
    places = (each.at for each in game.log if each.at and each.turn == game.turn)
    return [Ink(paths.circle(at, size * dot), None, ACCENT, -2) for at in places for size in (2, 7)]
