"""The Map tab, where a scenario is designed."""

from dataclasses import replace

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QStackedWidget, QTabWidget, QVBoxLayout, QWidget

from jumpline.drawing.style import COLOUR, Look, colour_unlike, look_of
from jumpline.editing import edits, forces
from jumpline.i18n import N_, _
from jumpline.model.entities import Division, Entity, Side, Unit
from jumpline.model.view import View
from jumpline.session.edit_commands import Add
from jumpline.session.terrain_commands import SetTerrainType
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import Handler
from jumpline.ui.canvas.tab import Tab
from jumpline.ui.inspector.panel import Inspector
from jumpline.ui.inspector.problems import ProblemsPanel, above_problems
from jumpline.ui.map.panels.contents import Contents
from jumpline.ui.map.panels.library import Library
from jumpline.ui.map.panels.palette import Palette
from jumpline.ui.map.panels.tray import Tray
from jumpline.ui.map.tools import cutting, placing, signs, terrain
from jumpline.ui.map.tools.select import Select
from jumpline.ui.tools.drop_test import DropTest
from jumpline.ui.tools.measuring import Tape
from jumpline.ui.tools.painting import PaintSettings, TerrainTool
from jumpline.ui.tools.placing_units import PlaceSquad
from jumpline.ui.widgets.text import tooltip

_WIDEST_ROAD = 40  # a wider path is a river, which may also be painted as an area
# Four pages must fit a narrow panel.
_TIGHT_TABS = """
QTabBar::tab { padding: 5px 4px; border: none; border-bottom: 3px solid transparent }
QTabBar::tab:selected { border-bottom-color: palette(highlight) }
"""


