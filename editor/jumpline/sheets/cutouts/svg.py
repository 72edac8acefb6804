"""A sheet of pieces as an SVG with two layers: what is printed, and what is cut."""

import re
from collections.abc import Sequence

import shapely

from jumpline.model.geometry import Geometry
from jumpline.model.measures import plain_number
from jumpline.sheets.pages import Page
from jumpline.sheets.pictures import INKSCAPE, marks_as_svg

# Cutters take pure red for a cut, and some only if it is no wider than a thousandth of an inch.
_HAIRLINE = 'fill="none" stroke="#ff0000" stroke-width="0.02"'


def cutting_svg(page: Page, title: str) -> bytes:
    """Return the page as an SVG whose unit is the millimetre. Each of its `cuts` is one closed path."""
    width, height = (plain_number(side, 1) for side in page.size)
    # Qt writes whole dots, so it draws in tenths of a millimetre, and its layer is scaled down.
    drawing = marks_as_svg(page.draw(), page.rect, round(page.size[0] * 10), title, dpi=254, ground=None).decode()
    head, end, body = drawing[: drawing.rindex("</svg>")].partition("</desc>")
    head = re.sub(r'viewBox="[^"]*"', f'viewBox="0 0 {width} {height}" xmlns:inkscape="{INKSCAPE}"', head, count=1)
    printed = _layer("print", [f'<g transform="scale(0.1)">{body}</g>'])
    cut = _layer("cut", [f'<path {_HAIRLINE} d="{_path_data(piece)}"/>' for piece in page.cuts])
    return f"{head}{end}\n{printed}{cut}</svg>\n".encode()


def _layer(name: str, elements: Sequence[str]) -> str:
    return "\n".join([f'<g id="{name}" inkscape:groupmode="layer" inkscape:label="{name}">', *elements, "</g>\n"])


def _path_data(piece: Geometry) -> str:
    corners = shapely.get_coordinates(piece.simplify(0.002))[:-1].tolist()
    return "M " + " L ".join(f"{plain_number(x, 3)},{plain_number(y, 3)}" for x, y in corners) + " Z"
