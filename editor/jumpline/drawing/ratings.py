"""Which of the terrain's ratings are told, and their words."""

from collections.abc import Collection

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.hills import is_hill
from jumpline.model.key_choices import is_chosen
from jumpline.model.pack_options import RATINGS
from jumpline.model.rules import JUMPS, MARCHES
from jumpline.model.terrain_types import TerrainType
from jumpline.model.view import View
from jumpline.model.wording import say


def rules_in_use(view: View) -> tuple[str, ...]:
    """The rule sets that the scenario says that it uses, or else those that its units do."""
    if view.uses is not None:
        return view.uses
    return tuple(name for name, used in ((JUMPS, view.uses_jumps), (MARCHES, view.uses_marches)) if used and view.units)


def is_used_by_rules(view: View, rating: str) -> bool:
    return rating == "difficulty" and bool(rules_in_use(view))


def ratings_in_key(view: View) -> list[str]:
    """Those that the scenario's rules use, and those that the author asks for."""
    return [name for name in RATINGS if is_chosen(view.pack, name, usually=is_used_by_rules(view, name))]


def types_on_board(view: View) -> list[TerrainType]:
    """The ground, and each type that reaches onto the board."""
    board = view.board
    shown = {board.ground}
    for shape in view.terrain:
        if shape.type not in shown:
            west, north, east, south = shape.bounds
            if east > 0 and south > 0 and west < board.width and north < board.height:
                shown.add(shape.type)
    return [kind for kind in view.types.values() if kind.id in shown]


def rating_figure(board: Board, rating: str, value: float) -> str:
    """A rating as it is read. Visibility is a length on the table, and the others are bare numbers."""
    if rating != "visibility":
        return measures.number(value, 2)
    return measures.length(board, value, exact=True)


def ratings_text(board: Board, kind: TerrainType) -> str:
    """All of a terrain type's ratings on one line."""
    if kind.relief:
        return _("numbered by level") if is_hill(kind) else _("relief only")
    going = going_words(kind, measures.difficulty_text(kind.difficulty))
    return " · ".join([*going, *_other_words(board, kind, RATINGS)])


def short_ratings(board: Board, kind: TerrainType, ratings: Collection[str]) -> str:
    """Those of these ratings in which a type differs from plain ground. A difficulty of 2 is "×2"."""
    if kind.relief:
        return ""
    going = []
    if "difficulty" in ratings:
        factor = f"×{measures.number(kind.difficulty, 2)}" if kind.difficulty else say("ratings.impassable")
        going = going_words(kind, "" if kind.difficulty == 1 else factor)
    return " · ".join([*going, *_other_words(board, kind, ratings)])


def going_words(kind: TerrainType, difficulty: str) -> list[str]:
    """What a type is like to cross, given the words for its difficulty."""
    if kind.water == "deep":
        return list(filter(None, [say("ratings.deep_water")]))
    return list(filter(None, (difficulty, kind.water and say("ratings.fordable"))))


def _other_words(board: Board, kind: TerrainType, ratings: Collection[str]) -> list[str]:
    values = {name: getattr(kind, name) for name in ("cover", "visibility", "resistance") if name in ratings}
    figures = {name: rating_figure(board, name, value) for name, value in values.items() if value is not None}
    return list(filter(None, (say(f"key.{name}", value=figure) for name, figure in figures.items())))
