"""The drop test: what a landing at the pointer would mean."""

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import Ink, Mark
from jumpline.drawing.pieces import capture_circles
from jumpline.formats.schema import TURN
from jumpline.i18n import N_, _
from jumpline.model.ground import Ground
from jumpline.model.played import played
from jumpline.model.view import View
from jumpline.rules.jump.capture import enemy_units, soldiers
from jumpline.rules.jump.drop import Drop, drop_at, verdict
from jumpline.rules.jump.methods import method_named
from jumpline.ui.canvas.pointer import Pointer, Remark
from jumpline.ui.tools.placing import SidedTool
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Row, note

_COLOURS = {Ground.CLEAR: "#23703a", Ground.ROUGH: "#9a5a00", Ground.DEEP_WATER: "#1b4f8f", Ground.OFF_BOARD: "#55595e"}
_CAPTURED = "#a3134c"


def paratroop_side(view: View) -> str | None:
    """The side with paratroops, or else the one with fewest men on the ground."""

    def standing(side: str) -> tuple[bool, int]:
        units = [unit for unit in view.units if unit.side == side]
        return not any(unit.jumps for unit in units), sum(len(unit.positions) for unit in units)

    return min((side.id for side in view.sides), key=standing, default=None)


class DropTest(SidedTool):
    name = N_("Drop test")
    icon = "crosshair"
    shortcut = "D"
    instructions = N_("Point anywhere to see what a landing there would mean. The circles show where sentries capture.")
    turn = 1
    method = None

    @property
    def applies(self) -> bool:
        return self.document.view.uses_jumps

    def usual_side(self, view: View) -> str | None:
        return paratroop_side(view)

    @property
    def _scenario(self) -> View:
        return self.document.view

    @property
    def _drops(self) -> list[str | None]:
        """The methods that this side's squads use."""
        drops = [unit.drop for unit in self._scenario.units if unit.jumps and unit.side == self.side]
        return list(dict.fromkeys(drops)) or [None]

    @property
    def _chosen(self) -> str | None:
        return self.method if self.method in self._drops else self._drops[0]

    def options(self) -> list[Row]:
        rows = [
            self.side_row(_("A paratrooper of")),
            Row(_("on turn"), Typed(TURN), self.turn, lambda turn: self.set_option("turn", turn)),
        ]
        if len(self._drops) > 1:
            methods = Choice(tuple((id, method_named(self._scenario, id).title) for id in self._drops), 14)
            rows.append(Row("", methods, self._chosen, lambda id: self.set_option("method", id)))
        unseen = any(not unit.positions for unit in enemy_units(self._scenario, self.side, self.turn))
        return [*rows, note(_("Enemies whose positions are not known are left out.") if unseen else "")]

    def _drop(self, pointer: Pointer) -> tuple[Drop, str]:
        drop = drop_at(self._scenario, pointer.at, self.side, self.turn, self._chosen)
        return drop, _CAPTURED if drop.captor else _COLOURS[drop.ground]

    def marks(self) -> list[Mark]:
        method = method_named(self._scenario, self._chosen)
        posts = soldiers(self._scenario, self.side, self.turn)
        marks = capture_circles(self._scenario, [each.at for each in posts], method.reach)
        if pointer := self.canvas.pointer:
            drop, colour = self._drop(pointer)
            if drop.captor:
                marks.append(Ink(paths.line(drop.at, drop.captor.at), line=colour, width=-2))
            marks.append(Ink(paths.circle(drop.at, method.radius), line=colour, width=-2))
            marks.append(Ink(paths.circle(drop.at, 6 * pointer.pixel), colour, WHITE, -2))
        return marks

    def callout(self, pointer: Pointer) -> Remark:
        drop, colour = self._drop(pointer)
        return Remark(*verdict(self._scenario, drop), colour)


class DropTestInPlay(DropTest):
    """The drop test, with everyone where the game has put him."""

    @property
    def _scenario(self) -> View:
        return played(self.document.view)
