"""The March tab's list of units, and its panel for the one in hand."""

from dataclasses import replace

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from jumpline.formats import schema
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import cell_name
from jumpline.model.entities import Division, Unit
from jumpline.model.game import Game
from jumpline.model.orders import as_ordered, orders_on_the_way
from jumpline.rules.march.enemies import enemy_warning
from jumpline.rules.march.gridless import GridlessMove
from jumpline.rules.march.messages import coming_objectives_text, sum_text, too_far_text, turns_text
from jumpline.rules.march.moves import March
from jumpline.rules.play.conditions import is_at
from jumpline.rules.play.messages import off_the_map_texts
from jumpline.rules.play.rights import Right, may
from jumpline.rules.play.table import on_the_table
from jumpline.session.command import Together
from jumpline.session.edit_commands import SetProperty
from jumpline.session.figure_commands import RemoveFigure
from jumpline.ui.inspector.rules_panel import RulesPanel
from jumpline.ui.march.planner import MarchPlanner
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Row, ScrollingForm, button, heading, note
from jumpline.ui.widgets.text import tooltip


def _turns_cell(turns: int | None) -> str:
    if turns is None:
        return _("never")
    return str(turns) if turns else _("there")


class UnitsPanel(QWidget):
    """The units that the viewer can march, by division."""

    def __init__(self, planner: MarchPlanner) -> None:
        super().__init__()
        self._planner = planner
        self._items: dict[int, QTreeWidgetItem] = {}
        self._shape: object = None
        self.list = QTreeWidget()
        self.list.setHeaderLabels([_("Unit"), _("Turns")])
        self.list.setRootIsDecorated(False)
        self.list.setIndentation(8)
        self.list.setAccessibleName(_("Units, and the turns that each needs to reach its objective"))
        self.list.headerItem().setToolTip(1, self.list.accessibleName())
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().resizeSection(1, 52)
        self.list.itemSelectionChanged.connect(self._choose)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 2, 2, 6)
        layout.addWidget(self.list)
        planner.changed.connect(self._refresh)

    def _choose(self) -> None:
        item = next(iter(self.list.selectedItems()), None)
        if item and item.childCount():  # a division is given its orders through any of its units
            item = item.child(0)
        self._planner.document.select(uid for uid, each in self._items.items() if each is item)

    def _list_units(self) -> None:
        now, groups = self._planner.now, dict[str | None, QTreeWidgetItem]()
        self.list.clear()
        self._items = {}
        for unit in self._planner.units:
            division = now.find(Division, unit.division)
            if division and division.id not in groups:
                groups[division.id] = group = QTreeWidgetItem(self.list, [division.title])
                font = self.font()
                font.setBold(True)
                group.setFont(0, font)
                group.setFirstColumnSpanned(True)
            self._items[unit.uid] = QTreeWidgetItem(groups[division.id]) if division else QTreeWidgetItem(self.list)
        self.list.expandAll()

    def _refresh(self) -> None:
        planner, now = self._planner, self._planner.now
        game = now.game or Game()
        shape = [(unit.uid, unit.division) for unit in planner.units], [each.title for each in now.divisions]
        self.list.blockSignals(True)
        if shape != self._shape:
            self._shape = shape
            self._list_units()
        self.list.clearSelection()
        for unit in planner.units:
            item = self._items[unit.uid]
            item.setText(0, ("✓ " if game.unit(unit.id).moved == game.turn else "") + unit.title)
            item.setToolTip(0, tooltip(unit.title))
            item.setText(1, _turns_cell(planner.turns[unit.uid]) if unit.uid in planner.turns else "")
            item.setSelected(unit is planner.unit)
        self.list.blockSignals(False)


