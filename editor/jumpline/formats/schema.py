"""The keys of the things in a scenario file, in the order in which a new file has them.

A key that came after format 1 says `Since` which, and so does a later word for an old key. From those alone a save
works out the lowest format that holds a scenario.
"""

from dataclasses import replace

from jumpline.formats.jump_turns import LineRecord, UnitRecord, WrittenLine
from jumpline.formats.key_entry_name import KeyEntryName
from jumpline.formats.records import Record, Since, TextByHeading
from jumpline.formats.section_values import SectionName, SectionTitles
from jumpline.formats.unit_values import CountedIn, DropName, Strength, TurnOrDice
from jumpline.formats.values import (
    POINT,
    TEXT,
    YES_NO,
    Colour,
    Figures,
    Heading,
    Kind,
    LanguageCode,
    ListOf,
    Number,
    Numbers,
    Points,
    Selection,
    TypeName,
    Value,
    Word,
)
from jumpline.formats.viewpoint_value import VIEWPOINT
from jumpline.formats.wording_value import TextByPhrase
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.entities import (
    Arrow,
    Division,
    Entity,
    Entry,
    Label,
    Objective,
    Picture,
    Section,
    Shape,
    Side,
    Symbol,
    Unit,
    Zone,
)
from jumpline.model.entities.forces import INTELLIGENCE, too_many_men
from jumpline.model.entities.signs import ARROW_KINDS, SYMBOL_KINDS
from jumpline.model.grids import GRIDS
from jumpline.model.map_options import STYLES
from jumpline.model.pack_options import MAP_PLACES, MAP_SIZES, RATINGS, THEMES, PackOptions
from jumpline.model.rules import Rules, Wind
from jumpline.model.terrain_types import BUILT_IN, FIRST_TYPES, TerrainType
from jumpline.model.unit_kinds import ECHELONS, NO_SYMBOL, UNIT_KINDS

SIZE = Number(least=0.001)
AMOUNT = Number(least=0)
RATING = Number(least=0, most=1000)
COUNT = Number(least=1, most=1_000_000, whole=True)
STRENGTH = Strength(COUNT)
STANDS = Number(least=1, most=limits.STANDS, whole=True)
TURN = Number(least=1, most=10_000, whole=True)
ARRIVES = TurnOrDice(TURN)
SEED = Number(least=0, most=999_999_999, whole=True)
FORCE = Word({"0": 0, "1": 1, "2": 2, "3": 3, "i": 1, "ii": 2, "iii": 3})