class MapTab(Tab):
    title = N_("Map")
    edits_map = True

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.paint = PaintSettings()
        self._brush = terrain.Brush(canvas, self.paint)
        self._path = terrain.DrawPath(canvas, self.paint)
        self._squad = PlaceSquad(canvas)
        self._polygon = terrain.DrawPolygon(canvas, self.paint)
        self._rectangle = terrain.DrawRectangle(canvas, self.paint)
        self._offered: TerrainTool | None = None  # the tool that choosing a terrain took up
        self.tools = (
            [Select(canvas)],
            [
                self._brush,
                self._polygon,
                self._rectangle,
                terrain.DrawEllipse(canvas, self.paint),
                self._path,
                terrain.Eraser(canvas, self.paint),
                cutting.SplitTerrain(canvas),
                cutting.DrawHole(canvas),
            ],
            [
                self._squad,
                placing.PlaceBattalion(canvas),
                placing.PlaceObjective(canvas),
                placing.DrawZone(canvas),
                signs.DrawArrow(canvas),
                signs.PlaceEntry(canvas),
                placing.PlaceLabel(canvas),
            ],
            [DropTest(canvas), Tape(canvas)],
        )
        self.palette = Palette()
        self.contents = Contents(canvas)
        self.inspector = Inspector(canvas)
        self.problems = ProblemsPanel(canvas)
        self.lists = self.left = QTabWidget(documentMode=True)
        self.lists.tabBar().setStyleSheet(_TIGHT_TABS)
        self.lists.addTab(self.palette, _("Terrain"))
        self.library = Library(canvas)
        self.lists.addTab(self.library, _("Pieces"))
        self._list_page = self.lists.addTab(self._contents_page(), _("List"))
        self.tray = Tray(canvas)
        self._waiting = 0
        self.lists.addTab(self.tray, _("Tray"))
        self.tray.count_changed.connect(self._follow_tray)
        self.lists.setUsesScrollButtons(False)
        self._side = above_problems(self.inspector)
        self._sight_holder = QStackedWidget()
        self.pages = self.right = QTabWidget(documentMode=True)
        self.pages.tabBar().setStyleSheet(_TIGHT_TABS)
        self.pages.addTab(self._side, _("Details"))
        self.pages.addTab(self._sight_holder, _("Sight"))
        self.pages.currentChanged.connect(self._make_sight_page)
        self.inspector.wanted.connect(lambda: self.pages.setCurrentWidget(self._side))
        self.palette.chosen.connect(self._choose_terrain)
        self.palette.new_button.clicked.connect(self.add_terrain_type)
        self.document.changed.connect(self._show_palette)
        canvas.naming_wanted.connect(self.inspector.start_naming)
        self._show_palette()

    def as_shown(self, view: View) -> View:
        return self.document.unhidden(view)

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        if active:
            self.problems.move_to(self._side)

    def _make_sight_page(self) -> None:
        """Make the Sight page when it is first opened, so that the editor starts no later for it."""
        from jumpline.ui.map.panels.sight_page import SightPage

        if not self._sight_holder.count():
            self._sight_holder.addWidget(SightPage(self.canvas))

    def _contents_page(self) -> QWidget:
        page = QWidget()
        buttons = QHBoxLayout()
        for text, tip, add in (
            (_("+ Side"), _("Add a side"), self.add_side),
            (_("+ Formation"), _("Add a formation"), self.add_division),
            (_("+ Unit"), _("Add a unit that is not on the map yet"), self.add_unit),
        ):
            button = QPushButton(text)
            button.setToolTip(tooltip(tip))
            button.setMinimumWidth(30)
            button.clicked.connect(add)
            buttons.addWidget(button, len(text))
        buttons.setSpacing(2)
        layout = QVBoxLayout(page)
        layout.setContentsMargins(2, 2, 2, 2)
        layout.addWidget(self.contents)
        layout.addLayout(buttons)
        return page

    def _follow_tray(self, count: int) -> None:
        """Show the tray when several units come into it at once, as an order of battle does."""
        if count > self._waiting + 1 and self.document.undo_label:
            self.lists.setCurrentWidget(self.tray)
        self._waiting = count

    def _show_palette(self) -> None:
        self.palette.show_types(self.document.view, self.paint.kind(self.document.view).id)

    def _choose_terrain(self, id: str) -> None:
        """Choose a terrain, and take up a tool that suits it unless the user picked one that will do."""
        self.paint.type = id
        tool = self.canvas.tool
        look = look_of(self.document.view.types[id])
        self._offered = None if self._will_do(tool, look) else self._tool_for(look)
        self.canvas.use(self._offered or tool)
        self.canvas.setFocus()
        self._show_palette()

    def _will_do(self, tool: Handler, look: Look) -> bool:
        """Whether the tool in hand was the user's own choice, and can draw terrain that looks like this."""
        if isinstance(tool, terrain.Eraser):
            return tool.only_chosen
        if not isinstance(tool, TerrainTool) or tool in (self._path, self._offered):
            return False
        if look.path_width:
            return tool in (self._brush, self._polygon) and look.path_width > _WIDEST_ROAD
        has_straight_sides = self._tool_for(look) is not self._brush  # as houses and fields have
        if tool is self._brush and self._brush.by_hexes:
            return True
        return tool in (self._polygon, self._rectangle) or not has_straight_sides

    def _tool_for(self, look: Look) -> TerrainTool:
        if look.path_width:
            return self._path
        if look.texture in (COLOUR.looks[id].texture for id in ("building", "bunker", "ruin")):
            return self._rectangle
        if self._brush.by_hexes:
            return self._brush
        fields = (COLOUR.looks[id].texture for id in ("crops", "ploughed", "orchard", "vineyard", "town", "minefield"))
        return self._polygon if look.texture in fields else self._brush

    def add_terrain_type(self) -> None:
        view = self.document.view
        kind = edits.new_type(view, _("New terrain"), self.paint.kind(view))
        kind = replace(kind, colour=colour_unlike(kind, view.types.values()))
        if self.document.apply(SetTerrainType(kind, called=_("New terrain type"))):
            self._choose_terrain(kind.id)
            self.inspector.start_naming()

    def _add(self, label: str, thing: Entity) -> None:
        self.canvas.use(self.canvas.usual_tool)
        self.lists.setCurrentIndex(self._list_page)
        if self.document.add(Add([thing], called=label)):
            self.inspector.start_naming()

    def add_side(self) -> None:
        self._add(_("Add a side"), Side.new(**edits.new_id_and_name(self.document.view, Side, _("Side {n}"))))

    def add_division(self) -> None:
        names = edits.new_id_and_name(self.document.view, Division, _("Formation {n}"))
        self._add(_("Add a formation"), Division(**names, side=self._squad.side))

    def add_unit(self) -> None:
        names = edits.new_id_and_name(self.document.view, Unit, _("Unit {n}"))
        self._add(_("Add a unit"), Unit(**names, side=self._squad.side, **forces.new_unit(self.document.view.board)))
