"""Saving and printing what the Print tab shows."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from jumpline.checks.scenario_checks import story_problems
from jumpline.drawing.traced_pictures import story_picture_problems, unprinted_picture_problems
from jumpline.exports.formats import HANDOUT, PACK_FORMATS, SHEET_FORMATS, SHEETS_SVG, ExportFormat
from jumpline.exports.writers import Export, Sheets
from jumpline.i18n import _
from jumpline.model.map_options import MapOptions
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.sheets.pages import Page
from jumpline.ui.exporting import ask_where_to_export, export_as, export_bytes
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.print.choices import PrintChoices
from jumpline.ui.print.preview import Preview
from jumpline.ui.to_printer import PrintJob, print_pages
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.fields import Switch
from jumpline.ui.widgets.form import Row, button
from jumpline.ui.widgets.text import ask_to_confirm, finish_typing

_MANY_SHEETS = 40


class Saving:
    """The kind of file, and the buttons that save and print. `say` shows the rows again, with a notice."""

    def __init__(self, parent: QWidget, choices: PrintChoices, preview: Preview, say: Callable[[str], None]) -> None:
        self._parent, self._choices, self._preview, self._say = parent, choices, preview, say
        self._chosen: ExportFormat[Any] | None = None

    @property
    def _formats(self) -> tuple[ExportFormat[Any], ...]:
        if self._choices.is_handout:
            return (HANDOUT,)
        return PACK_FORMATS if self._choices.is_pack else SHEET_FORMATS

    @property
    def _format(self) -> ExportFormat[Any]:
        return self._chosen if self._chosen and self._chosen in self._formats else self._formats[0]

    def _choose_format(self, format: ExportFormat[Any]) -> None:
        self._chosen = format
        self._choices.choose_cutter(format is SHEETS_SVG)
        self._say("")

    def rows(self) -> list[Row]:
        choices, format, rows = self._choices, self._format, list[Row]()
        has_pages = bool(self._preview.pages)
        if len(self._formats) > 1:
            formats = Switch(tuple((each, _(each.title) if each.title else each.name) for each in self._formats))
            rows.append(Row(_("File"), formats, format, self._choose_format))
        text = _("Save as {format}…").format(format=format.name)
        if format is SHEETS_SVG:
            text = _("Save this sheet as SVG…")
        can_save = has_pages or (choices.is_pack and not choices.is_handout)  # its writer needs no preview
        rows.append(button(text, self._save, "file-down", primary=True, enabled=can_save))
        if choices.is_pack and len(choices.readers) > 1 and choices.has_sides:
            tip = _("A file for each reader in the list “For”.")
            rows.append(button(_("Save every pack…"), self._save_every_pack, "file-down", tip))
        return [*rows, button(_("Print…"), self.print, "printer", enabled=has_pages)]

    def print(self) -> None:
        finish_typing()
        choices = self._choices
        job = PrintJob(choices.title, choices.paper, choices.has_chosen_paper, choices.work)
        self._say(print_pages(self._parent, job, self._pages))

    def _save(self) -> None:
        finish_typing()
        side = self._choices.side
        name = self._choices.file_name(side)
        if self._choices.is_pack:
            said = export_as(self._parent, _("Save the pack"), [self._format], name, self._export(side))
            self._say_written(said, side)
        elif pages := self._sheets_to_save():
            sheets = Sheets(pages, self._choices.title)
            self._say(export_as(self._parent, _("Save the sheets"), [self._format], name, sheets))

    def _sheets_to_save(self) -> list[Page]:
        if self._format is not SHEETS_SVG:
            return self._pages()
        index = self._preview.index
        return self._pages(ask=False)[index : index + 1]

    def _export(self, side: str | None) -> Export:
        edition = self._choices.edition(side)
        return Export(edition.view, MapOptions(paper=edition.paper), edition.folder)

    def _save_every_pack(self) -> None:
        finish_typing()
        choices, format = self._choices, self._format
        chosen = ask_where_to_export(self._parent, _("Save every pack"), [format], choices.file_stem)
        if chosen is None:
            return
        readers: dict[str, str | None] = {}
        for reader in choices.readers_served:
            name = choices.file_name(reader, chosen.stem)
            readers[f"{name}-{len(readers) + 1}" if name in readers else name] = reader
        files = {chosen.with_stem(name): self._export(reader) for name, reader in readers.items()}
        if not file_dialogs.may_replace(self._parent, list(files)):
            return
        said = []
        for path, export in files.items():
            said.append(export_bytes(self._parent, path, partial(format.write, export)))
            if not said[-1]:
                break
        self._say_written("\n".join(said), next(iter(choices.readers)))

    def _say_written(self, said: str, side: str | None) -> None:
        """Say what was written, and warn of whatever that side's story or map lacks."""
        edition = self._choices.edition(side)
        view, folder = edition.view, edition.folder or edition.view.folder
        problems = []
        if said:
            problems += [*story_problems(view, folder), *story_picture_problems(view, folder)]
            problems += unprinted_picture_problems(view)
        self._say("\n".join([said, *dict.fromkeys(each.message for each in problems)]))

    def _pages(self, paper: str | None = None, *, ask: bool = True) -> list[Page]:
        """Lay the pages out afresh, since the preview may lag behind the typing. None come if the user cancels."""
        try:
            pages = run_with_progress(self._parent, _("Laying out the pages…"), self._choices.work(paper))
        except Cancelled:
            return []
        except InputError:
            if paper:
                raise
            # Otherwise the preview gives the cause.
            return []
        question = _("This takes {count} sheets. Go on?").format(count=len(pages))
        if ask and len(pages) > _MANY_SHEETS and not ask_to_confirm(self._parent, question, _("Go on")):
            return []
        return pages
