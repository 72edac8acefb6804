"""The rows that choose how a template is printed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from jumpline.formats.print_values import Numbering
from jumpline.formats.values import Number
from jumpline.i18n import _, few
from jumpline.model.board import MM_IN
from jumpline.model.drop_methods import SHIPPED, DropMethod
from jumpline.model.grids import GRIDS
from jumpline.model.measures import number
from jumpline.model.print_options import TemplateOptions, options_for
from jumpline.ui.document import Document
from jumpline.ui.widgets.fields import Choice, Field, Switch, Typed
from jumpline.ui.widgets.form import Row, tick

_LARGEST_TRUE_HALF_WHEEL = 60  # millimetres to a cell; a larger one would take a ream


class TemplateChoices:
    """Only what the user has set is kept; everything else follows the open scenario."""

    def __init__(self, document: Document | None, changed: Callable[[], None]) -> None:
        self._document, self._changed = document, changed
        self._set: dict[str, Any] = {}
        self._each_allowance = True
        self._true_scale = {"reach": False}
        self._drop: str | None = ""  # those that the units use

    def options(self, kind: str) -> TemplateOptions:
        options = options_for(self._document.view) if self._document else TemplateOptions()
        options = replace(options, kind=kind, **self._set)
        if not self._each_allowance:
            options = replace(options, allowances=())
        if self._drop != "":
            options = replace(options, drops=(self._methods.get(self._drop or ""),))
        if len(options.labels) != options.directions:  # they were typed for another grid
            options = replace(options, numbering=())
        usually = kind != "half-wheel" or options.cell_mm <= _LARGEST_TRUE_HALF_WHEEL
        return replace(options, true_scale=self._true_scale.get(kind, usually))

    @property
    def _methods(self) -> dict[str, DropMethod]:
        return self._document.view.methods if self._document else SHIPPED

    def _choose(self, key: str, value: object) -> None:
        self._set[key] = value
        self._changed()

    def _choose_drop(self, drop: str | None) -> None:
        self._drop = drop
        self._changed()

    def _choose_true_scale(self, kind: str, wanted: bool) -> None:
        self._true_scale[kind] = wanted
        self._changed()

    def _choose_each_allowance(self, wanted: bool) -> None:
        self._each_allowance = wanted
        self._changed()

    def _movement_rows(self, options: TemplateOptions) -> list[Row]:
        typed = Row(_("Movement points"), Typed(Number(0)), options.mp, partial(self._choose, "mp"))
        known = options_for(self._document.view).allowances if self._document else ()
        if not known:
            return [typed]
        text = _("For the units’ own points: {points}").format(points=few([number(mp, 2) for mp in known]))
        each = tick(text, self._each_allowance, self._choose_each_allowance)
        return [each] if self._each_allowance else [each, typed]

    def _drop_row(self, options: TemplateOptions) -> Row:
        choices = [(None, _("The published jump")), *((each.id, each.title) for each in self._methods.values())]
        if self._document and len(options_for(self._document.view).drops) > 1:
            choices.insert(0, ("", _("Each way that the units use")))
        first, *others = options.drops
        return Row(_("Lands by"), Choice(tuple(choices)), "" if others else first and first.id, self._choose_drop)

    def rows(self, kind: str) -> list[Row]:
        options, rows = self.options(kind), list[Row]()
        per_unit = MM_IN["in"] if options.unit == "in" else 1

        def row(label: str, field: Field, key: str, tip: str = "") -> Row:
            return Row(label, field, getattr(options, key), partial(self._choose, key), tip)

        if kind in ("compass", "reach", "half-wheel"):
            rows.append(row(_("Grid"), Choice(tuple((id, _(title)) for id, title in GRIDS.items())), "grid"))
        if kind in ("compass", "reach"):
            rows.append(
                row(
                    _("Case"),
                    Switch((("a", "A"), ("b", "B"), ("ab", _("Both")))),
                    "cases",
                    _("Case A has the objective across a side, and case B across a corner."),
                )
            )
        if kind in ("reach", "wheel"):
            rows += self._movement_rows(options)
        unit = row(_("Measured in"), Switch((("cm", "cm" if kind == "jump" else "mm"), ("in", _("inches")))), "unit")
        if kind == "jump":
            rows.append(self._drop_row(options))
            rows += [row(_("Scale 1:"), Typed(Number(1)), "scale"), unit]
        else:
            size = Row(
                _("One point moves") if kind == "wheel" else options.cells().words.size,
                Typed(Number(0), live=True),
                round(options.cell_mm / per_unit, 3),
                lambda size: self._choose("cell_mm", size * per_unit),
            )
            rows += [size, unit]
        if kind in ("compass", "half-wheel", "wheel"):
            rows.append(
                Row(
                    _("Numbering"),
                    Typed(Numbering()),
                    " ".join(options.labels),
                    partial(self._choose, "numbering"),
                    _("Labels, clockwise from the top."),
                )
            )
        if kind in ("reach", "half-wheel"):
            rows.append(
                tick(
                    _("At true scale"),
                    options.true_scale,
                    partial(self._choose_true_scale, kind),
                    _("Otherwise it is a diagram on one page."),
                )
            )
        return [*rows, tick(_("Greyscale, to save ink"), options.grey, partial(self._choose, "grey"))]
