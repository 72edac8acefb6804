"""The keys of the things in a scenario file, in the order in which a new file has them."""

from dataclasses import replace

from jumpline.formats.records import Record, TextByHeading
from jumpline.formats.values import (
    POINT,
    TEXT,
    YES_NO,
    Colour,
    Figures,
    Heading,
    Kind,
    ListOf,
    Number,
    Numbers,
    Points,
    TypeName,
    Value,
    Word,
)
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.entities import (
    Arrow,
    Division,
    Entity,
    Entry,
    JumpLine,
    Label,
    Objective,
    Picture,
    Shape,
    Side,
    Symbol,
    Unit,
    Zone,
)
from jumpline.model.entities.forces import ECHELONS, too_many_men
from jumpline.model.entities.signs import ARROW_KINDS, SYMBOL_KINDS
from jumpline.model.grids import GRIDS
from jumpline.model.map_options import STYLES
from jumpline.model.pack_options import RATINGS, SECTIONS, PackOptions
from jumpline.model.rules import Rules, Wind
from jumpline.model.terrain_types import BUILT_IN, TerrainType

SIZE = Number(least=0.001)
AMOUNT = Number(least=0)
RATING = Number(least=0, most=1000)
COUNT = Number(least=1, most=1_000_000, whole=True)
TURN = Number(least=1, most=10_000, whole=True)
SEED = Number(least=0, most=999_999_999, whole=True)
FORCE = Word({"0": 0, "1": 1, "2": 2, "3": 3, "i": 1, "ii": 2, "iii": 3})

_NAMED: dict[str, Value] = {"id": TEXT, "name": TEXT}
_LETTERED: dict[str, Value] = {"name_at": POINT, "show_name": YES_NO, "group": TEXT}
_AREA: dict[str, Value] = {"outline": Points(ring=True), "holes": ListOf(Points(ring=True)), "smooth": YES_NO}


def _shape_fault(shape: Shape) -> str | None:
    if bool(shape.outline) == bool(shape.path):
        return _("A piece of terrain needs either an “outline” or a “path”.")
    if shape.path and shape.width is None:
        return _("A path needs a “width”.")
    if shape.path and shape.holes:
        return _("A path cannot have “holes”.")
    return None


def _zone_fault(zone: Zone) -> str | None:
    return None if zone.outline else _("“{key}” is missing.").format(key="outline")


def unit_fault(unit: Unit) -> str | None:
    if not unit.men:
        return _("“{unit}” has no position, so it needs a “size”.").format(unit=unit.title)
    if unit.jumps and unit.places > limits.JUMPING_MEN:
        return too_many_men()
    return None


