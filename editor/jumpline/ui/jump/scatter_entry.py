"""Entering the real dice of a scatter: in the panel, and its arrow also by a drag on the map."""

from collections.abc import Callable, Iterator
from functools import partial

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, faded
from jumpline.drawing.marks import Ink, Mark, arrow
from jumpline.formats.values import Heading, Number
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.entities import JumpLine
from jumpline.model.game import ScatterRoll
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
from jumpline.ui.widgets.fields import Dial, Switch, Typed
from jumpline.ui.widgets.form import Row, button, note


class ScatterEntry:
    """Holds a roll until it is complete."""

    def __init__(self, document: Document, refresh: Callable[[], None]) -> None:
        self._document, self._refresh = document, refresh
        self.correcting: Man | None = None
        self._land: Callable[[], None] = lambda: None
        self.preview: list[Mark] = []
        self.clear()

    def clear(self) -> None:
        self.hit, self.correcting = False, None
        self.heading: float | None = None
        self._typed: dict[int, int | None] = {}  # the distance under 0, and each table's die under its faces

    def correct(self, man: Man) -> None:
        assert isinstance(man.dice, ScatterRoll)
        assert isinstance(man.method, Scatter)
        self.hit, self.heading = man.dice.heading is None, man.dice.heading
        self._typed = {
            0: None if self.hit else man.dice.distance,
            **dict(zip(man.method.dice.dice, man.dice.faces, strict=False)),
        }
        self.set("correcting", man)

    def set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._refresh()

    def _finish(self) -> None:
        self._land()

    def _type(self, key: int, value: int | None) -> None:
        self._typed[key] = value
        self._refresh()

    def _roll(self, method: Scatter) -> ScatterRoll | None:
        # A die that is not needed may be left out. One that comes before a given die is not read, so any face will do.
        given = [die for die in method.dice.dice if self._typed.get(die)]
        faces = tuple(self._typed.get(die) or die for die in method.dice.dice if given and die <= given[-1])
        distance = self._typed.get(0) if method.data.distance.dice else max(method.data.distance.constant, 0)
        heading = 0.0 if distance == 0 or len(method.dice.headings) == 1 else self.heading
        if (self.hit and method.data.on_target) or method.data.on_target == 1:
            return ScatterRoll(faces=faces)
        if distance is None or heading is None:
            return None
        return ScatterRoll(distance, round(method.nearest_heading(heading), 3), faces)

    def rows(self, method: Scatter, aim: Point, command: Callable[[ScatterRoll], Command]) -> list[Row]:
        data, roll, rows = method.data, self._roll(method), list[Row]()
        self.preview = self._marks(method, aim, roll)
        if data.on_target:
            rows.append(note(on_target_text(data.on_target)))
            hit = Switch(((True, _("On target")), (False, _("It scatters"))))
            rows.append(Row("", hit, self.hit or data.on_target == 1, partial(self.set, "hit")))
        if data.on_target < 1 and not (self.hit and data.on_target):
            rows += self._scatter_rows(method)
        for die in method.dice.dice:
            face = Typed(Number(1, die, whole=True), _("if needed"), live=True, on_enter=self._finish)
            rows.append(
                Row(_("Landing die, d{die}").format(die=die), face, self._typed.get(die), partial(self._type, die))
            )
        refusal = self._document.refusal(command(roll)) if roll else None

        def land() -> None:
            if roll and not refusal and self._document.apply(command(roll)):
                self.clear()
                self._refresh()

        self._land = land
        return [*rows, note(refusal or ""), button(_("Land"), land, primary=True, enabled=bool(roll) and not refusal)]

    def _marks(self, method: Scatter, aim: Point, roll: ScatterRoll | None) -> list[Mark]:
        """The arrow so far, and where it would land."""
        dot, wind = Sizes.of(method.board).dot, played(self._document.view).wind.heading or 0
        if roll and not method.fault_in(roll):
            at = method.way(JumpLine(start=aim, heading=0), wind, [roll]).at
            disc = Ink(paths.circle(at, max(method.radius, 6 * dot)), faded(WHITE, 0.5), ACCENT, 2 * dot)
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
                self._typed.get(0),
                partial(self._type, 0),
            )
        nearest = None if self.heading is None else method.nearest_heading(self.heading)
        if 1 < len(headings) <= 8:
            faces = Switch(tuple((heading, str(n)) for n, heading in enumerate(headings, 1)))
            yield Row(_("Direction, clockwise from the top"), faces, nearest, point, wide=True)
        elif len(headings) != 1:
            yield Row(_("Direction"), Dial(_("Click the hour that the arrow points to. 12 is north.")), nearest, point)
            yield Row(_("Heading (°)"), Typed(Heading(), ""), nearest, point)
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
