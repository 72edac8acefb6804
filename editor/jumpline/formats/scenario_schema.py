"""The keys of a game in progress, and of the file as a whole."""

from collections.abc import Iterable
from typing import Any

from jumpline.formats.drop_values import DROP_METHOD, DiceRolls
from jumpline.formats.earlier_games import WrittenGame
from jumpline.formats.jump_turns import UnitInPlayRecord
from jumpline.formats.records import ById, Keys, Record, Since
from jumpline.formats.schema import (
    AMOUNT,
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
from jumpline.formats.values import (
    POINT,
    TEXT,
    YES_NO,
    Figures,
    Heading,
    ListOf,
    Number,
    Numbers,
    Selection,
    Value,
    Word,
)
from jumpline.model.entities import Arrow, Entity, Entry, Section, Symbol
from jumpline.model.game import (
    STEPS,
    DelayedOrder,
    DivisionInPlay,
    Fate,
    Found,
    Game,
    GameResult,
    Held,
    Landing,
    Logged,
    Loss,
    PastTurn,
    SecretPoints,
    Sighting,
    UnitInPlay,
)
from jumpline.model.rules import RULE_SETS
from jumpline.model.scenario import Scenario

LANDING = Record(
    Landing,
    {
        "man": COUNT,
        "ground": Word.of("clear", "rough", "deep_water", "off_board", since={"off_board": 3}),
        "terrain": TEXT,
        "captured": YES_NO,
        "captor": TEXT,
        "figure": COUNT,
        "post": POINT,
    },
)
TALLY = Number(least=0, most=1_000_000, whole=True)
FATE = Record(Fate, {"man": COUNT, "at": POINT, "wounds": Since(3, TALLY), "removed": YES_NO})
_PLACE: dict[str, Value | Since] = {"id": TEXT, "at": POINT, "figures": Figures(), "facing": Heading()}
UNIT_IN_PLAY = UnitInPlayRecord(
    UnitInPlay,
    {
        **_PLACE,
        "moved": TURN,
        "came_from": Since(3, POINT),
        "towards": Since(3, POINT),
        "objective": TEXT,
        "arrives": Since(3, TURN),
        "jump": JUMP_LINE,
        "dice": DiceRolls(),
        "captured": ListOf(COUNT),
        "free": ListOf(COUNT),
        "landings": Since(2, ListOf(LANDING)),
        "men": Since(2, ListOf(COUNT)),
        "fates": Since(2, ListOf(FATE)),
    },
)
LOSS = Record(Loss, {"unit": TEXT, "dead": TALLY, "wounded": TALLY, "prisoners": TALLY})
RESULT = Record(GameResult, {"winner": TEXT, "note": TEXT, "losses": ListOf(LOSS)})
_HAPPENING = Word.of(
    "take_back",
    "correction",
    "seed",
    "shot",
    "wind",
    "umpire",
    "men_here",
    "reveal",
    "shown",
    since={"wind": 3, "umpire": 3, "men_here": 3, "reveal": 3, "shown": 3},
)
LOGGED = Record(
    Logged,
    {
        "turn": TURN,
        "what": _HAPPENING,
        "squad": TEXT,
        "man": COUNT,
        "dice": DiceRolls(),
        "winds": Since(3, ListOf(Heading())),
        "side": Since(3, TEXT),
        "at": Since(3, POINT),
        "within": Since(3, AMOUNT),
        "only_for": Since(3, TEXT),
        "found": Since(3, ListOf(Record(Found, {"unit": TEXT, "man": COUNT, "at": POINT}))),
    },
)
DIVISION_IN_PLAY = Record(DivisionInPlay, {"id": TEXT, "objective": TEXT})
DELAYED_ORDER = Record(DelayedOrder, {"unit": TEXT, "division": TEXT, "objective": TEXT, "turn": TURN})


class _GameRecord(Record):
    """The keys of a game. Some are only ever read, so the model's `Game` lacks them."""

    def data(self, value: Game) -> Keys:
        return super().data(WrittenGame.of(value))

    def check(self, value: Game, old: Any = None) -> None:
        super().check(WrittenGame.of(value), old)

    def lowest_format(self, values: Iterable[Game]) -> int:
        return super().lowest_format(map(WrittenGame.of, values))


_EARLIER_KEYS: dict[str, Value | Since] = {
    "stage": Word.of("wind", "lines", "deploy", "jump"),
    "side": TEXT,
    "enemy_on_table": YES_NO,
    "phase": Since(2, Word.of("setup", "orders", "moves", "over")),
    "to_act": Since(2, TEXT),
}
GAME = _GameRecord(
    WrittenGame,
    {
        "turn": TURN,
        "step": Since(3, Word.of(*STEPS)),
        "waiting": Since(3, ListOf(TEXT)),
        "revealed": Since(3, YES_NO),
        "by_mail": Since(3, YES_NO),
        "counter_only": Since(3, YES_NO),
        "on_table": Since(3, ListOf(TEXT)),
        "jumpline_plays": Since(3, ListOf(TEXT)),
        "hiding": Since(3, ListOf(TEXT)),
        "seen": Since(3, ListOf(Record(Sighting, {"side": TEXT, "unit": TEXT, "men": ListOf(COUNT)}))),
        **_EARLIER_KEYS,
        "wind": Heading(),
        "seed": SEED,
        "units": ListOf(UNIT_IN_PLAY),
        "divisions": ListOf(DIVISION_IN_PLAY),
        "orders": Since(3, ListOf(DELAYED_ORDER)),
        "objectives": Since(2, ListOf(OBJECTIVE)),
        "id": Since(2, TEXT),
        "sent": Since(3, ListOf(TEXT)),
        "sent_from": Since(3, TEXT),
        "activated": Since(2, ListOf(TEXT)),
        "held": Since(2, ListOf(Record(Held, {"objective": TEXT, "side": TEXT}))),
        "secret_points": Since(3, ListOf(Record(SecretPoints, {"side": TEXT, "points": Number()}))),
        "result": Since(3, RESULT),
        "log": Since(2, ListOf(LOGGED)),
        "deployed": Since(3, ListOf(Record(UnitInPlay, _PLACE))),
        "past": Since(2, ListOf(Record(PastTurn, {"turn": TURN, "revealed": YES_NO, "units": ListOf(UNIT_IN_PLAY)}))),
    },
    stated=("turn",),
)
_LISTS_SINCE: dict[type[Entity], int] = {Entry: 2, Arrow: 2, Symbol: 2, Section: 3}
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
        "public_details": Since(2, ListOf(TEXT)),
        "pack": Since(2, PACK),
        "board": BOARD,
        "uses": Since(3, Selection(Word.of(*RULE_SETS))),
        "wind": WIND,
        "rules": RULES,
        "terrain_types": ById(TERRAIN_TYPE),
        "drop_methods": Since(2, ById(DROP_METHOD)),
        **{kind.list_name: Since(_LISTS_SINCE.get(kind, 1), ListOf(record)) for kind, record in RECORDS.items()},
        "game": GAME,
    },
    stated=("format", "wind"),
    pinned=("rules",),
)


def lowest_format(scenario: Scenario) -> int:
    """The oldest format that holds the scenario, so that older releases open all the files that they can."""
    return SCENARIO.lowest_format([scenario])
