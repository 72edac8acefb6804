"""The form for a game that is over: who won, who holds what, a note and the losses; and the report of it all."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QVBoxLayout, QWidget

from jumpline.exports.formats import REPORT
from jumpline.exports.writers import Export
from jumpline.i18n import _, ngettext
from jumpline.model import measures
from jumpline.model.entities import Objective
from jumpline.model.game import DRAW, Game, GameResult
from jumpline.model.map_options import MapOptions
from jumpline.model.played import played
from jumpline.model.strength import is_equipment, measure_title
from jumpline.model.view import PUBLIC, View
from jumpline.progress import Progress
from jumpline.rules.play import result
from jumpline.rules.play.conditions import is_over
from jumpline.session.command import Command
from jumpline.session.result_commands import SetHolder, SetResult
from jumpline.sheets.pages import Page
from jumpline.sheets.report.contents import report_pages
from jumpline.ui.document import Document
from jumpline.ui.exporting import choice_of_readers, export_as, file_stem, name_reader, usual_paper
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.play.result_fields import Count, LossTable, OneOf, Prose, UnitLine
from jumpline.ui.to_printer import PrintJob, print_pages
from jumpline.ui.widgets.fields import Choice, TextArea
from jumpline.ui.widgets.form import Form, Row, ScrollingForm, button, heading, note
from jumpline.ui.widgets.text import ask_to_confirm, finish_typing, plain_label

_HEADING = 1.15
_LONGEST_LABEL = 26  # letters


class ResultPanel(QWidget):
    """Takes the result of the document's game, applying each change at once. It is blank until the game is over."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._page = ScrollingForm()
        self._message = plain_label(wrap=True, bold=True)
        self._buttons = Form()
        self._reader: str | None = None  # for whom the report is
        document.replaced.connect(self._choose_the_usual_reader)
        self._choose_the_usual_reader()
        foot = QVBoxLayout()
        foot.setContentsMargins(8, 0, 8, 8)
        foot.addWidget(self._message)
        foot.addWidget(self._buttons)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._page, 1)
        layout.addLayout(foot)
        document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        view = self._document.view
        self._say("")
        if not is_over(view):  # how it is played may yet change
            self._choose_the_usual_reader()
        self._buttons.show_rows(list(self._report_rows()))
        self._buttons.setEnabled(is_over(view))
        rows = []
        if is_over(view):
            rows = [*self._secret_rows(), *self._winner_rows(view), *self._objective_rows(view), *self._loss_rows(view)]
            rows += [Row(_("A note for the report"), TextArea(3), result.result_of(view).note, self._note, wide=True)]
        self._page.form.show_rows(rows)

    def _choose_the_usual_reader(self) -> None:
        """An umpire by mail sends the report on, so his is for everyone until he asks for the secrets."""
        document = self._document
        is_to_be_mailed = document.viewer is None and (document.view.game or Game()).by_mail
        self._reader = PUBLIC if is_to_be_mailed else document.reader

    def _choose_reader(self, reader: str | None) -> None:
        self._reader = reader
        self._refresh()

    def _report_rows(self) -> Iterator[Row]:
        document = self._document
        if document.viewer is None and document.view.sides and is_over(document.view):
            yield Row(_("The report is for"), choice_of_readers(document), self._reader, self._choose_reader)
        yield button(_("Save the report…"), self._save_report, "file-down", primary=True)
        yield button(_("Print the report…"), self._print_report, "printer")

    @property
    def _reported(self) -> View:
        document = self._document
        return document.view if self._reader == document.reader else document.played_view(self._reader)

    def _say(self, message: str) -> None:
        self._message.setText(message)
        self._message.setVisible(bool(message))

    def _secret_rows(self) -> Iterator[Row]:
        if self._document.hides_part_of_the_result:
            yield note(_("Some units or objectives were secret, and are not listed here."))
            yield button(_("Show the secrets, to count them too"), self._show_secrets, "eye")

    def _show_secrets(self) -> None:
        question = _("Every side’s secrets will be shown, and Undo will no longer take the game up again.")
        if ask_to_confirm(self, question, _("Show the secrets")):
            self._document.view_as(None)

    def _winner_rows(self, view: View) -> Iterator[Row]:
        if view.victory:
            yield heading(_("Victory conditions"), _HEADING)
            yield Row("", Prose(view.victory))
        winners = (*((side.id, side.title) for side in view.sides), (DRAW, _("A draw")), (None, _("Not said")))
        yield heading(_("Who won?"), _HEADING)
        yield Row("", OneOf(winners), result.result_of(view).winner, self._choose_winner)

    def _objective_rows(self, view: View) -> Iterator[Row]:
        objectives = result.objectives_to_hold(view)
        if objectives and view.sides:
            yield heading(_("Who holds each objective?"), _HEADING)
            sides = Choice(((None, _("Nobody")), *((side.id, side.title) for side in view.sides)))
            for each in objectives:
                holder = result.holder_of(view, each)
                yield Row(_label_of(each), sides, holder and holder.id, partial(self._hold, each.id), each.title)
        # Always there, even if empty, so that the first point does not make every field anew.
        yield note(_score_text(view) if result.has_score(view) else "")

    def _loss_rows(self, view: View) -> Iterator[Row]:
        now = played(view)
        sides = tuple(
            (
                title,
                tuple(
                    UnitLine(unit.id, unit.title, unit.strength, measure_title(unit.counted_in), is_equipment(unit))
                    for unit in units
                ),
            )
            for title, units in result.units_by_side(now)
        )
        if sides:
            yield heading(_("Losses"), _HEADING)
            yield Row("", LossTable(sides), result.losses(now), self._count)

    @property
    def _result(self) -> GameResult:
        return result.result_of(self._document.view)

    def _apply(self, command: Command) -> None:
        if refusal := self._document.refusal(command):
            self._say(refusal)
        else:
            self._document.apply(command)

    def _choose_winner(self, winner: str | None) -> None:
        self._apply(SetResult(replace(self._result, winner=winner)))

    def _hold(self, objective: str, side: str | None) -> None:
        self._apply(SetHolder(objective, side))

    def _note(self, text: str) -> None:
        self._apply(SetResult(replace(self._result, note=text), typed=True))

    def _count(self, count: Count) -> None:
        self._apply(SetResult(result.result_with_count(played(self._document.view), *count)))

    @property
    def _folder(self) -> Path | None:
        return self._document.path and self._document.path.absolute().parent

    def _save_report(self) -> None:
        finish_typing()
        view = self._reported
        export = Export(view, MapOptions(paper=usual_paper()), self._folder)
        name = f"{file_stem(self._document, of_view=False)}-{_('report')}"
        if view.sides and not view.mailed:
            name += f"-{name_reader(view, view.view_of)}"
        self._say(export_as(self, _("After-action report"), [REPORT], name, export))

    def _print_report(self) -> None:
        finish_typing()
        view, folder = self._reported, self._folder

        def work(paper: str) -> Callable[[Progress], list[Page]]:
            return partial(report_pages, view, paper, folder=folder)

        def lay_out(paper: str) -> list[Page]:
            return run_with_progress(self, _("Laying out the pages…"), work(paper))

        self._say(print_pages(self, PrintJob(view.title, usual_paper(), has_chosen_paper=False, work=work), lay_out))


def _label_of(objective: Objective) -> str:
    title, points = objective.title, result.points_for(objective)
    if len(title) > _LONGEST_LABEL:
        title = f"{title[: _LONGEST_LABEL - 1]}…"
    text = ngettext("{objective} ({points} point)", "{objective} ({points} points)", 1 if points == 1 else 2)
    return text.format(objective=title, points=measures.number(points))


def _score_text(view: View) -> str:
    if any(result.secret_points(view, side) for side in view.sides):
        return f"{result.score_text(view)}\n{_('That includes points for secret objectives.')}"
    return result.score_text(view)
