"""“I have men here”: the click, its answer, and where to put those who were found."""

from functools import partial

from PySide6.QtCore import Qt

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Mark
from jumpline.drawing.symbols import side_colours
from jumpline.formats.schema import AMOUNT
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.game import Game
from jumpline.model.knowledge import lone_player, sides_of_people
from jumpline.model.view import TABLE, Played
from jumpline.rules.play import conditions, messages
from jumpline.session.solo_commands import HaveMenHere, only_in_the_full_file
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import Gesture, Pointer, Remark
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.document import Document
from jumpline.ui.widgets.fields import Typed
from jumpline.ui.widgets.form import END_OF_SECTION, Row, button, heading, note, section
from jumpline.ui.widgets.lengths import Length
from jumpline.ui.widgets.text import ask_to_choose, finish_typing


class LookTool(Tool):
    """Takes one click, at the place where a side has men. It keeps the answer until the game moves on."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.side = ""
        # How far they see, from look to look, as darkness lasts. It is kept as typed: a field of lengths would drop
        # a slip, and the click would then be a look with no limit.
        self.limit: str | None = None
        self.answer = ""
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
            self.answer = ""
        if self.document.view.game is None:
            self.limit = None

    def begin(self, side: Side) -> None:
        """Wait for the click, unless a hidden side, once warned, would rather look in private or not at all."""
        view = self.document.view
        if conditions.is_first_look_from_hiding(view, side):
            answers = _("Look in private"), _("Look in public")
            answer = ask_to_choose(self.canvas, messages.public_look_warning(view, side), *answers, risky=True)
            if answer == 0:
                self.document.handover.emit(side.id)
            if answer != 1:
                return
        self.side, self.answer = side.id, ""
        self.canvas.use(self)
        self.canvas.setFocus()

    def callout(self, pointer: Pointer) -> Remark | None:
        return Remark(_("I have men here"))

    def _within(self) -> float | None:
        """Read the limit as metres. Raises ValueError with the cause."""
        board = self.document.view.board
        length = Length(AMOUNT.least, AMOUNT.most, scale=board.scale, unit=board.table_unit)
        return length.parse(self.limit) if self.limit else None

    @property
    def fault(self) -> str:
        """What is wrong with the limit, if anything is."""
        try:
            self._within()
        except ValueError as error:
            return _("Nobody looks until “They see as far as” is mended or emptied. {cause}").format(cause=error)
        return ""

    def press(self, pointer: Pointer) -> Gesture | None:
        finish_typing()
        document, notices = self.document, list[str]()
        if self.fault:
            document.notice.emit(self.fault)
            return None
        within, hear = self._within(), notices.append
        document.notice.connect(hear)
        has_looked = document.apply(HaveMenHere(self.side, (round(pointer.at[0], 2), round(pointer.at[1], 2)), within))
        document.notice.disconnect(hear)
        if has_looked and within is not None:
            notices.append(messages.look_limit_text(document.view, within))
        self.answer, self._asked_at = " ".join(notices), self._moment
        self.canvas.use(self.canvas.usual_tool)
        return None


def look_rows(tool: LookTool) -> list[Row]:
    """The way to find a hidden enemy. It is folded away, not left out, while only secret units can be hidden."""
    view = tool.document.view
    hidden = conditions.hidden_sides(view)
    if not conditions.is_at(view, "orders", "moves") or len(view.sides) < 2:
        return []
    rows = [] if hidden else [section(_("Hidden units"))]
    who_hides = note(messages.hidden_sides_text(view) if hidden and not lone_player(view) else "")
    if view.mailed:
        return [*rows, who_hides, note(only_in_the_full_file())]
    sides = [side for side in sides_of_people(view) if view.view_of == TABLE or view.acts_for(side.id)]
    rows += [button(_looking_text(side, sides), partial(tool.begin, side), "crosshair") for side in sides]
    if tool.canvas.tool is tool:
        warning = _("Everybody will see where you click.") if conditions.is_before_all_players(view) else ""
        rows += [_limit_row(tool), heading(tool.fault or warning), note(tool.hint)]
    rows += [heading(tool.answer), who_hides, *_private_rows(tool.document)]
    game = view.game or Game()
    if game.counter_only and any(side.id not in game.jumpline_plays for side in hidden):
        rows.append(note(_("Only figures on the map can be found. To place or move yours, keep track of the table.")))
    return rows


def _private_rows(document: Document) -> list[Row]:
    """The way to each side's own view. It is always by a handover, or it would tell which side has a secret."""
    if not conditions.is_before_all_players(document.view):
        return []
    text = _("{side}: in private…")
    return [
        note(_("To show a unit to the enemy, or to look without giving your place away:")),
        *(
            button(text.format(side=side.title[:20]), partial(document.handover.emit, side.id), "eye")
            for side in sides_of_people(document.view)
        ),
    ]


def found_rows(now: Played) -> list[Row]:
    """The measurements for putting the found figures on the table."""
    places = "\n\n".join(messages.found_places(now))
    return [section(_("Where they were found"), applies=True), note(places), END_OF_SECTION] if places else []


def _limit_row(tool: LookTool) -> Row:
    label = _("They see as far as ({unit})").format(unit=tool.document.view.board.table_unit)
    tip = _("For smoke, or a darkness that lasts only some turns.")
    return Row(label, Typed(blank=_("as usual")), tool.limit, partial(tool.set_option, "limit"), tip)


def _looking_text(side: Side, among: list[Side]) -> str:
    return _("I have men here…") if len(among) == 1 else _("{side}: I have men here…").format(side=side.title[:20])


def look_marks(now: Played, dot: float) -> list[Mark]:
    """A ring in a side's colour at each place where it has said, this turn, that it has men."""
    game, ids, marks = now.game or Game(), {side.title: side.id for side in now.sides}, list[Mark]()
    for entry in game.log:
        if entry.at and entry.turn == game.turn:
            colour = side_colours(now, ids.get(entry.side)).text
            for ring in (paths.circle(entry.at, size * dot) for size in (2, 7)):
                marks += [Ink(ring, None, "white", -4), Ink(ring, None, colour, -2)]
    return marks
