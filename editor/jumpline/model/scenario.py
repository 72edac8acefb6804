"""A scenario as its file holds it."""

from dataclasses import dataclass

from jumpline.model.content import Content

FORMAT = 3  # the newest that can be read


@dataclass(frozen=True, kw_only=True)
class Scenario(Content):
    """Everything in the file, secrets included. It is read, saved and owned by a `Session`, but never shown."""