BOARD = Record(
    Board,
    {
        "width": replace(SIZE, odd_below=10),
        "height": replace(SIZE, odd_below=10),
        "scale": Number(least=1, odd_below=10),
        "cell": SIZE,
        "grid": Word.of(*GRIDS),
        "ground": TypeName(),
        "table_unit": Word({"cm": "cm", "in": "in", "inches": "in"}),
        "north": Heading(),
    },
    newer=("grid", "north"),
    stated=("scale", "cell", "ground"),
    fault=Board.fault,
)
WIND = Record(Wind, {"towards": Heading(or_word="random"), "force": FORCE}, stated=("towards", "force"))
_RULES: dict[str, Value] = {
    "capture_radius": Number(least=0, most=1000),
    "wounds_to_kill": Number(least=1, most=1000, whole=True),
    "wind_3": Numbers(2, Number(least=0, most=20)),
    "fire_on_descent": YES_NO,
    "free_radius": Number(least=0, whole=True),
    "penalties": Numbers(5, RATING),
    "diagonal_cost": Number(least=0.01, most=1000),
    "bearing": Word.of("start", "each_step"),
}
RULES = Record(Rules, _RULES, pinned=tuple(_RULES))
TERRAIN_TYPE = Record(
    TerrainType,
    {
        "name": TEXT,
        "difficulty": RATING,
        "water": Word({"fordable": "fordable", "deep": "deep", "none": None}),
        "cover": Number(),
        "visibility": Number(),
        "resistance": Number(),
        "relief": YES_NO,
        "look": Word.of(*BUILT_IN),
        "colour": Colour(),
    },
    stated=("difficulty",),
)
SHAPE = Record(
    Shape,
    {
        "type": TypeName(),
        "name": TEXT,
        **_AREA,
        "path": Points(),
        "width": SIZE,
        "difficulty": RATING,
        "level": Number(least=1, most=99, whole=True),
        "side": TEXT,
        "secret": YES_NO,
        **_LETTERED,
    },
    newer=("smooth", "level", *_LETTERED),
    fault=_shape_fault,
)
SIDE = Record(
    Side,
    {**_NAMED, "colour": Colour(), "deployment": Word.of("hidden", "open"), "briefing": TEXT, "blocks": YES_NO},
    newer=("blocks",),
)
ZONE = Record(
    Zone,
    {**_NAMED, "side": TEXT, **_AREA, "secret": YES_NO, **_LETTERED},
    newer=("smooth", *_LETTERED),
    fault=_zone_fault,
)
OBJECTIVE = Record(
    Objective,
    {**_NAMED, "at": POINT, "radius": AMOUNT, "points": Number(), "side": TEXT, "secret": YES_NO, **_LETTERED},
    newer=tuple(_LETTERED),
)
_FORMATION = {"parent": TEXT, "level": TEXT, "commander": TEXT}
DIVISION = Record(
    Division, {**_NAMED, "side": TEXT, **_FORMATION, "objective": TEXT, "secret": YES_NO}, newer=tuple(_FORMATION)
)
PACK = Record(
    PackOptions,
    {
        "sections": ListOf(Word.of(*SECTIONS)),
        "style": Word.of(*STYLES),
        "hide_ratings": ListOf(Word.of(*RATINGS)),
        "name_reader": YES_NO,
    },
)
LABEL = Record(
    Label,
    {
        "text": TEXT,
        "at": POINT,
        "size": Word.of("small", "medium", "large"),
        "angle": Heading(),
        "style": Word.of("italic", "plain", "bold", "title"),
        "colour": Colour(),
        "side": TEXT,
        "secret": YES_NO,
        "group": TEXT,
    },
    newer=("style", "colour", "group"),
)
_SIGN: dict[str, Value] = {"side": TEXT, "secret": YES_NO, **_LETTERED}
ARROW = Record(
    Arrow, {"kind": Word.of(*ARROW_KINDS), "name": TEXT, "path": Points(), "smooth": YES_NO, **_SIGN}, stated=("kind",)
)
ENTRY = Record(Entry, {**_NAMED, "at": POINT, "to": POINT, "turn": TURN, **_SIGN})
SYMBOL = Record(
    Symbol,
    {"kind": Word.of(*SYMBOL_KINDS), "name": TEXT, "at": POINT, "angle": Heading(), "size": Number(0.2, 10), **_SIGN},
)
PICTURE = Record(
    Picture,
    {
        "file": TEXT,
        "name": TEXT,
        "at": POINT,
        "size": Numbers(2, SIZE),
        "angle": Heading(),
        "opacity": Number(0, 1),
        "locked": YES_NO,
        "printed": YES_NO,
        "mirrored": YES_NO,
    },
    newer=("mirrored",),
)
JUMP_LINE = Record(JumpLine, {"start": POINT, "heading": Heading(), "turn": TURN})
UNIT = Record(
    Unit,
    {
        **_NAMED,
        "side": TEXT,
        "kind": Kind(),
        "size": COUNT,
        "echelon": Word.of(*ECHELONS),
        "zone": TEXT,
        "entry": TEXT,
        "at": POINT,
        "figures": Figures(),
        "facing": Heading(),
        "footprint": Numbers(2, SIZE),
        "mp": Number(least=0, most=10_000),
        "division": TEXT,
        "objective": TEXT,
        "arrives": TURN,
        "jump": JUMP_LINE,
        "drop": TypeName(),
        "cargo": YES_NO,
        "containers": Number(least=0, most=limits.JUMPING_MEN, whole=True),
        "starts": Word.of("air", "ground"),
        "secret": YES_NO,
        "name_offset": POINT,
        "show_name": YES_NO,
        "group": TEXT,
        "roster": ListOf(TEXT),
        "details": TextByHeading(),
    },
    stated=("kind",),
    newer=(
        "drop",
        "cargo",
        "containers",
        "starts",
        "echelon",
        "entry",
        "name_offset",
        "show_name",
        "group",
        "roster",
        "details",
    ),
    fault=unit_fault,
)
# How each kind of thing is written, in the order of their lists in a new file.
RECORDS: dict[type[Entity], Record] = {
    each.model: each for each in (SHAPE, SIDE, ZONE, OBJECTIVE, DIVISION, UNIT, ENTRY, ARROW, SYMBOL, LABEL, PICTURE)
}
