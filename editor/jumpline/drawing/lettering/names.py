"""What each name reads, and how it is drawn once it has a place."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple, Self

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, Colour
from jumpline.drawing.fonts import LEADING, Face, elide_text, text_width
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.drawing.style import style_of
from jumpline.drawing.symbols import SideColours, side_colours, unit_symbol
from jumpline.model.arrival import ArrivalTurn, arrival_text, latest_turn
from jumpline.model.entities import Arrow, Entry, Lettered, Objective, Shape, Symbol, Unit, Zone
from jumpline.model.geometry import Bounds, Point, shifted
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.model.wording import say

SYMBOL_INSET = 1.08  # from the end of a name to its symbol's middle, in heights of the type
_NAME_DOTS, _PLACE_DOTS, _LONGEST_DOTS = 13.5, 14.5, 260
_SYMBOL = 1.95  # the room for a symbol before a name, in heights of its type


class Wording(NamedTuple):
    """What a name reads, and its type."""

    text: str
    size: float
    face: Face
    colour: Colour
    symbol: tuple[str, SideColours] | None = None  # a squad's figures do not show its kind, so its name does
    cleared: bool = False

    @property
    def lead(self) -> float:
        """The room before the text, for its symbol."""
        return _SYMBOL * self.size if self.symbol else 0

    def width(self, text: str) -> float:
        return text_width(text, self.size, self.face)


class Line(NamedTuple):
    text: str
    at: Point
    angle: float = 0.0


class Block(NamedTuple):
    """One way of breaking a name into level lines."""

    wording: Wording
    texts: tuple[str, ...]
    half: Point  # of its width and height, with the clearance round it

    def lines_at(self, at: Point, *, symbol_last: bool = False) -> tuple[Line, ...]:
        """Its lines, with the block centred on a point."""
        step = LEADING * self.wording.size
        x = at[0] + self.wording.lead / (-2 if symbol_last else 2)
        return tuple(
            Line(text, (x, at[1] + (n - (len(self.texts) - 1) / 2) * step)) for n, text in enumerate(self.texts)
        )


def _block(wording: Wording, *texts: str) -> Block:
    half_width = (max(map(wording.width, texts)) + wording.lead) / 2 + 0.35 * wording.size
    half_height = (len(texts) * LEADING + 0.1) * wording.size / 2
    return Block(wording, texts, (half_width, half_height))


@lru_cache(2048)
def blocks_of(wording: Wording) -> tuple[Block, ...]:
    """The ways to set a name: on one line, and on two if that is much narrower."""
    words = wording.text.split(" ")
    whole = _block(wording, wording.text)
    two_lines = (_block(wording, " ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words)))
    narrowest = min(two_lines, key=lambda block: block.half, default=whole)
    return (whole, narrowest) if narrowest.half[0] < 0.75 * whole.half[0] else (whole,)


@dataclass(frozen=True)
class Name:
    """A name, or the number that stands for it, in its place."""

    wording: Wording
    lines: tuple[Line, ...]
    at: Point  # its middle
    boxes: tuple[Bounds, ...] = field(compare=False)
    leader: tuple[Point, Point] | None = None
    symbol_last: bool = False

    @property
    def symbol_at(self) -> Point:
        west, _north, east, _south = self.boxes[0]
        inset = SYMBOL_INSET * self.wording.size
        return east - inset if self.symbol_last else west + inset, self.at[1]

    def moved(self, by: Point) -> Self:
        return replace(
            self,
            lines=tuple(line._replace(at=shifted(line.at, by)) for line in self.lines),
            at=shifted(self.at, by),
            boxes=tuple((*shifted(box[:2], by), *shifted(box[2:], by)) for box in self.boxes),
            leader=self.leader and (shifted(self.leader[0], by), shifted(self.leader[1], by)),
        )

    def marks(self) -> list[Mark]:
        _text, size, face, colour, symbol, cleared = self.wording
        marks: list[Mark] = []
        if self.leader:
            leader = paths.line(*self.leader)
            marks += [Ink(leader, line=WHITE, width=size / 4.5), Ink(leader, line=colour, width=size / 11)]
        marks += [
            Text(line.text, line.at, size, face, colour, halo=True, angle=line.angle, cleared=cleared)
            for line in self.lines
        ]
        if symbol:
            marks.append(Group(unit_symbol(*symbol, 1.68 * size, 1.12 * size), self.symbol_at))
        return marks


def _wording(
    view: View, thing: Lettered, text: str, size: float, face: Face, colour: Colour, turn: ArrivalTurn = 1
) -> Wording:
    """A name cut to a readable length, saying whether the thing is secret or arrives on a later `turn`."""
    text = elide_text(" ".join(text.split()), _LONGEST_DOTS * size / _NAME_DOTS, size, face)
    if latest_turn(turn) > (view.game.turn if view.game else 1):
        text = say("map.arrives", name=text, turn=arrival_text(turn)) or text
    if thing.secret:
        text = say("map.secret", name=text) or text
    return Wording(text, size, face, colour, cleared=style_of(view).two_tone)


def unit_wording(view: View, unit: Unit, sizes: Sizes) -> Wording:
    colours = side_colours(view, unit.side)
    wording = _wording(view, unit, unit.title, _NAME_DOTS * sizes.dot, "bold", colours.text, view.arrival_of(unit))
    has_its_symbol = unit.symbol_at or (unit.figures and unit.shown_as == "symbol")
    return wording if has_its_symbol else wording._replace(symbol=(unit.symbol_name, colours))


def objective_wording(view: View, objective: Objective, sizes: Sizes) -> Wording:
    return _wording(view, objective, objective.title, _NAME_DOTS * sizes.dot, "bold", style_of(view)["ink"])


def sign_wording(view: View, thing: Zone | Arrow, sizes: Sizes) -> Wording:
    """The name of a zone or an arrow, in its side's colour."""
    return _wording(
        view, thing, view.title_of(thing), _NAME_DOTS * sizes.dot, "bold", side_colours(view, thing.side).text
    )


def entry_wording(view: View, entry: Entry, sizes: Sizes) -> Wording:
    text = (say("map.entry_turn", name=entry.title, turn=str(entry.turn)) if entry.turn else "") or entry.title
    return _wording(view, entry, text, _NAME_DOTS * sizes.dot, "bold", side_colours(view, entry.side).text)


def symbol_wording(view: View, symbol: Symbol, sizes: Sizes) -> Wording:
    return _wording(view, symbol, symbol.name, _PLACE_DOTS * sizes.dot, "italic", style_of(view)["land_name"])


def terrain_wording(view: View, shape: Shape, sizes: Sizes) -> Wording:
    colour = style_of(view)["water_name" if view.types[shape.type].water else "land_name"]
    return _wording(view, shape, shape.title_among(view.types), _PLACE_DOTS * sizes.dot, "italic", colour)
