"""Supposing which way a random wind will blow."""

from dataclasses import replace
from typing import Any, cast

from jumpline.model.content import C
from jumpline.model.memo import by_identity
from jumpline.model.rules import SupposedWind


def in_supposed_wind(content: C, towards: float | None) -> C:
    """The content with its wind blowing that way, if that is still to be rolled and a way is given."""
    if towards is None or content.wind.heading is not None:
        return content
    return cast(C, _with_wind((content, towards)))


@by_identity(lambda asked: asked)  # what is worked out from a view is kept by its identity
def _with_wind(asked: tuple[Any, float]) -> Any:
    content, towards = asked
    return replace(content, wind=SupposedWind(towards=towards, force=content.wind.force))
