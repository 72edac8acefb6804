"""Entering the real dice of a scatter: in the panel, and its arrow also by a drag on the map."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, with_opacity
from jumpline.drawing.marks import Ink, Mark, arrow
from jumpline.formats.values import Heading, Number
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.entities import JumpLine
from jumpline.model.game import Dice, ScatterRoll
from jumpline.model.geometry import Point, ahead
from jumpline.model.played import played
from jumpline.model.sizes import Sizes
from jumpline.rules.jump.resolution import Man
from jumpline.rules.jump.scatter.messages import on_target_text
from jumpline.rules.jump.scatter.method import Scatter
from jumpline.session.command import Command
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import ACCENT, Gesture, Pointer, Remark
from jumpline.ui.canvas.tool import Drag, Tool
from jumpline.ui.document import Document
from jumpline.ui.play.dice_entry import DiceEntry
from jumpline.ui.widgets.fields import Dial, Switch, Typed
from jumpline.ui.widgets.form import Row, button, note

_DISTANCE = 0  # its key among the typed dice, where each other die is under its number of faces


class ScatterEntry(DiceEntry):
    """The rows for a scatter's dice. It holds a roll until it is complete."""

    uses_the_map = True

    def __init__(self, document: Document, refresh: Callable[[], None], enter: Callable[[Command], None]) -> None:
        super().__init__(document, refresh, enter)
        self._land: Callable[[], None] = lambda: None
        self.preview: list[Mark] = []
        self.start_from(None)

    def start_from(self, man: Man | None) -> None:
        self.hit = False
        self.heading: float | None = None
        self._typed: dict[int, int | None] = {}
        if man:
            roll, method = cast(ScatterRoll, man.dice), cast(Scatter, man.method)
            self.hit, self.heading = roll.heading is None, roll.heading
            self._typed = dict(zip(method.dice.dice, roll.faces, strict=False))
            self._typed[_DISTANCE] = None if self.hit else roll.distance

    def set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._refresh()

    def _finish(self) -> None:
        self._land()

    def _type(self, key: int, value: int | None) -> None:
        self._typed[key] = value
        self._refresh()

    def _faces(self, method: Scatter) -> tuple[int, ...]:
        """What the landing dice show.

        A die that is not needed may be left out. One that comes before a given die is not read, so any face will do.
        """
        last_given = max((die for die in method.dice.dice if self._typed.get(die)), default=0)
        return tuple(self._typed.get(die) or die for die in method.dice.dice if die <= last_given)

    def _is_on_target(self, method: Scatter) -> bool:
        chance = method.data.on_target
        return chance == 1 or (chance > 0 and self.hit)

    def _roll(self, method: Scatter) -> ScatterRoll | None:
        """The roll, once it is complete."""
        if self._is_on_target(method):
            return ScatterRoll(faces=self._faces(method))
        distance = self._typed.get(_DISTANCE) if method.data.distance.dice else max(method.data.distance.constant, 0)
        way = 0.0 if distance == 0 or len(method.dice.headings) == 1 else self.heading
        if distance is None or way is None:
            return None
        return ScatterRoll(distance, round(method.nearest_heading(way), 3), self._faces(method))

    def _fault_so_far(self, method: Scatter) -> str | None:
        """What is wrong with the total, while the direction is still to come."""
        distance = self._typed.get(_DISTANCE)
        return None if distance is None else method.fault_in(ScatterRoll(distance, method.nearest_heading(0)))

    def rows(self, method: Scatter, aim: Point, command: Callable[[Dice], Command]) -> list[Row]:
        data, roll, rows = method.data, self._roll(method), list[Row]()
        self.preview = self._marks(method, aim, roll)
        if data.on_target:
            rows.append(note(on_target_text(data.on_target)))
            hit = Switch(((True, _("On target")), (False, _("It scatters"))))
            rows.append(Row("", hit, self._is_on_target(method), partial(self.set, "hit")))
        if not self._is_on_target(method):
            rows += self._scatter_rows(method)
        for die in method.dice.dice:
            face = Typed(Number(1, die, whole=True), _("if needed"), live=True, on_enter=self._finish)
            rows.append(
                Row(_("Landing die, d{die}").format(die=die), face, self._typed.get(die), partial(self._type, die))
            )
        refusal = self._document.refusal(command(roll)) if roll else self._fault_so_far(method)

        def land() -> None:
            if roll and not refusal:
                self._enter(command(roll))

        self._land = land
        return [*rows, note(refusal or ""), button(_("Land"), land, primary=True, enabled=bool(roll) and not refusal)]

    def _marks(self, method: Scatter, aim: Point, roll: ScatterRoll | None) -> list[Mark]:
        """The arrow so far, and where it would land."""
        dot, wind = Sizes.of(method.board).dot, played(self._document.view).wind.heading or 0
        if roll and not method.fault_in(roll):
            at = method.way(JumpLine(start=aim, heading=0), wind, [roll]).at
            disc = Ink(paths.circle(at, max(method.radius, 6 * dot)), with_opacity(WHITE, 0.5), ACCENT, 2 * dot)
            return [disc, *(arrow(aim, at, ACCENT, 2.4 * dot, halo=True) if at != aim else ())]
        return (
            [] if self.heading is None else arrow(aim, ahead(aim, self.heading, 40 * dot), ACCENT, 2.4 * dot, halo=True)
        )

    def _scatter_rows(self, method: Scatter) -> Iterator[Row]:
        headings, point = method.dice.headings, partial(self.set, "heading")
        if method.data.distance.dice:
            total = Typed(Number(0, whole=True), "", live=True, on_enter=self._finish)
            yield Row(
                _("Total of {dice}").format(dice=method.data.distance.text),
                total,
                self._typed.get(_DISTANCE),
                partial(self._type, _DISTANCE),
                focus=True,
            )
        nearest = None if self.heading is None else method.nearest_heading(self.heading)
        if 1 < len(headings) <= 8:
            faces = Switch(tuple((way, str(n)) for n, way in enumerate(headings, 1)))
            yield Row(_("Direction, clockwise from the top"), faces, nearest, point, wide=True)
        elif len(headings) != 1:
            yield Row(_("Direction"), Dial(_("Click the hour that the arrow points to. 12 is north.")), nearest, point)
            yield Row(_("Heading (°)"), Typed(Heading(), "", live=True, on_enter=self._finish), nearest, point)
        yield note(_("Or drag on the map the way that the arrow points."))


class ScatterArrow(Tool):
    instructions = N_("Drag on the map the way that the scatter arrow points, or give its direction on the right.")

    def __init__(self, canvas: Canvas, entry: ScatterEntry) -> None:
        super().__init__(canvas)
        self.entry = entry

    def marks(self) -> list[Mark]:
        return self.entry.preview

    def press(self, pointer: Pointer) -> Gesture:
        return _ArrowDrag(self, pointer)


class _ArrowDrag(Drag):
    tool: ScatterArrow

    def marks(self) -> list[Mark]:
        return arrow(self.start.at, self.end.at, ACCENT, 3 * self.end.pixel, halo=True) if self.dragged else []

    def callout(self) -> Remark | None:
        return Remark(measures.heading_text(self.end.heading_from(self.start.at))) if self.dragged else None

    def finish(self) -> None:
        if self.dragged:
            self.tool.entry.hit = False
            self.tool.entry.set("heading", self.end.heading_from(self.start.at))