class UnitPanel(ScrollingForm):
    def __init__(self, planner: MarchPlanner) -> None:
        super().__init__()
        self._planner = planner
        planner.changed.connect(self._refresh)

    def _refresh(self) -> None:
        if unit := self._planner.unit:
            self.form.show_rows(
                [*self._orders(unit), *self._reach(unit), *self._route(), *self._removal(unit)], unit.uid
            )
        elif self._planner.units:
            rows = [heading(_("No unit chosen")), note(_("Click a unit on the map or in the list."))]
            self.form.show_rows([*rows, *map(note, off_the_map_texts(self._planner.now))])
        else:
            self.form.show_rows([heading(_("No units to march")), note(_("Place a battalion on the Map tab."))])

    def _orders(self, unit: Unit) -> list[Row]:
        planner, now = self._planner, self._planner.now
        rows = [
            heading(unit.title, 1.15),
            Row(
                _("Movement points"),
                Typed(schema.UNIT.values["mp"], _("none")),
                unit.mp,
                lambda mp: planner.document.apply(SetProperty({unit.uid}, "mp", mp)),
                enabled=now.game is None or now.view_of is None,
            ),
        ]
        if division := now.find(Division, unit.division):
            label = _("Objective of {division}").format(division=division.title)
            rows.append(self._objective_row(label, division, _("None")))
        inherited = _("Its formation’s") if division else _("None")
        rows.append(self._objective_row(_("This unit’s own objective"), unit, inherited))
        return [*rows, note(coming_objectives_text(now, unit))]

    def _objective_row(self, label: str, thing: Unit | Division, with_none: str) -> Row:
        """Choose an objective. It shows the last that was ordered, with its turn if that is still on its way."""
        planner, now = self._planner, self._planner.now
        if coming := orders_on_the_way(now, thing):
            label = _("{objective}, from turn {turn}").format(objective=label, turn=coming[-1].turn)
        choices: list[tuple[str | None, str]] = [(each.id, each.title) for each in now.objectives]
        if now.game is None or planner.document.shown.require(type(thing), thing.id).objective is None:
            choices.insert(0, (None, with_none))  # a game can replace the design's objective, but not take it away
        return Row(
            label,
            Choice(tuple(choices)),
            as_ordered(now).require(type(thing), thing.id).objective,
            lambda id: planner.give_objective(id, whole_division=isinstance(thing, Division)),
            enabled=now.game is None or may(now, Right.GIVE_ORDERS),
            wide=True,
        )

    def _reach(self, unit: Unit) -> list[Row]:
        planner, march = self._planner, self._planner.wanted
        if planner.has_marched:
            return [note(_("It has already moved this turn."))]
        if march is None or planner.fault:
            return [note(planner.fault or _("Give it movement points to see where it can go."))]
        known = march.objective is None or unit.uid in planner.turns
        turns = heading(turns_text(march, planner.turns.get(unit.uid)) if known else _("Counting turns…"))
        return [turns, note(self._key_to_outline(planner.outline) if planner.outline else self._key_to_cells(march))]

    def _key_to_outline(self, move: GridlessMove) -> str:
        key = _(
            "The outline is how far it can go in a straight line, and each colour is a penalty, as on the printed "
            "wheel. Turns are still counted by cells."
        )
        is_free = move.towards is None and self._planner.wanted and self._planner.wanted.objective
        return f"{_('It is in the free zone, and pays no penalty this turn.')} {key}" if is_free else key

    def _key_to_cells(self, march: March) -> str:
        key = _(
            "The coloured cells show the penalty for a step each way. The dashed green outline is the free zone, in "
            "which none is paid. Numbers are the cheapest cost of each cell."
        )
        if march.objective and march.pull_at(march.start) is None:
            key = _("It is in the free zone, and pays no penalty this turn.")
        if not march.reach.keys().isdisjoint(self._planner.enemies):
            key += " " + _("The enemy holds the cells with a red border.")
        return key

    def _route(self) -> list[Row]:
        planner, march, route = self._planner, self._planner.march, self._planner.route
        if march is None or is_at(planner.now, "orders"):
            return []
        refusal = planner.why_not_move()
        if route is None:
            return [heading(_("Your own route")), note(refusal or _("Click cells on the map, one after another."))]
        cheapest = march.cheapest(route.cells[-1])
        rows = [
            heading(_("Your own route")),
            note(" › ".join(map(cell_name, route.cells))),
            heading(sum_text(route)),
            note(refusal or too_far_text(march, route) or enemy_warning(planner.enemies, route.cells)),
            button(
                _("Move along this route"),
                lambda: planner.move_along(route),
                primary=True,
                enabled=march.can_afford(route) and not refusal,
            ),
        ]
        if cheapest and cheapest.cost < route.cost:
            text = _("Move by the cheapest route, for {cost}").format(cost=measures.number(cheapest.cost, 2))
            rows.append(button(text, lambda: planner.move_along(cheapest), enabled=not refusal))
        return [*rows, button(_("Clear the route"), lambda: planner.extend_route(march.start))]

    def _removal(self, unit: Unit) -> list[Row]:
        document, now = self._planner.document, self._planner.now
        if not may(now, Right.TAKE_LOSSES):
            return []
        figures = [RemoveFigure(unit, each.man) for each in on_the_table(now) if each.unit.uid == unit.uid]
        removal = Together(figures, called=_("Remove a casualty"))
        return [heading(" "), button(_("Remove it as a casualty"), lambda: document.apply(removal), "trash-2")]


class MarchRules(RulesPanel):
    def rows(self) -> list[Row]:
        if self._document.view.board.cells.has_diagonals:
            steps = self.rule(_("A diagonal costs ×"), "diagonal_cost")
        else:
            steps = note(_("On hexes, a step takes the penalty of the published angle nearest to its own."))
        bearings = Choice((("start", _("Once, where the move starts")), ("each_step", _("At every step"))))
        return [
            heading(_("As published")),
            self.rule(
                _("Penalties at 0°, 45°, 90°, 135° and 180°"), "penalties", names=("0°", "45°", "90°", "135°", "180°")
            ),
            self.rule(_("Free radius (cells)"), "free_radius"),
            heading(_("Our readings")),
            note(_("The published rules are silent on these. Change them to suit your club.")),
            steps,
            replace(self.rule(_("The objective’s direction is judged"), "bearing", bearings), wide=True),
            self.rule(_("Order delay (turns)"), "order_delay"),
            note(_("Until an order takes effect, the old objective stands. The first turn’s take effect at once.")),
        ]
