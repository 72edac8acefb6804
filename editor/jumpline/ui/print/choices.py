"""What is to be printed, for whom and on which paper. Each kind's own choices are in a module beside this."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from jumpline.editing.edits import free_id
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.pack_sections import squads_with_orders, with_only
from jumpline.model.print_options import TEMPLATE_KINDS, templates_for
from jumpline.model.rules import SupposedWind
from jumpline.model.supposed_wind import in_supposed_wind
from jumpline.model.unit_sheets import UNIT_SHEETS, unit_sheets_for
from jumpline.model.view import TABLE, View
from jumpline.progress import Progress
from jumpline.sheets.pack.contents import Edition
from jumpline.sheets.pack.paper import pack_pages
from jumpline.sheets.pages import Page
from jumpline.sheets.report.contents import report_pages
from jumpline.sheets.templates import template_pages
from jumpline.sheets.units.pages import unit_sheet_pages
from jumpline.ui.document import Document
from jumpline.ui.exporting import name_reader, save_pack_choice, usual_paper
from jumpline.ui.print.readers import about_reader, last_reader, pack_readers, remember_reader
from jumpline.ui.print.table_map_choices import TableMapChoices
from jumpline.ui.print.template_choices import TemplateChoices
from jumpline.ui.print.unit_choices import UnitSheetChoices
from jumpline.ui.widgets.choices import style_switch
from jumpline.ui.widgets.fields import Choice, Switch
from jumpline.ui.widgets.form import Row, button, heading, note

SCENARIO_KINDS = {"pack": N_("Scenario pack"), "table": N_("Map at table scale"), "report": N_("After-action report")}
_FORMS = {"pages": N_("Pages"), "sheet": N_("One sheet"), "orders": N_("Jump orders")}
_ABOUT = {
    "report": N_("The game so far: its landings, prisoners, score and log."),
    "table": N_("The terrain at its true size, over as many sheets as it takes."),
    "labels": N_("One for each stand, to cut out and stick on its base."),
    "counters": N_("One for each stand, to play with in place of models."),
    "cards": N_("One for each unit, with all that is known of it."),
    "roster": N_("Each side’s units, with boxes to tick off their losses."),
    "orders": N_("Each side’s formations and objectives, with room to write changes and when they take effect."),
    "compass": N_("Lay it on a unit’s cell to read the penalty for each step."),
    "reach": N_("Every cell that so many movement points reach, with its cost."),
    "half-wheel": N_("The compass on each bearing, half-way round an objective."),
    "wheel": N_("A disc that gives the length of a move each way, and a gauge for the free radius."),
    "jump": N_("A clock, a ruler, the capture disc and the procedure."),
}


class PrintChoices:
    """The choices of the Print tab that are not saved with the scenario."""

    def __init__(self, document: Document | None, changed: Callable[[], None]) -> None:
        self._document, self._changed, self._usual_paper = document, changed, usual_paper()
        self._kind = next(iter(self.kinds))
        self._paper: str | None = None
        self._side: str | None = None
        self._recalled_for: Path | None = None
        self._form = "pages"
        self._other_style = ""
        self._for_a_cutter = False
        self._units = UnitSheetChoices(changed)
        self._templates = TemplateChoices(document, changed)
        self._table_map = TableMapChoices(changed)

    @property
    def kinds(self) -> dict[str, str]:
        """What can be printed, with its title."""
        if self._document is None:
            return TEMPLATE_KINDS
        view = self._document.view
        return SCENARIO_KINDS | unit_sheets_for(view) | templates_for(view)

    @property
    def kind(self) -> str:
        return self._kind if self._kind in self.kinds else "pack"  # the scenario no longer uses its rules

    @property
    def is_pack(self) -> bool:
        return self.kind == "pack"

    @property
    def is_handout(self) -> bool:
        return self.is_pack and self._form == "sheet"

    @property
    def is_orders(self) -> bool:
        """Whether the pack is only its jump orders."""
        return self.is_pack and self._form == "orders" and self._has_orders(self.side)

    def _has_orders(self, reader: str | None) -> bool:
        return bool(self._document and squads_with_orders(self._document.printed_view(reader)))

    @property
    def readers_served(self) -> list[str | None]:
        """Those of the `readers` who have a pack in the chosen form."""
        return list(filter(self._has_orders, self.readers) if self.is_orders else self.readers)

    @property
    def paper(self) -> str:
        paper = self._paper or self._usual_paper
        return "a4" if paper == "a5" and not self.is_pack else paper

    @property
    def has_chosen_paper(self) -> bool:
        return self._paper is not None

    @property
    def title(self) -> str:
        if self._document and self.kind in SCENARIO_KINDS:
            return self._document.view.title
        return _(self.kinds[self.kind])

    @property
    def readers(self) -> dict[str | None, str]:
        """Whose sheets this viewer may print, with a title for each."""
        if self._document is None:
            return {None: ""}
        if self.kind in UNIT_SHEETS and not self._document.viewer:
            return {None: _("All sides")} | {side.id: side.title for side in self._document.view.sides}
        return pack_readers(self._document)

    @property
    def has_sides(self) -> bool:
        return bool(self._document and self._document.view.sides)

    @property
    def side(self) -> str | None:
        """Whose sheets they are."""
        return self._side if self._side in self.readers else next(iter(self.readers))

    def edition(self, side: str | None) -> Edition:
        """The pack for one of the `readers`."""
        assert self._document
        path, view = self._document.path, self._document.printed_view(side)
        if self._has_orders(side):
            view = in_supposed_wind(view, self._document.supposed_wind)
        if self.is_orders:
            view = replace(view, pack=replace(with_only(view, ["jumps"]), cover=False))
        return Edition(view, self.paper, path and path.absolute().parent, self.is_handout)

    @property
    def file_stem(self) -> str:
        form = ""
        if self.is_orders:
            form = _("Jump orders")
        elif self.is_handout:
            form = _("One sheet")
        return free_id(f"{self.title[:60]} {form}", ())

    def file_name(self, side: str | None, stem: str = "") -> str:
        """A name for the file, with whose it is if that matters."""
        stem = stem or self.file_stem
        has_readers = self.has_sides and self.kind not in TEMPLATE_KINDS
        return f"{stem}-{name_reader(self._document.view, side)}" if self._document and has_readers else stem

    def choose_kind(self, kind: str) -> None:
        self._kind = kind
        self._changed()

    def choose_cutter(self, wanted: bool) -> None:
        """Say whether templates are for a cutting machine, which takes every piece whole."""
        was, self._for_a_cutter = self._for_a_cutter, wanted
        if wanted != was and self.kind in TEMPLATE_KINDS:
            self._changed()

    def _choose_paper(self, paper: str) -> None:
        self._paper = paper
        self._changed()

    def _choose_side(self, side: str | None) -> None:
        self._side = side
        if self.is_pack and self._recalled_for:
            remember_reader(self._recalled_for, side)
        self._changed()

    def recall_reader(self) -> None:
        """Go back to the reader last chosen for a file that has just been opened, lest secrets be sent by mistake."""
        path = self._document.path if self._document else None
        if path and path != self._recalled_for:
            self._side = last_reader(path, self._side)
            if self._side:  # it may have been chosen before the file had this name
                remember_reader(path, self._side)
        self._recalled_for = path

    def _choose_form(self, form: str) -> None:
        self._form = form
        self._changed()

    def work(self, paper: str | None = None) -> Callable[[Progress], list[Page]]:
        """The work that makes the pages, on any thread. `paper` is a printer's own."""
        whole = self._for_a_cutter and paper is None
        document, kind, paper = self._document, self.kind, paper or self.paper
        if document is None or kind in TEMPLATE_KINDS:
            options = replace(self._templates.options(kind), paper=paper, whole=whole)
            return partial(template_pages, options)
        if kind in UNIT_SHEETS:
            view = self._styled_view(document)
            return partial(unit_sheet_pages, view, replace(self._units.options(kind, view), paper=paper))
        if kind == "table":
            return self._table_map.work(document, self._styled_view(document), paper)
        edition = replace(self.edition(self.side), paper=paper)
        if kind == "report":
            return partial(report_pages, document.view, paper, folder=edition.folder)
        return partial(pack_pages, edition)

    def _styled_view(self, document: Document) -> View:
        view = document.played_view(self.side) if self.kind == "orders" else document.printed_view(self.side)
        return replace(view, style=self._style(document))

    def _style(self, document: Document) -> str:
        pack = document.view.pack
        return (pack.is_for_a_photocopier and self._other_style) or pack.printed_style

    def _choose_style(self, document: Document, style: str) -> None:
        """Save it with the pack, unless that is for a photocopier whatever its style."""
        if document.view.pack.is_for_a_photocopier:
            self._other_style = style
            self._changed()
        else:
            save_pack_choice(document, "style", style)

    def rows(self) -> list[Row]:
        papers = {"a4": "A4", "a5": "A5", "letter": _("Letter"), "a3": "A3"}
        if not self.is_pack:
            del papers["a5"]
        return [
            heading(_(self.kinds[self.kind]), 1.15),
            note("" if self.is_pack else _(_ABOUT[self.kind])),
            *self._rows_of_the_kind(),
            Row(_("Paper"), Switch(tuple(papers.items())), self.paper, self._choose_paper),
        ]

    def _rows_of_the_kind(self) -> list[Row]:
        document, kind = self._document, self.kind
        if document is None or kind in TEMPLATE_KINDS:
            return self._templates.rows(kind)
        if kind == "report":
            return []
        tip = _("A side’s sheets hold only what it may know.")
        readers = self.readers
        reader = Row(_("For"), Choice(tuple(readers.items())), self.side, self._choose_side, tip, len(readers) > 1)
        if self.is_pack:
            forms = {
                form: _(title) for form, title in _FORMS.items() if form != "orders" or self._has_orders(self.side)
            }
            form = self._form if self._form in forms else "pages"
            tip = _("One sheet is a handout: all that fits on its two sides.")
            return [
                reader,
                *self._shared_view_rows(document),
                note(about_reader(document.view, self.side)),
                Row(_("As"), Switch(tuple(forms.items())), form, self._choose_form, tip),
                *self._wind_rows(document),
            ]
        style = Row(_("Style"), style_switch(), self._style(document), partial(self._choose_style, document))
        own = self._table_map.rows() if kind == "table" else self._units.rows(kind, self._styled_view(document))
        return [reader, *self._shared_view_rows(document), style, *own]

    def _shared_view_rows(self, document: Document) -> list[Row]:
        """Say why no side can be chosen, and what to do about it."""
        if document.viewer != TABLE or not document.view.game or len(document.view.sides) < 2:
            return []
        return [note(_("This view is shared. For a side’s own sheets, open the Game menu and view as that side."))]

    def _wind_rows(self, document: Document) -> list[Row]:
        """The rows that own up to a wind supposed on the Jump tab, if it is in this pack."""
        wind = self.edition(self.side).view.wind
        if not isinstance(wind, SupposedWind):
            return []
        return [
            note(_("Wind, as on the Jump tab: {wind}.").format(wind=measures.wind_text(wind))),
            button(_("Average all twelve"), lambda: document.suppose_wind(None)),
        ]