_NAMED: dict[str, Value | Since] = {"id": TEXT, "name": TEXT}
_LETTERED: dict[str, Value | Since] = {
    "name_at": Since(2, POINT),
    "show_name": Since(2, YES_NO),
    "group": Since(2, TEXT),
}
_AREA: dict[str, Value | Since] = {
    "outline": Points(ring=True),
    "holes": ListOf(Points(ring=True)),
    "smooth": Since(2, YES_NO),
}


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
    """What is wrong with a unit's keys taken together, if anything."""
    if not unit.strength:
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
        "grid": Since(2, Word.of(*GRIDS)),
        "ground": TypeName(),
        "table_unit": Word({"cm": "cm", "in": "in", "inches": "in"}),
        "north": Since(2, Heading()),
    },
    stated=("scale", "cell", "ground"),
    fault=Board.fault,
)
WIND = Record(Wind, {"towards": Heading(or_word="random"), "force": FORCE}, stated=("towards", "force"))
_RULES: dict[str, Value | Since] = {
    "capture_radius": Number(least=0, most=1000),
    "wounds_to_kill": Number(least=1, most=1000, whole=True),
    "wind_3": Numbers(2, Number(least=0, most=20)),
    "fire_on_descent": YES_NO,
    "water_goes_on": Since(3, YES_NO),
    "free_radius": Number(least=0, whole=True),
    "penalties": Numbers(5, RATING),
    "diagonal_cost": Number(least=0.01, most=1000),
    "bearing": Word.of("start", "each_step"),
    "order_delay": Since(3, Number(least=0, most=100, whole=True)),
    "eye_height": Since(3, Number(least=0, most=1000)),
    "lookout": Since(3, Number(least=0)),
    "sight_range": Since(3, Number(least=0)),
}
# A later rule is not pinned, or every file would need its format.
RULES = Record(Rules, _RULES, pinned=tuple(key for key, value in _RULES.items() if not isinstance(value, Since)))
TERRAIN_TYPE = Record(
    TerrainType,
    {
        "name": TEXT,
        "difficulty": RATING,
        "water": Word({"fordable": "fordable", "deep": "deep", "none": None}),
        "cover": Number(),
        "visibility": Number(),
        "height": Since(3, Number(0, 1000)),
        "resistance": Number(),
        "relief": YES_NO,
        "look": Word.of(*BUILT_IN, since=dict.fromkeys(BUILT_IN.keys() - FIRST_TYPES, 2)),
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
        "level": Since(2, Number(least=1, most=99, whole=True)),
        "piece": Since(3, TEXT),
        "piece_name": Since(3, TEXT),
        "by_length": Since(3, YES_NO),
        "side": TEXT,
        "secret": YES_NO,
        **_LETTERED,
    },
    fault=_shape_fault,
)
SIDE = Record(
    Side,
    {
        **_NAMED,
        "colour": Colour(),
        "deployment": Word.of("hidden", "open"),
        "enemy_knows": Since(3, Selection(Word.of(*INTELLIGENCE))),
        "briefing": TEXT,
        "blocks": Since(2, YES_NO),
    },
)
ZONE = Record(
    Zone,
    {**_NAMED, "side": TEXT, **_AREA, "secret": YES_NO, **_LETTERED},
    fault=_zone_fault,
)
OBJECTIVE = Record(
    Objective,
    {**_NAMED, "at": POINT, "radius": AMOUNT, "points": Number(), "side": TEXT, "secret": YES_NO, **_LETTERED},
)
_FORMATION = {
    "parent": Since(2, TEXT),
    "level": Since(2, TEXT),
    "commander": Since(2, TEXT),
    "colour": Since(3, Colour()),
}
DIVISION = Record(Division, {**_NAMED, "side": TEXT, **_FORMATION, "objective": TEXT, "secret": YES_NO})
PACK = Record(
    PackOptions,
    {
        "sections": ListOf(SectionName()),
        "left_out": Since(3, ListOf(SectionName())),
        "titles": Since(3, SectionTitles()),
        "style": Word.of(*STYLES),
        "hide_ratings": ListOf(Word.of(*RATINGS)),
        "in_key": Since(3, ListOf(KeyEntryName())),
        "not_in_key": Since(3, ListOf(KeyEntryName())),
        "name_reader": YES_NO,
        "language": Since(3, LanguageCode()),
        "wording": Since(3, TextByPhrase()),
        "theme": Since(3, Word.of(*THEMES)),
        "accent": Since(3, Colour()),
        "font": Since(3, TEXT),
        "cover": Since(3, YES_NO),
        "cover_picture": Since(3, TEXT),
        "map_size": Since(3, Word.of(*MAP_SIZES)),
        "map_place": Since(3, Word.of(*MAP_PLACES)),
        "new_page_before": Since(3, ListOf(SectionName())),
        "dead_ground": Since(3, ListOf(VIEWPOINT)),
    },
)
SECTION = Record(Section, {"title": TEXT, "side": TEXT, "text": TEXT})
LABEL = Record(
    Label,
    {
        "text": TEXT,
        "at": POINT,
        "size": Word.of("small", "medium", "large"),
        "angle": Heading(),
        "style": Since(2, Word.of("italic", "plain", "bold", "title")),
        "colour": Since(2, Colour()),
        "side": TEXT,
        "secret": YES_NO,
        "group": Since(2, TEXT),
    },
)
_SIGN: dict[str, Value | Since] = {"side": TEXT, "secret": YES_NO, **_LETTERED}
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
        "mirrored": Since(2, YES_NO),
    },
)
JUMP_LINE = LineRecord(WrittenLine, {"start": POINT, "heading": Heading(), "turn": TURN})
UNIT = UnitRecord(
    Unit,
    {
        **_NAMED,
        "side": TEXT,
        "kind": Kind(),
        "symbol": Since(3, Word.of(*UNIT_KINDS, NO_SYMBOL)),
        "size": COUNT,
        "counted_in": Since(3, CountedIn()),
        "stands": Since(3, STANDS),
        "shown_as": Since(3, Word.of("symbol", "figures")),
        "echelon": Since(2, Word.of(*ECHELONS)),
        "zone": TEXT,
        "entry": Since(2, TEXT),
        "at": POINT,
        "figures": Figures(),
        "facing": Heading(),
        "footprint": Numbers(2, SIZE),
        "frontage_each": Since(3, Number(least=0.00001, most=10_000)),
        "mp": Number(least=0, most=10_000),
        "division": TEXT,
        "objective": TEXT,
        "arrives": ARRIVES,
        "jump": JUMP_LINE,
        "drop": Since(2, DropName()),
        "cargo": Since(2, YES_NO),
        "containers": Since(2, Number(least=0, most=limits.JUMPING_MEN, whole=True)),
        "starts": Since(2, Word.of("air", "ground")),
        "secret": YES_NO,
        "name_offset": Since(2, POINT),
        "show_name": Since(2, YES_NO),
        "group": Since(2, TEXT),
        "roster": Since(2, ListOf(TEXT)),
        "details": Since(2, TextByHeading()),
    },
    stated=("kind",),
    fault=unit_fault,
)
# How each kind of thing is written, in the order of their lists in a new file.
RECORDS: dict[type[Entity], Record] = {
    each.model: each
    for each in (SECTION, SHAPE, SIDE, ZONE, OBJECTIVE, DIVISION, UNIT, ENTRY, ARROW, SYMBOL, LABEL, PICTURE)
}
