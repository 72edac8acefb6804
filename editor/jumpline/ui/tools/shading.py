"""Measure's dead ground: it follows the pointer, or stays with the point, unit, zone or side that is pinned."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import shapely
from PySide6.QtCore import QObject, QTimer

from jumpline.drawing.dead_ground import veil_outline, veil_picture, viewpoint_marks
from jumpline.drawing.marks import Mark
from jumpline.i18n import _
from jumpline.model.entities import Unit, Zone
from jumpline.model.geometry import Point
from jumpline.model.measures import percent
from jumpline.model.played import played
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.model.viewpoint import Viewpoint
from jumpline.model.viewpoints import Watcher, viewpoint_of, watcher_at
from jumpline.planning.kept_sight import kept_shade
from jumpline.progress import Progress
from jumpline.rules.sight.shade import MOVING, shade_from
from jumpline.rules.sight.viewpoints import can_look, eyes_at, with_unplaced_units
from jumpline.rules.sight.watchers import figures_of, is_on_board, zones_of
from jumpline.session.section_commands import ChooseDeadGround
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import REACH, Handler, Pointer
from jumpline.ui.jobs import Background
from jumpline.ui.viewpoint_choice import viewpoint_choice
from jumpline.ui.widgets.form import Row, note, tick

_REST_MS = 120  # after which the pointer is taken to have stopped
_OFF = "off"  # in the list of viewpoints


class _Veil(NamedTuple):
    mark: Mark
    share: float  # of the table, that is seen


def _coarse(view: View, eye: Point, _progress: Progress) -> Mark:
    return veil_picture(shade_from(view, [eye], MOVING))


def _sharp(view: View, viewpoint: Viewpoint, progress: Progress) -> _Veil:
    eyes = eyes_at(view, viewpoint, closely=True)
    shade = kept_shade(view, eyes, zones_of(view, watcher_at(view, viewpoint)), progress)
    progress(1)
    return _Veil(veil_outline(shade), shade.share)


class Shading(QObject):
    """Shades the map while its tool is in hand. The pin is the canvas's, so that it lasts from tab to tab."""

    def __init__(self, canvas: Canvas, tool: Handler) -> None:
        super().__init__(canvas)
        self._canvas, self._tool, self._document = canvas, tool, canvas.document
        self._is_wanted, self._is_in_hand = True, False
        self._eye: Point | None = None  # where the pointer looks from, while nothing is pinned
        self._coarse_eye: Point | None = None  # of the last coarse shade that was begun
        self._pinned_uid: int | None = None  # by which the pin follows a change of id
        self._said = ""
        self._coarse, self._sharp = Background(self), Background(self)
        self._resting = QTimer(self, singleShot=True, interval=_REST_MS)
        self._resting.timeout.connect(self._sharpen)
        self._coarse.finished.connect(self._show_coarse)
        self._sharp.finished.connect(self._show_sharp)
        self._sharp.failed.connect(self._clear)
        canvas.pointed.connect(self._follow)
        canvas.tool_changed.connect(self._follow_the_tool)
        self._document.changed.connect(self._follow_an_edit)
        self._document.replaced.connect(self._forget)

    @property
    def busy(self) -> bool:
        """Whether the shade on the map is yet to be made sharp."""
        return self._resting.isActive() or self._coarse.busy or self._sharp.busy

    def options(self) -> list[Row]:
        pinned, design = self._canvas.shaded_from, self._document.view
        choice = viewpoint_choice(self._view, _("From the pointer"), pinned, letters=20)
        choice = replace(choice, options=((_OFF, _("Not shaded")), *choice.options))
        tip = _("Shades the ground that cannot be seen. Click the map to pin an eye, a unit or a zone.")
        rows = [Row(_("Dead ground"), choice, pinned or (None if self._is_wanted else _OFF), self._choose_listed, tip)]
        if pinned and design.game is None and not (pinned.at and design.view_of):
            put = partial(self._put_in_the_pack, pinned)
            rows.append(
                tick(_("In the pack"), pinned in design.pack.dead_ground, put, _("Print this map in the pack."))
            )
        return [*rows, note(self._said)]

    def marks(self) -> list[Mark]:
        pinned, names = self._canvas.shaded_from, self._canvas.map_scene.lettering
        return viewpoint_marks(self._view, pinned, self._canvas.pixel, clear_of=names) if pinned else []

    def click(self, pointer: Pointer) -> None:
        """Pin what is under the pointer, or let go of it if it is pinned already."""
        pinned, found = self._canvas.shaded_from, self._viewpoint_under(pointer)
        if pinned and (found == pinned or (pinned.at and pointer.is_near(pinned.at, 2 * REACH))):
            self._eye = pointer.at
            self._choose(None)
        else:
            self._choose(found)

    @property
    def _view(self) -> View:
        """What the viewer knows, with the units where this tab shows them. Terrain that is not drawn still hides."""
        view = self._document.view
        if view.game is None:
            return view
        return with_unplaced_units(replace(self._canvas.as_shown(view), terrain=view.terrain), played(view))

    def _viewpoint_under(self, pointer: Pointer) -> Viewpoint | None:
        """A unit, or a zone by its border or its name, or else the point itself."""
        shown = self._canvas.as_shown(self._document.view)
        point, reach, sizes = shapely.Point(pointer.at), REACH * pointer.pixel, Sizes.of(shown.board)
        named = self._canvas.map_scene.named_at(pointer.at)
        units = [unit for unit in shown.units[::-1] if figures_of(shown, unit)]
        near: list[Unit | Zone] = [
            *(unit for unit in units if unit.footprint_on(sizes).dwithin(point, reach)),
            *(unit for unit in units if unit.uid == named),
            *(zone for zone in shown.zones if zone.uid == named),
            *(zone for zone in shown.zones[::-1] if zone.geometry.boundary.dwithin(point, reach)),
        ]
        found = viewpoint_of(near[0]) if near else Viewpoint(at=(round(pointer.at[0], 2), round(pointer.at[1], 2)))
        return found if can_look(shown, found) else None

    def _choose_listed(self, choice: Viewpoint | str | None) -> None:
        self._tool.wipe()
        self._choose(choice)

    def _choose(self, choice: Viewpoint | str | None) -> None:
        self._is_wanted = choice != _OFF
        self._pin(choice if isinstance(choice, Viewpoint) else None)
        self._start_afresh()

    def _pin(self, viewpoint: Viewpoint | None) -> None:
        self._canvas.shaded_from = viewpoint
        watcher = viewpoint and watcher_at(self._view, viewpoint)
        self._pinned_uid = watcher.uid if watcher else None

    def _put_in_the_pack(self, viewpoint: Viewpoint, wanted: bool) -> None:
        self._document.apply(ChooseDeadGround(viewpoint, wanted))

    def _forget(self) -> None:
        """Keep nothing for another scenario or another viewer, who must not learn where the last one looked from."""
        self._pin(None)
        self._eye = None

    def _follow_the_tool(self) -> None:
        if self._is_in_hand != (self._canvas.tool is self._tool):
            self._is_in_hand, self._eye = not self._is_in_hand, None
            if self._is_in_hand:
                self._keep_the_pin()
                self._pin(self._canvas.shaded_from)
                QTimer.singleShot(0, self, self._start_afresh)  # once another tab's Measure has cleared its own
            else:
                self._clear()

    def _follow_an_edit(self) -> None:
        if self._is_in_hand:
            self._keep_the_pin()
            self._coarse.cancel()
            self._sharpen()

    def _keep_the_pin(self) -> None:
        """Follow the pinned thing to a new id, and let go of one that has gone or has nowhere to look from."""
        pinned = self._canvas.shaded_from
        if pinned and not can_look(view := self._view, pinned):
            things: list[Watcher] = [*view.sides, *view.zones, *view.units]
            renamed = next((viewpoint_of(each) for each in things if each.uid == self._pinned_uid), None)
            self._pin(renamed if renamed and can_look(view, renamed) else None)
            self._start_afresh()

    def _start_afresh(self) -> None:
        if self._is_in_hand:
            self._clear(_("Working out what is seen…") if self._canvas.shaded_from else "")
            self._sharpen()
            self._canvas.tool_changed.emit()
            self._canvas.refresh_tool()

    def _follow(self, at: Point | None) -> None:
        """Look from the pointer. While a line is being measured, the eye stays at its start."""
        canvas = self._canvas
        if not (self._is_in_hand and self._is_wanted) or canvas.shaded_from or canvas.gesture or at == self._eye:
            return
        self._eye = at if at and is_on_board(self._document.view.board, at) else None
        if self._eye is None:
            self._clear()
            return
        self._sharp.cancel()
        self._resting.start()
        self._catch_up()

    def _catch_up(self) -> None:
        """Begin a coarse shade. One that is under way is let finish, or a pointer that kept moving would have none."""
        if self._eye and self._eye != self._coarse_eye and not self._coarse.busy:
            self._coarse_eye = self._eye
            self._coarse.start(partial(_coarse, self._document.view, self._eye))

    def _sharpen(self) -> None:
        pointed = Viewpoint(at=self._eye) if self._eye and self._is_wanted else None
        if viewpoint := self._canvas.shaded_from or pointed:
            self._sharp.start(partial(_sharp, self._view, viewpoint))

    def _show_coarse(self, veil: Mark) -> None:
        self._show([veil], [], "")
        self._catch_up()

    def _show_sharp(self, veil: _Veil) -> None:
        self._coarse.cancel()
        self._coarse_eye = None
        self._show([], [veil.mark], _("{share} of the table is seen.").format(share=percent(veil.share)))

    def _clear(self, said: str = "") -> None:
        self._resting.stop()
        self._coarse.cancel()
        self._sharp.cancel()
        self._coarse_eye = None
        self._show([], [], said)

    def _show(self, coarse: list[Mark], sharp: list[Mark], said: str) -> None:
        scene = self._canvas.map_scene
        scene.veil("moving shade", coarse, steady=False)
        scene.veil("shade", sharp)
        if said != self._said:
            self._said = said
            self._canvas.tool_changed.emit()
