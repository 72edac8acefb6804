"""Marks as a small SVG that can stand in a page.

Qt's SVG is several times larger than it need be: it has a group for each change of pen, used or not, and six figures
for every coordinate. Here each outline is put in the picture's own whole units, as steps from point to point.
"""

import base64
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, fromstring

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage

from jumpline.drawing.marks import Mark
from jumpline.model.geometry import Floats, Point
from jumpline.sheets.pictures import marks_as_svg
from jumpline.sheets.web.pixels import data_address

_UNITS = 50  # to the millimetre, which is about a pixel at the greatest zoom
_MOST_PIXELS = 2000  # along a traced picture
_USUAL = {"fill-rule": "evenodd", "stroke-linecap": "round", "stroke-linejoin": "round"}  # said once, by the root
_UNSAID = {*_USUAL.items(), ("fill-opacity", "1"), ("stroke-opacity", "1"), ("stroke", "none")}
_UNSAID |= {("stroke-dashoffset", "0"), ("stroke-dasharray", "none"), ("vector-effect", "none"), ("opacity", "1")}
_LENGTHS = ("stroke-width", "stroke-dasharray", "stroke-dashoffset")
_SHAPES = ("path", "polyline", "rect", "circle", "ellipse", "image", "text")
_COMMAND = re.compile("[MLCZ]")
_AS_SPACES = str.maketrans("MLCZ,", "     ")
_POINTS = {"M": 1, "L": 1, "C": 3, "Z": 0}
_GOES_ON = re.compile("(?<=[ML])L+|(?<=C)C+")  # commands whose letter can be left out; they are put in lower case
_PATTERNS = str.maketrans(
    {"M": "m{} {}", "L": "l{} {}", "l": " {} {}", "C": "c{} {} {} {} {} {}", "c": " {} {} {} {} {} {}", "Z": "z"}
)


def inline_svg(marks: Sequence[Mark], size: Point, name: str) -> Element:
    """Return marks, in millimetres, as an element. Its ids begin with `name`, since a page has only one set."""
    width, height = (max(1, round(each * _UNITS)) for each in size)
    drawn = fromstring(marks_as_svg(marks, QRectF(0, 0, *size), width, "", ground=None))
    svg = Element("svg", {"viewBox": f"0 0 {width} {height}", **_USUAL})
    clips: dict[str, str] = {}  # each id, by its outline
    references: dict[str, str] = {}  # ours, by Qt's
    for clip in drawn.iterfind(".//{*}clipPath"):
        outline = _path_data(clip[0].get("d", ""), _matrix({}))
        if outline not in clips:
            clips[outline] = f"{name}-{len(clips)}"
            SubElement(SubElement(svg, "clipPath", id=clips[outline]), "path", d=outline)
        references[f"url(#{clip.get('id')})"] = f"url(#{clips[outline]})"
    for reference, shapes in groupby(_shapes(drawn, {}), lambda shape: references.get(shape.get("clip-path", ""))):
        group = SubElement(svg, "g", {"clip-path": reference}) if reference else svg
        group.extend(map(_compact, shapes))
    return svg


def _shapes(group: Element, inherited: dict[str, str]) -> Iterator[Element]:
    """Yield what is drawn, each with the attributes of its groups. Qt never puts one transform inside another."""
    for child in group:
        tag = _local_name(child.tag)
        stated = inherited | {_local_name(key): value for key, value in child.items()}
        if tag == "g":
            yield from _shapes(child, stated)
        elif tag in _SHAPES:
            shape = Element(tag, stated)
            shape.text = child.text
            yield shape


def _local_name(name: str) -> str:
    return name.rpartition("}")[2]


def _compact(shape: Element) -> Element:
    stated = {key: value for key, value in shape.items() if (key, value) not in _UNSAID and key != "clip-path"}
    if shape.tag == "text":  # it is clear, and lies over its letters' outlines so that it can be searched
        kept = ("x", "y", "transform", "font-size")
        shape.attrib = {key: stated[key] for key in kept if key in stated}
        shape.set("fill-opacity", "0")
        return shape
    unused = ("font-",) if "stroke" in stated else ("font-", "stroke-")
    shape.attrib = {key: value for key, value in stated.items() if not key.startswith(unused)}
    if shape.tag == "path":
        _apply_transform(shape.attrib)
    elif shape.tag == "image":
        shape.set("href", _smaller_picture(stated["href"]))
    return shape


def _smaller_picture(address: str) -> str:
    """Return a traced picture with no more pixels than are worth mailing. Qt gives them all, as a PNG."""
    image = QImage.fromData(base64.b64decode(address.partition(",")[2]))
    if max(image.width(), image.height()) > _MOST_PIXELS:
        fit, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        image = image.scaled(_MOST_PIXELS, _MOST_PIXELS, fit, smooth)
    return data_address(image)


def _matrix(attributes: dict[str, str]) -> Floats:
    """Return the transform as three rows of two: where x goes, where y goes, and the shift."""
    figures = attributes.get("transform", "matrix(1,0,0,1,0,0)").removeprefix("matrix(").removesuffix(")")
    return np.array(figures.split(","), float).reshape(3, 2)


def _apply_transform(path: dict[str, str]) -> None:
    matrix = _matrix(path)
    path.pop("transform", None)
    path["d"] = _path_data(path["d"], matrix)
    if "vector-effect" not in path:  # or its pen is in pixels
        scale = abs(np.linalg.det(matrix[:2])) ** 0.5
        for key in _LENGTHS:
            if key in path:
                path[key] = " ".join(f"{float(each) * scale:.4g}" for each in path[key].replace(",", " ").split())


def _path_data(data: str, matrix: Floats) -> str:
    """Return Qt's absolute path as a relative one in whole units. Points are rounded first, so errors do not add up."""
    given = np.array(data.translate(_AS_SPACES).split(), float).reshape(-1, 2)
    points = np.zeros((len(given) + 1, 2), int)  # the pen begins at the origin
    points[1:] = np.rint(given @ matrix[:2] + matrix[2])
    commands = "".join(_COMMAND.findall(data))
    counts = np.array([_POINTS[each] for each in commands], int)
    # A step is from where the last command ended. Z moves nothing, since Qt first draws back to the start.
    steps = points[1:] - points[np.repeat(counts.cumsum() - counts, counts)]
    pattern = _GOES_ON.sub(lambda run: run[0].lower(), commands).translate(_PATTERNS)
    return pattern.format(*steps.ravel().tolist()).replace(" -", "-")
