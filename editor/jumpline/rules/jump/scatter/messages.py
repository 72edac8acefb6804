"""A drop method in plain words, made from the method itself."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.measures import percent
from jumpline.model.rules import FORCES
from jumpline.model.strength import men_or_stands
from jumpline.model.wording import joined, say
from jumpline.rules.jump.scatter.method import Scatter


def on_target_text(chance: Fraction) -> str:
    """How to roll for a landing on target, with the first common die that gives this chance."""
    for die in (6, 10, 8, 12, 20):
        if (faces := chance * die).denominator == 1:
            phrase = "drop.on_target_or_hit" if chance == Fraction(1, 3) else "drop.on_target"
            return say(phrase, die=die, faces="1" if faces == 1 else f"1–{faces}")
    return say("drop.on_target_chance", chance=percent(float(chance)))


def _direction_text(directions: int) -> str:
    if directions > 1:
        return say("drop.direction_die", die=directions)
    if directions:
        return say("drop.direction_north")
    return say("drop.direction_arrow")


def procedure_steps(method: Scatter, squads: Sequence[Unit] = ()) -> Iterator[str]:
    """What to do at the table, step by step, in words that suit the squads that land by it."""
    data = method.data
    yield say("drop.aim_at_cell") if method.aims_at_cells else say("drop.aim")
    if data.spacing:
        phrase = men_or_stands(squads, "drop.heading_men", "drop.heading_stands")
        yield say(phrase, distance=method.length_text(data.spacing))
    yield say("drop.roll_once" if method.one_roll else men_or_stands(squads, "drop.roll_men", "drop.roll_stands"))
    if data.on_target:
        yield on_target_text(data.on_target)
    if data.on_target < 1 and method.dice.farthest:
        phrase = "drop.distance_if_missed" if data.on_target else "drop.distance"
        distance = say(phrase, dice=data.distance.text, length=method.length_text(1))
        yield joined(distance, _direction_text(len(method.dice.headings)))
    if any(data.downwind):
        winds = zip(FORCES, data.downwind, strict=True)
        drifts = (say("drop.drift", distance=method.length_text(far), force=force) for force, far in winds if far)
        yield say("drop.wind", drifts=joined(*drifts, by=", "))
    if data.radius:
        yield say("drop.disc", radius=method.length_text(data.radius))
    within = method.length_text((method.reach - method.radius) / method.dice.unit)
    yield joined(say("drop.first_line", distance=within), say("drop.rough_ground"))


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
