"""What a table of phrases holds."""

from collections.abc import Callable
from typing import TypeAlias

Phrase: TypeAlias = str | Callable[[float], str]  # a message; or what gives the form that suits a {count}
