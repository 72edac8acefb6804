"""A printer keeps its paper, its orientation and its margins, and what it prints still measures true."""

from functools import partial
from pathlib import Path

import numpy as np
import pdfplumber
import pytest
from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrinter

from jumpline.formats.reading import read_file
from jumpline.model.print_options import TemplateOptions, paper_size
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.session.views import view_as
from jumpline.sheets import printing
from jumpline.sheets.output import pages_as_pdf
from jumpline.sheets.pack.contents import Edition
from jumpline.sheets.pack.paper import pack_pages
from jumpline.sheets.pages import Page, true_scale_foot, turn_paper
from jumpline.sheets.templates import template_pages

MM = 72 / 25.4
EXAMPLE = Path(__file__).parents[2] / "scenarios" / "quatre-bras.yaml"


def printer_with(path, paper, way, margins):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(path))
    size, way = QPageSize(getattr(QPageSize.PageSizeId, paper)), getattr(QPageLayout.Orientation, way)
    printer.setPageLayout(QPageLayout(size, way, QMarginsF(*margins), QPageLayout.Unit.Millimeter))
    return printer


@pytest.mark.parametrize(
    ("paper", "way", "margins", "size"),
    [
        ("A4", "Portrait", (6.4, 6.4, 6.4, 6.4), (210, 297)),
        ("Letter", "Portrait", (13, 4, 4, 19), (216, 279)),
        ("A4", "Landscape", (20, 12, 4, 15), (297, 210)),
    ],
)
def test_a_pack_and_a_template_are_whole_and_true(tmp_path, paper, way, margins, size):
    printer = printer_with(tmp_path / "job.pdf", paper, way, margins)
    paper = printing.paper_of(printer)
    pack = pack_pages(Edition(view_as(read_file(EXAMPLE).scenario, None), paper))[:3]
    pack += [Page(turn_paper(paper_size(paper)), partial(true_scale_foot, turn_paper(paper_size(paper)), "Lying down"))]
    printing.print_pages(printer, [*pack, template_pages(TemplateOptions(kind="compass", cell_mm=40, paper=paper))[0]])
    with pdfplumber.open(tmp_path / "job.pdf") as pdf:
        for page in pdf.pages:
            assert (page.width / MM, page.height / MM) == pytest.approx(size, abs=0.6)
            rows, columns = np.nonzero(np.asarray(page.to_image(resolution=50.8).original.convert("L")) < 230)
            blank = np.array([columns.min(), rows.min(), 2 * size[0] - columns.max(), 2 * size[1] - rows.max()]) / 2
            assert (blank >= np.array(margins) - 0.5).all()
        sides = [sorted((each["width"] / MM, each["height"] / MM)) for each in (*page.rects, *page.curves)]
    assert pytest.approx([2, 100], abs=0.1) in sides


def test_a_set_page_is_sent_as_its_ink_alone_at_300_dpi_and_looks_like_its_pdf(tmp_path):
    pages = pack_pages(Edition(view_as(read_file(EXAMPLE).scenario, None), "a4"))
    (tmp_path / "pack.pdf").write_bytes(pages_as_pdf(pages, "Pack"))
    printing.print_pages(printer_with(tmp_path / "job.pdf", "A4", "Portrait", (5, 5, 5, 5)), pages[:2])
    with pdfplumber.open(tmp_path / "job.pdf") as job, pdfplumber.open(tmp_path / "pack.pdf") as pack:
        for sent, page in zip(job.pages, pack.pages[:2], strict=True):
            assert sum(each["width"] * each["height"] for each in sent.images) < 0.75 * sent.width * sent.height
            for each in sent.images:
                assert each["srcsize"][0] == pytest.approx(each["width"] / 72 * 300, rel=0.01, abs=1)
                assert "DCT" not in str(each["stream"].get_filters())
            ours, theirs = (
                np.asarray(each.to_image(resolution=300, antialias=True).original.convert("L").resize((70, 99)), float)
                for each in (sent, page)
            )
            assert np.abs(ours - theirs).max() < 20


def test_a_job_that_is_cancelled_never_begins_and_a_label_printer_is_refused(tmp_path):
    def cancel(share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        printing.draw_pages_ahead(template_pages(TemplateOptions(kind="half-wheel")), cancel)
    with pytest.raises(InputError, match="too small"):
        printing.paper_of(printer_with(tmp_path / "job.pdf", "A7", "Portrait", (3, 3, 3, 3)))
