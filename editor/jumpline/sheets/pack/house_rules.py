"""What a pack says of the rules: each that differs from the usual one, and how its drops are played."""

import math
from collections.abc import Iterator
from dataclasses import replace

from jumpline.drawing.ratings import types_on_board
from jumpline.model import measures
from jumpline.model.rules import JUMPS, MARCHES, Rules
from jumpline.model.terrain_types import has_own_visibility
from jumpline.model.view import View
from jumpline.model.wording import say
from jumpline.rules.jump.methods import method_of, methods_in_use
from jumpline.rules.sight.landscape import lookout_of
from jumpline.sheets.blocks import Block
from jumpline.sheets.drop_aids import pack_rules
from jumpline.sheets.worded_blocks import paragraphs


def house_rules(view: View) -> Iterator[Block]:
    yield from paragraphs(*_of_sight(view))
    if not view.leaves_out(MARCHES):
        yield from paragraphs(*_of_a_march(view.rules))
    if view.leaves_out(JUMPS):
        return
    yield from paragraphs(*_of_a_jump(view))
    if view.has_jump:
        for method in methods_in_use(view):
            squads = [unit for unit in view.units if unit.jumps and method_of(view, unit).title == method.title]
            yield from pack_rules(method, squads)


def limit_of_sight(view: View) -> str:
    """The sentence on how far one sees at night or in fog, or nothing if there is no limit."""
    limit = view.rules.sight_range
    return "" if limit is None else say("seeing.range", distance=measures.length(view.board, limit, exact=True))


def _of_sight(view: View) -> Iterator[str]:
    rules, usual = view.rules, replace(view, rules=Rules())
    yield limit_of_sight(view)
    if rules.eye_height != usual.rules.eye_height:
        yield say("seeing.eyes", levels=rules.eye_height)
    if not math.isclose(lookout := lookout_of(view), lookout_of(usual)):
        distance = measures.length(view.board, lookout, exact=True)
        yield say("seeing.lookout", distance=distance) if lookout else say("seeing.no_lookout")
    for kind in types_on_board(view):
        if kind.visibility and kind.stands > rules.eye_height and has_own_visibility(kind):
            depth = measures.length(view.board, kind.visibility + lookout, exact=True)
            yield say("seeing.depth", terrain=kind.title, distance=depth)
        if kind.stands != replace(kind, height=None).stands:
            yield say("seeing.height", terrain=kind.title, levels=kind.stands)


def _of_a_jump(view: View) -> Iterator[str]:
    rules, usual = view.rules, Rules()
    if rules.capture_radius != usual.capture_radius:
        yield say("jump.capture", distance=measures.length(view.board, rules.capture_radius, exact=True))
    if rules.fire_on_descent != usual.fire_on_descent:
        yield say("jump.no_fire")
    if rules.water_goes_on and any(unit.jumps for unit in view.units):
        yield say("jump.water")


def _of_a_march(rules: Rules) -> Iterator[str]:
    usual = Rules()
    if rules.free_radius != usual.free_radius:
        yield say("march.free_radius", count=rules.free_radius)
    if rules.penalties != usual.penalties:
        yield say("march.penalties", penalties=measures.in_a_row(measures.number(each, 2) for each in rules.penalties))
    if rules.diagonal_cost != usual.diagonal_cost:
        yield say("march.diagonal", times=rules.diagonal_cost)
    if rules.bearing != usual.bearing:
        yield say("march.bearing")
    if rules.order_delay:
        yield say("march.order_delay", count=rules.order_delay)
