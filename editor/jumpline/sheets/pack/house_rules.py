"""What a pack says of the rules: each that differs from the usual one, and how its drops are played."""

from collections.abc import Iterator

from jumpline.model import measures
from jumpline.model.rules import JUMPS, MARCHES, Rules
from jumpline.model.view import View
from jumpline.model.wording import say
from jumpline.rules.jump.methods import method_of, methods_in_use
from jumpline.sheets.blocks import Block
from jumpline.sheets.drop_aids import pack_rules
from jumpline.sheets.worded_blocks import paragraphs


def house_rules(view: View) -> Iterator[Block]:
    if not view.leaves_out(MARCHES):
        yield from paragraphs(*_of_a_march(view.rules))
    if view.leaves_out(JUMPS):
        return
    yield from paragraphs(*_of_a_jump(view))
    if view.has_jump:
        for method in methods_in_use(view):
            squads = [unit for unit in view.units if unit.jumps and method_of(view, unit).title == method.title]
            yield from pack_rules(method, squads)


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
