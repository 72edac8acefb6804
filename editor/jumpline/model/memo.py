"""Caching by identity. Hashing a scenario would cost as much as most of what is worked out from it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

A = TypeVar("A")
R = TypeVar("R")

_KEPT = 3


def by_identity(parts: Callable[[Any], tuple[object, ...]]) -> Callable[[Callable[[A], R]], Callable[[A], R]]:
    """Reuse a recent result while the `parts` of the argument are the very same objects."""

    def decorate(function: Callable[[A], R]) -> Callable[[A], R]:
        recent: tuple[tuple[tuple[object, ...], R], ...] = ()  # replaced whole, so threads need no lock

        @wraps(function)
        def cached(argument: A) -> R:
            nonlocal recent
            key = parts(argument)
            for known, result in recent:
                if all(a is b for a, b in zip(known, key, strict=True)):
                    return result
            result = function(argument)
            recent = ((key, result), *recent[: _KEPT - 1])
            return result

        return cached

    return decorate
