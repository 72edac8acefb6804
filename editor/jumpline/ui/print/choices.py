"""What is to be printed, and the rows that choose it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from jumpline.checks.scenario_checks import story_problems
from jumpline.drawing.traced_pictures import story_picture_problems
from jumpline.editing.edits import free_id
from jumpline.editing.picking import extent
from jumpline.exports.giveaways import giveaway_line
from jumpline.formats.print_values import Numbering, Squares
from jumpline.formats.values import Number
from jumpline.i18n import N_, _
from jumpline.model.board import MM_IN
from jumpline.model.drop_methods import SHIPPED, DropMethod
from jumpline.model.entities import Side
from jumpline.model.geometry import Bounds
from jumpline.model.grids import GRIDS
from jumpline.model.pack_options import SECTIONS
from jumpline.model.print_options import TEMPLATE_KINDS, TemplateOptions, options_for, templates_for
from jumpline.model.unit_sheets import UNIT_SHEETS
from jumpline.model.view import PUBLIC, View
from jumpline.progress import Progress
from jumpline.sheets.pack.contents import Edition, sections_of
from jumpline.sheets.pack.paper import pack_pages
from jumpline.sheets.pages import Page
from jumpline.sheets.report.contents import report_pages
from jumpline.sheets.table_map import table_map_pages
from jumpline.sheets.templates import template_pages
from jumpline.sheets.units.pages import unit_sheet_pages
from jumpline.ui.document import Document
from jumpline.ui.exporting import name_reader, save_pack_choice, usual_paper
from jumpline.ui.key_choice import key_row
from jumpline.ui.print.unit_choices import UnitSheetChoices
from jumpline.ui.widgets.choices import style_switch
from jumpline.ui.widgets.fields import Choice, Field, Switch, Typed
from jumpline.ui.widgets.form import Row, heading, note, tick
from jumpline.ui.widgets.tick_lists import OrderedTicks

SCENARIO_KINDS = {"pack": N_("Scenario pack"), "table": N_("Map at table scale"), "report": N_("After-action report")}
_ABOUT = {
    "report": N_("The game so far: its landings, prisoners, score and log."),
    "table": N_("The terrain at its true size, over as many sheets as it takes."),
    "labels": N_("One for each stand, to cut out and stick on its base."),
    "counters": N_("One for each stand, to play with in place of models."),
    "cards": N_("One for each unit, with all that is known of it."),
    "roster": N_("Each side’s units, with boxes to tick off their losses."),
    "compass": N_("Lay it on a unit’s cell to read the penalty for each step."),
    "reach": N_("Every cell that so many movement points reach, with its cost."),
    "half-wheel": N_("The compass at five places round an objective."),
    "wheel": N_("A disc to lay over a base, and a gauge for the free radius."),
    "jump": N_("A clock, rulers, the capture disc and the procedure."),
}


class PrintChoices:
    """The choices of the Print tab. Only what the user has set is kept; everything else follows the open scenario."""

    def __init__(self, document: Document | None, changed: Callable[[], None]) -> None:
        self._document, self._changed, self._usual_paper = document, changed, usual_paper()
        self._set: dict[str, Any] = {"kind": next(iter(self.kinds))}
        self._units = UnitSheetChoices(changed)
        self._other: dict[str, Any] = {
            "side": None,
            "drop": "",  # that of the first squad
            "handout": False,
            "part": "whole",
            "squares": "A1 D4",
            "lines": True,
            "pieces": False,
            "reach": False,
            "half-wheel": None,  # at true scale, unless that would take a ream
        }

    @property
    def kinds(self) -> dict[str, str]:
        """What can be printed, with its title."""
        if self._document is None:
            return TEMPLATE_KINDS
        view = self._document.view
        return SCENARIO_KINDS | (UNIT_SHEETS if view.units else {}) | templates_for(view)

    @property
    def options(self) -> TemplateOptions:
        options = options_for(self._document.view) if self._document else TemplateOptions()
        options = replace(replace(options, paper=self._usual_paper), **self._set)
        if options.kind not in self.kinds:  # the scenario no longer uses its rules
            options = replace(options, kind="pack")
        if self._other["drop"] != "":
            options = replace(options, method=self._methods.get(self._other["drop"]))
        paper = "a4" if options.paper == "a5" and options.kind != "pack" else options.paper
        if len(options.labels) != options.directions:  # they were typed for another grid
            options = replace(options, numbering=())
        true_scale = self._other.get(options.kind, True)
        if true_scale is None:
            true_scale = options.cell_mm <= 60
        return replace(options, paper=paper, true_scale=true_scale)

    @property
    def _methods(self) -> dict[str, DropMethod]:
        return self._document.view.methods if self._document else SHIPPED

    @property
    def has_chosen_paper(self) -> bool:
        return "paper" in self._set

    @property
    def title(self) -> str:
        if self._document and self.options.kind in SCENARIO_KINDS:
            return self._document.view.title
        return _(self.kinds[self.options.kind])

    @property
    def side(self) -> str | None:
        """Whose pack it is. Only the umpire can print another's."""
        if self._document is None:
            return None
        if self._document.viewer:
            return self._document.reader
        side = self._other["side"]
        if side == PUBLIC and self._set["kind"] in UNIT_SHEETS and self._document.view.units:
            return None  # these are for one side or for all
        return side if side == PUBLIC or self._document.view.find(Side, side) else None

    @property
    def widest_reader(self) -> str | None:
        """Whose pack holds the most of those that this viewer may print."""
        return self.side if self._document and self._document.viewer else None

    def edition(self, side: str | None) -> Edition:
        """The pack for one side, for the public or for the umpire."""
        assert self._document
        path = self._document.path
        return Edition(
            self._document.printed_view(side),
            self.options.paper,
            path and path.absolute().parent,
            self._other["handout"],
        )

    def story_warnings(self, side: str | None) -> list[str]:
        """What is missing from the story in a side's pack."""
        edition = self.edition(side)
        view, folder = edition.view, edition.folder or edition.view.folder
        return [each.message for each in (*story_problems(view, folder), *story_picture_problems(view, folder))]

    @property
    def is_pack(self) -> bool:
        return self.options.kind == "pack"

    @property
    def is_handout(self) -> bool:
        return self.is_pack and self._other["handout"]

    def file_name(self, side: str | None, stem: str = "") -> str:
        """A name for the file, with whose it is if that matters."""
        stem = stem or free_id(self.title[:60], ())
        has_readers = self._document and self.options.kind not in TEMPLATE_KINDS and self._document.view.sides
        return f"{stem}-{name_reader(self._document.view, side)}" if self._document and has_readers else stem

    def choose(self, key: str, value: object) -> None:
        if key in self._other:
            self._other[key] = value
        else:
            self._set[key] = value
        self._changed()

    def work(self, paper: str | None = None) -> Callable[[Progress], list[Page]]:
        """The work that makes the pages, on any thread. `paper` is a printer's own."""
        options, other = replace(self.options, paper=paper or self.options.paper), dict(self._other)
        if self._document is None or options.kind in TEMPLATE_KINDS:
            return lambda _progress: template_pages(options)
        if options.kind in UNIT_SHEETS:
            view = self._units_view(self._document)
            return partial(
                unit_sheet_pages, view, replace(self._units.options(options.kind, view), paper=options.paper)
            )
        if options.kind == "report":
            return partial(report_pages, self._document.view, options.paper, folder=self.edition(self.side).folder)
        if self.is_pack:
            return partial(pack_pages, replace(self.edition(self.side), paper=options.paper))
        view, part = self._document.printed_view(self.side), self._part(self._document)
        view = replace(view, style=view.pack.style)
        return lambda _progress: table_map_pages(view, options.paper, part, grid=other["lines"], pieces=other["pieces"])

    @property
    def offers_every_pack(self) -> bool:
        document = self._document
        return bool(document and document.view.sides and not document.viewer and self.options.kind == "pack")

    def giveaways(self) -> list[str]:
        """A line for each pack that can be saved from here, on what it gives away. The one on show comes first."""
        if self._document is None or not self.is_pack:
            return []
        others = (*(side.id for side in self._document.view.sides), PUBLIC, None) if self.offers_every_pack else ()
        lines = (giveaway_line(self._document.printed_view(side)) for side in dict.fromkeys((self.side, *others)))
        return list(filter(None, lines))

    def every_pack(self, stem: str) -> dict[str, Callable[[Progress], list[Page]]]:
        """Each file's name, and the work that makes it: each side's, the public edition, and the umpire's."""
        assert self._document
        packs: dict[str, Callable[[Progress], list[Page]]] = {}
        for side in (*(side.id for side in self._document.view.sides), PUBLIC, None):
            name = self.file_name(side, stem)
            packs[f"{name}-{len(packs) + 1}" if name in packs else name] = partial(pack_pages, self.edition(side))
        return packs

    def _units_view(self, document: Document) -> View:
        view = document.printed_view(self.side)
        return replace(view, style=view.pack.style)

    def _part(self, document: Document) -> Bounds | None:
        if self._other["part"] == "squares":
            return Squares.bounds(self._other["squares"], document.view.board)
        return extent(document.view, document.selected) if self._other["part"] == "selection" else None

    def _row(self, label: str, field: Field, key: str, tip: str = "") -> Row:
        return Row(
            label,
            field,
            self._other[key] if key in self._other else getattr(self.options, key),
            partial(self.choose, key),
            tip,
        )

    def rows(self) -> list[Row]:
        kind = self.options.kind
        if kind == "report":
            rows = []
        elif self._document and kind in UNIT_SHEETS:
            rows = self._reader_rows(self._document) + self._units.rows(kind, self._units_view(self._document))
        elif self._document and kind in SCENARIO_KINDS:
            rows = self._scenario_rows(self._document)
        else:
            rows = self._template_rows()
        papers = {"a4": "A4", "a5": "A5", "letter": _("Letter"), "a3": "A3"}
        if not self.is_pack:
            del papers["a5"]
        return [
            heading(_(self.kinds[kind]), 1.15),
            note("" if self.is_pack else _(_ABOUT[kind])),
            *rows,
            self._row(_("Paper"), Switch(tuple(papers.items())), "paper"),
        ]

    def _reader_rows(self, document: Document) -> list[Row]:
        """The rows for whose sheets they are, and in which style."""
        sides = [(side.id, side.title) for side in document.view.sides]
        if self.options.kind in UNIT_SHEETS and not document.viewer:
            viewers = Choice(((None, _("All sides")), *sides))
        else:
            viewers = Choice(((None, _("Umpire")), *sides, (PUBLIC, _("Everyone"))))
        return [
            Row(
                _("For"),
                viewers,
                self.side,
                partial(self.choose, "side"),
                _("A side’s sheets hold only what it may know."),
                document.viewer is None,
            ),
            Row(_("Style"), style_switch(), document.view.pack.style, partial(save_pack_choice, document, "style")),
        ]

    def _scenario_rows(self, document: Document) -> list[Row]:
        rows = self._reader_rows(document)
        if self.options.kind == "pack":
            return [*rows, *self._pack_rows(document)]
        parts = Choice(
            (
                ("whole", _("The whole board")),
                ("squares", _("Some cells")),
                ("selection", _("What is selected on the map")),
            )
        )
        rows.append(self._row(_("Part"), parts, "part"))
        if self._other["part"] == "squares":
            rows.append(self._row(_("Corners"), Typed(Squares()), "squares", _("Two opposite cells, such as C3 H8.")))
        return [
            *rows,
            tick(_("With the grid"), self._other["lines"], partial(self.choose, "lines")),
            tick(_("With labels, zones, objectives and units"), self._other["pieces"], partial(self.choose, "pieces")),
        ]

    def _pack_rows(self, document: Document) -> list[Row]:
        view = document.view

        def choose_sections(names: tuple[str, ...]) -> None:
            if names:
                save_pack_choice(document, "sections", names)

        offered = (name for name in SECTIONS if name != "jumps" or view.uses_jumps or name in sections_of(view))
        sections = OrderedTicks(tuple((name, _(SECTIONS[name])) for name in offered))
        return [
            self._row(
                _("As"),
                Switch(((False, _("Pages")), (True, _("One sheet")))),
                "handout",
                _("One sheet has the map on one side, and the rest on the other."),
            ),
            Row(
                _("Sections (drag them into order)"),
                sections,
                sections_of(view),
                choose_sections,
                _("One with nothing to say is left out."),
                wide=True,
            ),
            key_row(document),
            tick(
                _("Say whose pack it is"),
                view.pack.name_reader,
                partial(save_pack_choice, document, "name_reader"),
                _("For a book that tells all, print the umpire’s pack without this."),
            ),
        ]

    def _template_rows(self) -> list[Row]:
        options, rows = self.options, list[Row]()
        kind, per_unit = options.kind, MM_IN["in"] if options.unit == "in" else 1
        if kind in ("compass", "reach", "half-wheel"):
            rows.append(self._row(_("Grid"), Choice(tuple((id, _(title)) for id, title in GRIDS.items())), "grid"))
        if kind in ("compass", "reach"):
            rows.append(
                self._row(
                    _("Case"),
                    Switch((("a", "A"), ("b", "B"), ("ab", _("Both")))),
                    "cases",
                    _("Case A has the objective across a side, and case B across a corner."),
                )
            )
        if kind in ("reach", "wheel"):
            rows.append(self._row(_("Movement points"), Typed(Number(0)), "mp"))
        if kind == "jump":
            methods = self._methods.values()
            choice = Choice(((None, _("The published jump")), *((each.id, each.title) for each in methods)))
            rows.append(Row(_("Lands by"), choice, options.method and options.method.id, partial(self.choose, "drop")))
            rows.append(self._row(_("Scale 1:"), Typed(Number(1)), "scale"))
        else:
            size = Row(
                _("Base size") if kind == "wheel" else options.cells().words.size,
                Typed(Number(0), live=True),
                round(options.cell_mm / per_unit, 3),
                lambda size: self.choose("cell_mm", size * per_unit),
            )
            rows += [size, self._row(_("Measured in"), Switch((("cm", "mm"), ("in", _("inches")))), "unit")]
        if kind in ("compass", "half-wheel", "wheel"):
            rows.append(
                Row(
                    _("Numbering"),
                    Typed(Numbering()),
                    " ".join(options.labels),
                    partial(self.choose, "numbering"),
                    _("Labels, clockwise from the top."),
                )
            )
        if kind in ("reach", "half-wheel"):
            rows.append(
                tick(
                    _("At true scale"),
                    options.true_scale,
                    partial(self.choose, kind),
                    _("Otherwise it is a diagram on one page."),
                )
            )
        return [*rows, tick(_("Greyscale, to save ink"), options.grey, partial(self.choose, "grey"))]
