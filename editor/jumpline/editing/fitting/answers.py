"""What fitting a map to a collection finds: the pieces that stand for each shape, and what is short."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from jumpline.model.entities import Shape
from jumpline.model.geometry import Point
from jumpline.model.scenario import Scenario

# built: pieces stand for all of it. part: for some of it. missing: for none, and the copy leaves it out.
# marked: no piece stands for it, but the copy keeps it as drawn, to be marked out with cloth or tape.
# needless: it takes no piece, as open ground does, or a shape that is off the table.
Outcome: TypeAlias = Literal["built", "part", "missing", "marked", "needless"]


@dataclass(frozen=True, kw_only=True)
class Match:
    """What stands for one shape of the original."""

    shape: Shape
    outcome: Outcome
    laid: tuple[Shape, ...] = ()  # what the copy has in its place
    used: tuple[tuple[str, float], ...] = ()  # each piece's id, with how many or what length
    text: str = ""  # for the reader, such as "2 × Large wood, 1 × Orchard (standing in)"


@dataclass(frozen=True, kw_only=True)
class Shortage:
    """Pieces that the map wants and the collection lacks: a `count` of a `size`, or a `length` of a `width`.

    Sizes are on the table, in the collection's measure.
    """

    type: str
    piece: str | None = None  # its id, if the shapes name it
    count: int | None = None
    size: Point | None = None
    length: float | None = None
    width: float | None = None
    uids: tuple[int, ...] = ()  # of the original's shapes that go short
    text: str = ""  # for the reader, such as "Woods: 2 of 30 × 20 cm"


@dataclass(frozen=True, kw_only=True)
class Matching:
    """How a collection builds a map."""

    matches: tuple[Match, ...]  # one for each shape, in the map's order
    missing: tuple[Shortage, ...]
    used: dict[str, float]
    terrain: tuple[Shape, ...]  # of the copy, from bottom to top
    notes: tuple[str, ...] = ()  # sentences on what was decided

    @property
    def can_build(self) -> bool:
        return not self.missing


class Fitted(NamedTuple):
    """A copy of a scenario, redrawn with a collection's pieces."""

    scenario: Scenario
    matching: Matching
    used: dict[str, float]
    missing: tuple[Shortage, ...]
