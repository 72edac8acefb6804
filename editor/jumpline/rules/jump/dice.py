"""The three dice of a jump, and what each roll means. Resolution, odds, simulation and search all read this."""

from __future__ import annotations

import hashlib
import itertools
import random
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from jumpline.model import limits
from jumpline.model.entities import Unit
from jumpline.model.entities.forces import too_many_men
from jumpline.model.game import ThreeDice
from jumpline.model.geometry import Floats, Ints
from jumpline.model.ground import Ground
from jumpline.model.rules import Rules, clock_heading
from jumpline.problems import InputError

FACES = 10
AWAY_TURNS = 2  # until a stray or a captor comes back
ALL_DICE: list[ThreeDice] = list(itertools.product(range(1, FACES + 1), repeat=3))  # type: ignore[arg-type]


class Outcome(IntEnum):
    UNHURT = 0
    WOUNDED = 1
    KILLED = 2
    DROWNED = 3
    CAPTURED = 4
    RETURNING = 5
    LOST = 6

    @property
    def key(self) -> str:
        return self.name.lower()


FIT = slice(Outcome.UNHURT, Outcome.WOUNDED + 1)


class _Effect(NamedTuple):
    wounds: int
    drift_multiplier: int


_EFFECTS = {"critical": _Effect(0, 0), "success": _Effect(0, 1), "failure": _Effect(1, 2), "fumble": _Effect(2, 3)}


def roll_kind(dice: ThreeDice) -> Literal["critical", "success", "failure", "fumble"]:
    alike = dice[0] == dice[1] == dice[2]
    if sum(dice) <= 18:
        return "critical" if alike else "success"
    return "fumble" if alike else "failure"


def drift_of(dice: ThreeDice, force: int, rules: Rules) -> float:
    """The metres that a roll carries a man down the wind."""
    factors_by_force = ((0, 1), (1, 0), (1, 1), rules.wind_3)
    of_higher, of_lower = factors_by_force[force]
    return _EFFECTS[roll_kind(dice)].drift_multiplier * (of_higher * max(dice[1:]) + of_lower * min(dice[1:]))


def wounds_of(dice: ThreeDice, ground: Ground) -> int:
    """The wounds of the roll itself, and the lower damage die more on rough ground."""
    return _EFFECTS[roll_kind(dice)].wounds + (min(dice[1:]) if ground == Ground.ROUGH else 0)


def outcome_of(wounds: int, ground: Ground, rules: Rules) -> Outcome:
    """What becomes of a man before any capture, which can befall only one who would otherwise be fit."""
    if ground == Ground.DEEP_WATER:
        return Outcome.DROWNED
    if wounds >= rules.wounds_to_kill:
        return Outcome.KILLED
    if ground == Ground.OFF_BOARD:
        return Outcome.LOST if wounds else Outcome.RETURNING
    return Outcome.WOUNDED if wounds else Outcome.UNHURT


def cargo_outcome(outcome: Outcome) -> Outcome:
    """What becomes of a load: it is recovered, which is reckoned as unhurt, wherever a man would be fit."""
    return Outcome.UNHURT if outcome <= Outcome.WOUNDED else Outcome.LOST


@dataclass(frozen=True, eq=False)
class RollTable:
    """The 1,000 rolls under one wind force and one set of house rules."""

    drifts: Floats  # the different distances that a man can drift
    step: Ints  # by roll: metres along the line
    drift: Ints  # by roll: an index into `drifts`
    outcome: Ints  # by roll and ground
    chances: Floats  # by step, drift, ground and outcome


@lru_cache(16)
def roll_table(force: int, rules: Rules, cargo: bool = False) -> RollTable:
    drifts, drift = np.unique([drift_of(dice, force, rules) for dice in ALL_DICE], return_inverse=True)
    step = np.array([dice[0] for dice in ALL_DICE])
    outcome = np.array([[outcome_of(wounds_of(dice, each), each, rules) for each in Ground] for dice in ALL_DICE])
    if cargo:
        outcome[:] = [cargo_outcome(outcome_of(0, each, rules)) for each in Ground]
    counts = np.zeros((FACES, len(drifts), len(Ground), len(Outcome)))
    np.add.at(counts, (step[:, None] - 1, drift[:, None], np.arange(len(Ground)), outcome), 1)
    return RollTable(drifts.astype(float), step, drift, outcome, counts / len(ALL_DICE))


def number_from_seed(*words: object) -> int:
    """A large number that depends only on those words.

    It is a hash, not a library's generator, so that a seed gives the same dice in every release.
    """
    return int.from_bytes(hashlib.sha256(":".join(map(str, words)).encode()).digest())


def new_seed() -> int:
    return random.randrange(2, 1_000_000_000)


def seeded_dice(seed: int, squad: str, man: int) -> ThreeDice:
    """The dice that a seed gives to one man of a squad, counted from 0."""
    return ALL_DICE[number_from_seed(seed, squad, man) % len(ALL_DICE)]


def jumping_men(squad: Unit) -> int:
    """The squad's men. Raises InputError if they and its containers are too many to jump."""
    if squad.places > limits.JUMPING_MEN:
        raise InputError(f"{squad.title}: {too_many_men()}")
    return squad.figure_count


def seeded_wind(seed: int) -> float:
    """The heading of the wind that a seed gives: one of the 12 hours of the clock."""
    return clock_heading(number_from_seed(seed, "wind") % 12)
