"""The keys of a game in progress, and of the file as a whole."""

from collections.abc import Iterable

from jumpline.formats.drop_values import DROP_METHOD, DiceRolls
from jumpline.formats.records import ById, Record
from jumpline.formats.schema import (
    BOARD,
    COUNT,
    JUMP_LINE,
    OBJECTIVE,
    PACK,
    RECORDS,
    RULES,
    SEED,
    TERRAIN_TYPE,
    TURN,
    WIND,
)
from jumpline.formats.values import POINT, TEXT, YES_NO, Figures, Heading, ListOf, Number, Numbers, Word
from jumpline.model.game import DivisionInPlay, Fate, Game, Held, Landing, Logged, PastTurn, UnitInPlay
from jumpline.model.scenario import Scenario
from jumpline.model.terrain_types import FIRST_TYPES

LANDING = Record(
    Landing,
    {
        "man": COUNT,
        "ground": Word.of("clear", "rough", "deep_water"),
        "terrain": TEXT,
        "captured": YES_NO,
        "captor": TEXT,
        "figure": COUNT,
        "post": POINT,
    },
)
UNIT_IN_PLAY = Record(
    UnitInPlay,
    {
        "id": TEXT,
        "at": POINT,
        "figures": Figures(),
        "facing": Heading(),
        "moved": TURN,
        "objective": TEXT,
        "jump": JUMP_LINE,
        "dice": DiceRolls(),
        "captured": ListOf(COUNT),
        "free": ListOf(COUNT),
        "landings": ListOf(LANDING),
        "men": ListOf(COUNT),
        "fates": ListOf(Record(Fate, {"man": COUNT, "at": POINT, "removed": YES_NO})),
    },
    newer=("landings", "men", "fates"),
)
_HAPPENING = Word.of("take_back", "correction", "seed", "shot")
LOGGED = Record(Logged, {"turn": TURN, "what": _HAPPENING, "squad": TEXT, "man": COUNT, "dice": DiceRolls()})
DIVISION_IN_PLAY = Record(DivisionInPlay, {"id": TEXT, "objective": TEXT})
GAME = Record(
    Game,
    {
        "turn": TURN,
        "stage": Word.of("wind", "lines", "deploy", "jump"),
        "side": TEXT,
        "wind": Heading(),
        "seed": SEED,
        "enemy_on_table": YES_NO,
        "units": ListOf(UNIT_IN_PLAY),
        "divisions": ListOf(DIVISION_IN_PLAY),
        "objectives": ListOf(OBJECTIVE),
        "id": TEXT,
        "phase": Word.of("setup", "orders", "moves", "over"),
        "to_act": TEXT,
        "activated": ListOf(TEXT),
        "held": ListOf(Record(Held, {"objective": TEXT, "side": TEXT})),
        "log": ListOf(LOGGED),
        "past": ListOf(Record(PastTurn, {"turn": TURN, "revealed": YES_NO, "units": ListOf(UNIT_IN_PLAY)})),
    },
    newer=("objectives", "id", "phase", "to_act", "activated", "held", "log", "past"),
    stated=("turn",),
)
SCENARIO = Record(
    Scenario,
    {
        "format": COUNT,
        "view_of": TEXT,
        "name": TEXT,
        "author": TEXT,
        "date": TEXT,
        "place": TEXT,
        "credit": TEXT,
        "origin": Numbers(3, Number(-360, 360)),
        "background": TEXT,
        "turns": TURN,
        "special_rules": TEXT,
        "victory": TEXT,
        "notes": TEXT,
        "public_details": ListOf(TEXT),
        "pack": PACK,
        "board": BOARD,
        "wind": WIND,
        "rules": RULES,
        "terrain_types": ById(TERRAIN_TYPE),
        "drop_methods": ById(DROP_METHOD),
        **{kind.list_name: ListOf(record) for kind, record in RECORDS.items()},
        "game": GAME,
    },
    stated=("format", "wind"),
    pinned=("rules",),
    newer=("drop_methods", "entries", "arrows", "symbols", "public_details", "pack"),
)


def lowest_format(scenario: Scenario) -> int:
    """The oldest format that holds the scenario, so that older releases open all the files that they can."""
    game = scenario.game or Game()
    things = ((record, scenario.all_of(kind)) for kind, record in RECORDS.items())
    parts: tuple[tuple[Record, Iterable[object]], ...] = (
        (SCENARIO, [scenario]),
        (BOARD, [scenario.board]),
        *things,
        (GAME, [game]),
        (UNIT_IN_PLAY, game.units),
    )
    new_look = any(kind.look and kind.look not in FIRST_TYPES for kind in scenario.terrain_types)
    return 1 + (new_look or any(record.uses_newer(values) for record, values in parts))
