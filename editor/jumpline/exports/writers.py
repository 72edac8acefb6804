"""What makes each format's bytes. Each imports only what it needs, so that the table of formats is quick to load."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from jumpline.model.geometry import Bounds
from jumpline.model.map_options import MapOptions, for_universal_vtt
from jumpline.model.view import View
from jumpline.progress import Progress

if TYPE_CHECKING:
    from PySide6.QtGui import QImage

    from jumpline.sheets.pages import Page


@dataclass(frozen=True)
class Export:
    """A view to be written, and the choices for it. A pack's sections and style are the view's own."""

    view: View
    options: MapOptions = MapOptions()  # its paper is that of any pages
    folder: Path | None = None  # the scenario's, which pictures in its text come from
    part: Bounds | None = None  # of the map at table scale


@dataclass(frozen=True)
class Sheets:
    """Pages that are already laid out, such as a template's."""

    pages: Sequence[Page]
    title: str


def write_geojson(export: Export, _progress: Progress) -> bytes:
    from jumpline.formats.own_geojson.exporting import geojson_bytes

    return geojson_bytes(export.view)


def write_workbook(export: Export, _progress: Progress) -> bytes:
    from jumpline.formats.forces.writing import forces_as_workbook

    return forces_as_workbook(export.view)


def write_csv(export: Export, _progress: Progress) -> bytes:
    from jumpline.formats.forces.writing import forces_as_csv

    return forces_as_csv(export.view)


def write_png(export: Export, _progress: Progress) -> bytes:
    from jumpline.sheets.map_pictures import encode_map

    return encode_map(export.view, export.options, "PNG")


def write_jpeg(export: Export, _progress: Progress) -> bytes:
    from jumpline.sheets.map_pictures import encode_map

    return encode_map(export.view, export.options, "JPEG")


def write_svg(export: Export, _progress: Progress) -> bytes:
    from jumpline.sheets.map_pictures import map_as_svg

    return map_as_svg(export.view, export.options)


def write_universal_vtt(export: Export, _progress: Progress) -> bytes:
    from jumpline.drawing.whole_map import without_layers
    from jumpline.formats.universal_vtt import universal_vtt
    from jumpline.sheets.map_pictures import encode_map

    options = for_universal_vtt(export.options)
    assert options.px_per_inch
    png = encode_map(export.view, options, "PNG")
    return universal_vtt(without_layers(export.view, options.without), png, round(options.px_per_inch))


def write_map_page(export: Export, progress: Progress) -> bytes:
    from jumpline.sheets.map_pictures import map_page

    return write_sheets_pdf(Sheets([map_page(export.view, export.options)], export.view.title), progress)


def write_table_map(export: Export, progress: Progress) -> bytes:
    from jumpline.sheets.table_map import table_map_pages

    view = replace(export.view, style=export.options.style)
    return write_sheets_pdf(Sheets(table_map_pages(view, export.options.paper, export.part), view.title), progress)


def write_pack(export: Export, progress: Progress, *, handout: bool = False) -> bytes:
    from jumpline.sheets.pack.contents import Edition
    from jumpline.sheets.pack.paper import pack_pages

    pages = pack_pages(Edition(export.view, export.options.paper, export.folder, handout), progress)
    return write_sheets_pdf(Sheets(pages, export.view.title), progress)


def write_word(export: Export, progress: Progress) -> bytes:
    from jumpline.sheets.pack.contents import Edition
    from jumpline.sheets.pack.word import word_file

    return word_file(Edition(export.view, export.options.paper, export.folder), progress)


def write_html(export: Export, progress: Progress) -> bytes:
    from jumpline.model.pack_sections import sections_of
    from jumpline.sheets.pack.contents import Edition, pack_blocks
    from jumpline.sheets.spoken import words_of
    from jumpline.sheets.web.page import web_page

    edition = Edition(export.view, folder=export.folder)
    blocks = pack_blocks(edition, sections_of(edition.view), progress)
    with words_of(edition.view.pack):
        return web_page(blocks, edition.theme, edition.running_title, edition.language)


def write_report(export: Export, progress: Progress) -> bytes:
    from jumpline.sheets.report.contents import report_pages

    pages = report_pages(export.view, export.options.paper, progress, folder=export.folder)
    return write_sheets_pdf(Sheets(pages, export.view.title), progress)


def write_sheets_pdf(sheets: Sheets, progress: Progress) -> bytes:
    from jumpline.sheets.output import pages_as_pdf

    return pages_as_pdf(sheets.pages, sheets.title, progress)


def write_sheets_svg(sheets: Sheets, _progress: Progress) -> bytes:
    from jumpline.sheets.output import pages_as_svg

    return pages_as_svg(sheets.pages, sheets.title)


def preview_pixels(export: Export, width: int, *, is_vector: bool = False) -> tuple[QImage, str]:
    from jumpline.sheets.map_pictures import preview_map_picture

    return preview_map_picture(export.view, export.options, width, is_vector=is_vector)


def preview_page(export: Export, width: int) -> tuple[QImage, str]:
    from jumpline.sheets.map_pictures import preview_map_page

    return preview_map_page(export.view, export.options, width)
