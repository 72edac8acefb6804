"""The unit in hand on the March tab, its reach, and the route being clicked out."""

from PySide6.QtCore import QObject, Signal

from jumpline.model.entities import Unit
from jumpline.model.geometry import Point
from jumpline.model.grids import Cell
from jumpline.model.played import played
from jumpline.model.view import Played, View
from jumpline.problems import InputError
from jumpline.progress import Progress
from jumpline.rules.march.enemies import EnemyCells, enemy_cells
from jumpline.rules.march.gridless import GridlessMove
from jumpline.rules.march.moves import March, Route, can_march
from jumpline.rules.play.table import as_it_stands, is_destroyed
from jumpline.session.march_commands import GiveOrder, MarchAlong, MarchStraight, why_not_march
from jumpline.ui.document import Document
from jumpline.ui.jobs import Background


def _turns_needed(scenario: View, progress: Progress) -> dict[int, int | None]:
    marches = {unit.uid: March.of(scenario, unit) for unit in scenario.units if can_march(unit)}
    return {uid: march.turns_needed(progress) for uid, march in marches.items() if march.objective}


class MarchPlanner(QObject):
    changed = Signal()
    dragged = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self.is_gridless = False  # the reach is shown as an outline, and so there is no `march` by cells
        self.march: March | None = None
        self.outline: GridlessMove | None = None
        self.wanted: March | None = None  # of the unit in hand, whether or not its cells are shown
        self.fault = ""  # why a unit with movement points has no reach to show
        self.route: Route | None = None
        self.enemies: EnemyCells = {}
        self.turns: dict[int, int | None] = {}
        self.job = Background(self)
        self._active = False
        self.job.finished.connect(self._count_turns)
        document.changed.connect(self._start_afresh)
        document.selection_changed.connect(self._follow_selection)
        document.previewed.connect(self._follow_drag)

    @property
    def now(self) -> Played:
        return played(self.document.shown)

    @property
    def units(self) -> list[Unit]:
        now = self.now
        return [unit for unit in now.units if unit.centre and now.may_edit(unit) and not is_destroyed(now, unit)]

    @property
    def unit(self) -> Unit | None:
        return next((unit for unit in self.units if self.document.selection == {unit.uid}), None)

    @property
    def has_marched(self) -> bool:
        """Whether the unit in hand has made its move of this turn."""
        game = self.now.game
        return bool(game and self.unit and game.unit(self.unit.id).moved == game.turn)

    def set_active(self, active: bool) -> None:
        self._active = active
        self._start_afresh()

    def set_gridless(self, wanted: bool) -> None:
        self.is_gridless = wanted
        self._follow_selection()

    def place_at(self, at: Point) -> Point:
        """Where a piece that is put down there stands: in the middle of its cell, unless there is no grid."""
        board = self.now.board
        if self.is_gridless:
            return round(min(max(at[0], 0), board.width), 1), round(min(max(at[1], 0), board.height), 1)
        return board.centre_of(board.cell_at(at))

    def _start_afresh(self) -> None:
        self.turns = {}
        self.job.cancel()
        if self._active:
            now = self.now
            self.job.start(lambda progress: _turns_needed(now, progress))
        self._follow_selection()

    def _count_turns(self, turns: dict[int, int | None]) -> None:
        self.turns = turns
        self.changed.emit()

    def _follow_drag(self) -> None:
        unit = self.unit if self._active else None
        march = March.of(self.now, unit) if unit and can_march(unit) and not self.has_marched else None
        enemies = enemy_cells(as_it_stands(self.now), unit) if unit else {}
        start = unit.centre if unit and self.is_gridless else None
        outline = GridlessMove.of(march, start) if march and start else None
        if (march, outline, enemies) != (self.wanted, self.outline, self.enemies):
            self.wanted, self.outline, self.enemies = march, outline, enemies
            self.route, self.fault = None, ""
            try:
                self.march = march if march and not outline and march.reach else None
            except InputError as error:
                self.march, self.fault = None, str(error)
            self.dragged.emit()

    def _follow_selection(self) -> None:
        self._follow_drag()
        self.changed.emit()

    def extend_route(self, cell: Cell) -> None:
        """Takes the route on to a cell or, if the cell is on it already, cuts it back to there."""
        if march := self.march:
            cells = self.route.cells if self.route else (march.start,)
            if cell in cells:
                cells = cells[: cells.index(cell) + 1]
            else:
                cells = (*cells, *march.grid.cells.steps_to(cells[-1], cell))
            self.route = march.price_route(cells) if len(cells) > 1 else None
            self.changed.emit()

    def why_not_move(self) -> str | None:
        return why_not_march(self.now, self.unit) if self.unit else None

    def move_along(self, route: Route) -> None:
        if self.unit and len(route.cells) > 1:
            self.document.apply(MarchAlong(self.unit, route.cells))

    def move_straight(self, to: Point) -> None:
        if self.unit:
            self.document.apply(MarchStraight(self.unit, self.place_at(to)))

    def give_objective(self, objective: str | Point | None, *, whole_division: bool) -> None:
        if self.unit:
            self.document.apply(GiveOrder(self.unit, objective, whole_division))
