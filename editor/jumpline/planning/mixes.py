"""A mix is how a side plays when it must not be guessed: several choices, each with its chance."""

import random
from collections.abc import Sequence
from typing import TypeAlias, TypeVar

import numpy as np

from jumpline.model.geometry import Floats, Ints

C = TypeVar("C")
Mix: TypeAlias = Sequence[tuple[float, C]]


def mix_of(weights: Floats, choices: Sequence[C]) -> Mix[C]:
    """The choices that have any weight, the likeliest first."""
    return [(float(weights[n]), choices[n]) for n in np.argsort(-weights, kind="stable") if weights[n]]


def weights_of(mix: Mix[C]) -> Floats:
    return np.array([weight for weight, _choice in mix])


def choices_of(mix: Mix[C]) -> list[C]:
    return [choice for _weight, choice in mix]


def weights_among(mix: Mix[C], choices: Sequence[C]) -> Floats:
    """The weight that the mix gives to each of those choices, or 0."""
    weights = {choice: weight for weight, choice in mix}
    return np.array([weights.get(choice, 0) for choice in choices])


def draw_evenly(weights: Floats, count: int) -> Ints:
    """`count` indices, in order, as nearly in the proportions of the weights as can be."""
    return np.searchsorted(np.cumsum(weights) / np.sum(weights), (np.arange(count) + 0.5) / count)


def drawn_from(mix: Mix[C], luck: random.Random) -> C:
    """One of the choices, each as often as its weight says."""
    return luck.choices(choices_of(mix), weights_of(mix).tolist())[0]
