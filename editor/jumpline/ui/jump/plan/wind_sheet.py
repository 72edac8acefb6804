"""Saving a sheet with the best lines for each hour of a random wind."""

from collections.abc import Callable
from functools import partial

from jumpline.editing.edits import free_id
from jumpline.exports.formats import SHEETS_PDF
from jumpline.exports.writers import Sheets
from jumpline.i18n import _
from jumpline.model.played import played
from jumpline.model.print_options import paper_size
from jumpline.model.supposed_wind import in_supposed_wind
from jumpline.planning.hourly_plans import HourlyPlans, wind_matters
from jumpline.planning.matchup import Matchup
from jumpline.progress import Progress, part_of
from jumpline.sheets.wind_sheet import wind_sheet_pages
from jumpline.ui.exporting import ask_where_to_export, export_bytes, file_stem, usual_paper
from jumpline.ui.jump.plan.task import Task
from jumpline.ui.widgets.form import Row, button

_Search = Callable[..., HourlyPlans]  # given the question, and by name its `progress`


def wind_sheet_rows(task: Task, search: _Search, pinned: frozenset[str] = frozenset()) -> list[Row]:
    """The button, while the wind is still to be rolled and would move the task's squads."""
    if played(task.planner.document.view).wind.heading is not None or not wind_matters(task.now, task.squads):
        return []
    tip = _("One sheet with your best plan for each hour of the clock, to use when the wind is rolled.")
    return [button(_("Print a line for each wind…"), partial(_save, task, search, pinned), "file-down", tip)]


def _save(task: Task, search: _Search, pinned: frozenset[str]) -> None:
    now, squads, document = in_supposed_wind(task.now, 0.0), tuple(task.squads), task.planner.document
    targets, unseen, paper = task.planner.aim.targets(now, squads), bool(task.onlookers), paper_size(usual_paper())

    def pdf(progress: Progress) -> bytes:
        plans = search(Matchup(now, squads, targets, pinned, unseen=unseen), progress=part_of(progress, 0, 0.95))
        return SHEETS_PDF.write(Sheets(wind_sheet_pages(now, plans, paper), now.title), part_of(progress, 0.95, 1))

    whose = squads[0].title[:40] if len(squads) == 1 else ""
    name = free_id(f"{file_stem(document, of_view=False)} {whose} {_('A line for each wind')}", ())
    if path := ask_where_to_export(task.page, _("Save the sheets"), [SHEETS_PDF], name):
        document.notice.emit(export_bytes(task.page, path, pdf))
