"""Each kind of template, as pages."""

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
from jumpline.sheets import drop_aids, march_templates
from jumpline.sheets.pages import Page
from jumpline.sheets.tiling import Art, fitted, laid_out, tiled_closely

_ARTS = {
    "compass": march_templates.compasses,
    "reach": march_templates.reaches,
    "half-wheel": march_templates.half_wheel,
    "wheel": march_templates.wheel,
    "jump": drop_aids.aid_arts,
}


def template_pages(options: TemplateOptions) -> list[Page]:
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
    arts, paper, title = _ARTS[options.kind](options), paper_size(options.paper), _(TEMPLATE_KINDS[options.kind])
    if options.kind in ("reach", "half-wheel") and not options.true_scale:
        return [fitted(side_by_side(arts, options.cell_mm), paper, title)]
    if options.kind == "half-wheel":
        return tiled_closely(arts[0], paper, title)
    pages = laid_out(arts, paper, title, fill=options.kind == "compass")
    return pages + drop_aids.procedure_pages(options) if options.kind == "jump" else pages


def side_by_side(arts: list[Art], gap: float) -> Art:
    """Or one above the other, whichever is nearer the shape of a page."""
    widths, heights = ([art.size[axis] for art in arts] for axis in (0, 1))
    across = max(widths) < max(heights)
    run = widths if across else heights
    starts = [sum(run[:index]) + gap * index for index in range(len(arts))]
    marks = [
        Group(art.whole, (start, 0) if across else ((max(widths) - art.size[0]) / 2, start))
        for art, start in zip(arts, starts, strict=True)
    ]
    return Art.of((starts[-1] + run[-1], max(heights)) if across else (max(widths), starts[-1] + run[-1]), marks)
