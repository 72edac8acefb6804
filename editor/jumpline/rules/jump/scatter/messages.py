"""A drop method in plain words, made from the method itself."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.measures import percent
from jumpline.model.rules import FORCES
from jumpline.model.strength import men_or_stands
from jumpline.rules.jump.scatter.method import Scatter


def on_target_text(chance: Fraction) -> str:
    """How to roll for a landing on target, with the first common die that gives this chance."""
    for die in (6, 10, 8, 12, 20):
        if (faces := chance * die).denominator == 1:
            text = (
                _("Roll a d{die}, or a scatter die: on {faces}, or a hit, it is on target.")
                if chance == Fraction(1, 3)
                else _("Roll a d{die}: on {faces} it is on target.")
            )
            return text.format(die=die, faces="1" if faces == 1 else f"1–{faces}")
    return _("It is on target {chance} of the time.").format(chance=percent(float(chance)))


def _direction_text(directions: int) -> str:
    if directions > 1:
        return _("Roll a d{die} for the direction, counting clockwise from the top.").format(die=directions)
    if directions:
        return _("It scatters to the north.")
    return _("An arrow gives the direction, or a d12 read on a clock.")


def procedure_steps(method: Scatter, squads: Sequence[Unit] = ()) -> Iterator[str]:
    """What to do at the table, step by step, in words that suit the squads that land by it."""
    data = method.data
    yield _("Choose the aim point, in the middle of a cell.") if method.aims_at_cells else _("Choose the aim point.")
    if data.spacing:
        yield men_or_stands(
            squads,
            _("Choose a heading. Each man is aimed {distance} farther along it than the one before."),
            _("Choose a heading. Each stand is aimed {distance} farther along it than the one before."),
        ).format(distance=method.length_text(data.spacing))
    each = men_or_stands(squads, _("Roll for each man in turn."), _("Roll for each stand in turn."))
    yield _("Roll once for the whole unit.") if method.one_roll else each
    if data.on_target:
        yield on_target_text(data.on_target)
    if data.on_target < 1 and method.dice.farthest:
        distance = _("Roll {dice} for the distance; each point is {length}.").format(
            dice=data.distance.text, length=method.length_text(1)
        )
        way = _direction_text(len(method.dice.headings))
        yield f"{_('If it is not:')} {distance} {way}" if data.on_target else f"{distance} {way}"
    if any(data.downwind):
        winds = zip(FORCES, data.downwind, strict=True)
        drifts = (
            _("{distance} at force {force}").format(distance=method.length_text(far), force=force)
            for force, far in winds
            if far
        )
        yield _("Move it down the wind: {drifts}.").format(drifts=", ".join(drifts))
    if data.radius:
        yield _(
            "It lands as a disc of radius {radius}. If any of it is over the edge, it is off the board. Otherwise it "
            "is in whatever it touches."
        ).format(radius=method.length_text(data.radius))
    within = method.length_text((method.reach - method.radius) / method.dice.unit)
    first_line = _("Take the first line that fits. Near the enemy means less than {distance} from a soldier.")
    rough = _("Rough ground has difficulty 2 or more, or is impassable.")
    yield f"{first_line.format(distance=within)} {rough}"


def chances_within(method: Scatter, most: int) -> list[tuple[float, float]]:
    """At most so many distances in the method's measure, each with the chance of scattering no farther."""
    dice = method.dice
    distances = [0.0, *(dice.radii / dice.unit).tolist()]
    chances = [dice.still, *(dice.still + dice.chances.cumsum()).tolist()]
    rows = [(distance, chance) for distance, chance in zip(distances, chances, strict=True) if chance]
    every = math.ceil(len(rows) / most)
    return rows[(len(rows) - 1) % every :: every]  # so that the farthest is among them


def spread_text(method: Scatter) -> str:
    """How far it scatters, in a sentence or two."""
    within = chances_within(method, 1000)
    half = next(distance for distance, chance in within if chance >= 0.5 - 1e-9)
    return _("No scatter: {still}. At least half land within {half}, and all within {all}, before any wind.").format(
        still=percent(method.dice.still), half=method.length_text(half), all=method.length_text(within[-1][0])
    )
