"""Where the defenders of a jump stand: each post as a point for a tape, and its number on the map."""

import math
from collections.abc import Iterator, Sequence

from jumpline.model import measures
from jumpline.model.entities import Label, Unit
from jumpline.model.geometry import Point, ahead
from jumpline.model.pack_sections import sections_of
from jumpline.model.sizes import Sizes
from jumpline.model.tape import short_point_text
from jumpline.model.view import View
from jumpline.model.wording import joined, say
from jumpline.rules.jump.capture import enemy_units
from jumpline.sheets.blocks import Block, heading, paragraph
from jumpline.sheets.pack.forces import title_with_secrecy
from jumpline.sheets.worded_blocks import note

_MOST_LISTED, _MOST_NUMBERED = 60, 20  # posts
_BESIDE_FIGURE, _BESIDE_STAND = 18, 32  # dots from a post to its number
_SIDES = (45, 315, 135, 225)  # the headings on which a number may stand


def post_list(view: View) -> Iterator[Block]:
    """The posts that the reader knows, unit by unit."""
    defenders = _defenders(view)
    listed = _few_enough(defenders)
    lines, first = [], 1
    for unit in listed:
        points = (
            say("posts.post", n=n, place=short_point_text(view.board, at)).replace(" ", "\N{NO-BREAK SPACE}")
            for n, at in enumerate(unit.positions, first)
        )
        if text := joined(*points, by=" · "):
            lines.append(paragraph(text, f"{title_with_secrecy(unit)}:"))
        first += len(unit.positions)
    if not lines:
        return
    if title := say("posts.title"):
        yield heading(title, 2)
    yield from lines
    left, _right, top, _bottom = measures.edge_names(view.board)
    key = say("posts.points", unit=view.board.table_unit, across=left, down=top)
    yield from note(key, say("posts.others") if len(listed) < len(defenders) else "")


def post_labels(view: View) -> list[Label]:
    """A number for the map beside each listed post, if they are few. One that has no clear place is left out."""
    listed = _few_enough(_defenders(view))
    posts = [(at, _BESIDE_STAND if unit.symbol_at else _BESIDE_FIGURE) for unit in listed for at in unit.positions]
    if not (
        1 < len(posts) <= _MOST_NUMBERED and "deployment" in sections_of(view) and say("posts.post", n=1, place="")
    ):
        return []
    dot = Sizes.of(view.board).dot
    taken = [*(at for unit in view.units for at in unit.positions), *(each.at for each in view.objectives)]
    labels = []
    for n, (post, gap) in enumerate(posts, 1):
        if at := _clear_place(post, gap * dot, taken):
            taken.append(at)
            labels.append(Label(text=str(n), at=at, size="small", style="bold"))
    return labels


def _clear_place(post: Point, gap: float, taken: Sequence[Point]) -> Point | None:
    """The place beside a post that is farthest from all else, unless even that is nearer to something else."""

    def room(at: Point) -> float:
        return min((math.dist(at, other) for other in taken if other != post), default=math.inf)

    best = max((ahead(post, side, gap) for side in _SIDES), key=lambda at: min(room(at), 2 * gap))
    return best if room(best) > gap else None


def _defenders(view: View) -> list[Unit]:
    """The placed units that a jump may meet. One that was posted in a zone counts even if no squad is known."""
    if not view.has_jump:
        return []
    jumps = {(squad.side, squad.due) for squad in view.units if squad.jumps}
    met = {unit.uid for side, turn in jumps for unit in enemy_units(view, side, turn)}
    return [unit for unit in view.units if unit.positions and (unit.uid in met or (unit.zone and not jumps))]


def _few_enough(units: Sequence[Unit]) -> list[Unit]:
    """As many whole units as make a short list. Those whose posts a player chose in a zone have first claim."""
    room, kept = _MOST_LISTED, set()
    for unit in sorted(units, key=lambda unit: not unit.zone):
        if len(unit.positions) <= room:
            room -= len(unit.positions)
            kept.add(unit.uid)
    return [unit for unit in units if unit.uid in kept]
