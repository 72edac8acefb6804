"""The pack's maps of dead ground."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from jumpline.model.map_options import MapOptions
from jumpline.model.quotes import curled
from jumpline.model.view import View
from jumpline.model.viewpoint import Viewpoint
from jumpline.model.viewpoints import map_title
from jumpline.model.wording import joined, say
from jumpline.rules.sight.viewpoints import can_look
from jumpline.sheets.blocks import Block, Drawing
from jumpline.sheets.map_pictures import map_within
from jumpline.sheets.pack.drawn_parts import drawn_from
from jumpline.sheets.pack.house_rules import limit_of_sight
from jumpline.sheets.worded_blocks import paragraphs


def printed_viewpoints(view: View) -> list[Viewpoint]:
    """Those that the author chose, and whose place this reader knows."""
    return [each for each in dict.fromkeys(view.pack.dead_ground) if can_look(view, each)]


def sight_map_options(view: View, viewpoint: Viewpoint, title: str) -> MapOptions:
    without = {"arrows"} if title else {"arrows", "title"}
    return MapOptions(style=view.style, without=frozenset(without), dead_ground=viewpoint)


def dead_ground_maps(view: View) -> Iterator[Block]:
    """A line on how to read them, and then each map, with its title lettered on it."""
    viewpoints = printed_viewpoints(view)
    if viewpoints:
        yield from paragraphs(joined(say("sight.how_to_read"), limit_of_sight(view)))
    for viewpoint in viewpoints:
        title = curled(map_title(view, viewpoint))
        titled, options = replace(view, name=title), sight_map_options(view, viewpoint, title)
        draw = partial(map_within, titled, options)
        yield Drawing(draw, title, "half", "bottom", made_from=drawn_from(titled, options), is_introduced=True)
