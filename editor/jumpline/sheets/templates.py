"""Each kind of template, as pages."""

from dataclasses import replace

from jumpline.drawing.marks import Group
from jumpline.i18n import _
from jumpline.model.measures import number
from jumpline.model.print_options import (
    LARGEST_CELL,
    SMALLEST_CELL,
    TEMPLATE_KINDS,
    TemplateOptions,
    paper_size,
)
from jumpline.problems import InputError
from jumpline.progress import Progress, unwatched
from jumpline.sheets import drop_aids, march_templates, wheel
from jumpline.sheets.cutouts.pages import cutout_pages, whole_pages
from jumpline.sheets.pages import Page
from jumpline.sheets.tiling import Art, fit_to_page, notes_of

_ARTS = {
    "compass": march_templates.draw_compasses,
    "reach": march_templates.draw_reaches,
    "half-wheel": march_templates.draw_half_wheel,
    "wheel": wheel.draw_wheel,
    "jump": drop_aids.aid_arts,
}


def template_pages(options: TemplateOptions, progress: Progress = unwatched) -> list[Page]:
    """The pages of the chosen template. Raises InputError if it cannot be printed."""
    _check_options(options)
    arts = _ARTS[options.kind](options)
    paper = paper_size(options.paper)
    title, fill = _(TEMPLATE_KINDS[options.kind]), options.kind == "compass"
    if options.kind in ("reach", "half-wheel") and not options.true_scale:
        pages = [fit_to_page(_join_arts(arts, options.cell_mm), paper, title)]
    elif options.whole or options.one_sheet:
        pages = whole_pages(arts, paper, title, fill=fill, unit=options.unit, one_sheet=options.one_sheet)
    else:
        pages = cutout_pages(arts, paper, title, progress, fill=fill, unit=options.unit)
    warnings = march_templates.reach_warnings(options) if options.kind == "reach" else ()
    return [replace(pages[0], warnings=(*warnings, *pages[0].warnings)), *pages[1:]]


def _check_options(options: TemplateOptions) -> None:
    if options.kind != "jump" and not SMALLEST_CELL <= options.cell_mm <= LARGEST_CELL:
        message = _("Cells of {size} mm cannot be printed. Choose from {least} to {most} mm.")
        raise InputError(
            message.format(size=number(options.cell_mm, 2), least=number(SMALLEST_CELL), most=number(LARGEST_CELL))
        )
    if len(options.labels) != options.directions:
        raise InputError(
            _("This template has {count} directions, so it needs {count} labels.").format(count=options.directions)
        )
    if options.mp < 0:
        raise InputError(_("Movement points cannot be negative."))


def _join_arts(arts: list[Art], gap: float) -> Art:
    """Makes one picture of several: side by side if they are tall, and one above the other if they are wide."""
    widths, heights = zip(*(art.size for art in arts), strict=True)
    notes = notes_of(arts)
    if max(widths) < max(heights):
        marks = [Group(art.whole, (sum(widths[:n]) + gap * n, 0)) for n, art in enumerate(arts)]
        return Art.of((sum(widths) + gap * (len(arts) - 1), max(heights)), marks, notes=notes)
    marks = [
        Group(art.whole, ((max(widths) - widths[n]) / 2, sum(heights[:n]) + gap * n)) for n, art in enumerate(arts)
    ]
    return Art.of((max(widths), sum(heights) + gap * (len(arts) - 1)), marks, notes=notes)
