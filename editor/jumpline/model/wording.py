"""Saying a pack's phrases, in our words or the author's.

`say("title.reader", side=side.title)` is the one call. It gives the author's words within `worded`, and ours anywhere
else, so the window and a pack can share a sentence.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model.measures import number
from jumpline.model.pack_options import Wording
from jumpline.model.phrases import PHRASES

MOST_LETTERS = 2000  # of one replacement
OWN_COLUMN = "forces.column.own."  # begins the name of a heading of the author's
_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")


class Placeholder(NamedTuple):
    name: str


class Said(NamedTuple):
    """One use of a phrase."""

    ours: str  # with its placeholders
    values: Mapping[str, str]


_wording: ContextVar[Mapping[str, str] | None] = ContextVar("wording", default=None)
_heard: ContextVar[dict[str, Said] | None] = ContextVar("heard", default=None)


def say(phrase: str, /, **values: str | float) -> str:
    """Return a phrase with its placeholders filled, or nothing if the author has removed it."""
    return say_instead(phrase, our_text(phrase, float(values.get("count", 1))), **values)


def say_instead(phrase: str, ours: str, /, **values: str | float) -> str:
    """Say a phrase whose usual words are `ours`, which come from the theme or the scenario."""
    texts = {name: value if isinstance(value, str) else number(value, 2) for name, value in values.items()}
    if (heard := _heard.get()) is not None:
        heard.setdefault(phrase, Said(ours, texts))
    own = (_wording.get() or {}).get(phrase)
    parts = split_text(ours, texts) if own is None else split_text(own, placeholders_of(phrase))
    return "".join(texts[part.name] if isinstance(part, Placeholder) else part for part in parts)


def own_column(heading: str) -> str:
    """Return the name of the phrase that heads one of the author's own columns."""
    return OWN_COLUMN + "_".join(heading.casefold().replace("-", " ").split())


def say_own_column(heading: str) -> str:
    """Return the heading of one of the author's own columns, or nothing if he leaves it out of the pack."""
    return say_instead(own_column(heading), join_text([heading]))


def unfilled(phrase: str, ours: str) -> str:
    """Return a phrase with its placeholders still in it, for what only the finished page can fill."""
    return (_wording.get() or {}).get(phrase, ours)


def joined(*texts: str, by: str = " ") -> str:
    """Join the texts that are left."""
    return by.join(filter(None, texts))


def has_words(name: str, words: str) -> bool:
    """Return whether a name already says something, as "River Orne" says "river"."""
    return bool(words and re.search(rf"(?<!\w){re.escape(words.casefold())}(?!\w)", name.casefold()))


@contextmanager
def worded(wording: Wording) -> Iterator[None]:
    """Say phrases in an author's words within a block, on this thread alone."""
    token = _wording.set(dict(wording))
    try:
        yield
    finally:
        _wording.reset(token)


@contextmanager
def listening() -> Iterator[dict[str, Said]]:
    """Collect the first use of each phrase that is said within a block, in order."""
    heard: dict[str, Said] = {}
    token = _heard.set(heard)
    try:
        yield heard
    finally:
        _heard.reset(token)


def our_text(phrase: str, count: float = 1) -> str:
    """Return our words for a phrase, in the current language, with their placeholders."""
    text = PHRASES[phrase]
    return _(text) if isinstance(text, str) else text(count)


def placeholders_in(text: str) -> list[str]:
    """Return whatever stands in single braces."""
    return [found[1] for found in _BRACES.finditer(text) if found[1] is not None]


def placeholders_of(phrase: str) -> list[str]:
    if phrase.startswith(OWN_COLUMN):
        return []
    return list(dict.fromkeys(name for count in (1, 2) for name in placeholders_in(our_text(phrase, count))))


def split_text(text: str, names: Iterable[str]) -> Iterator[str | Placeholder]:
    """Yield a text's plain parts and its placeholders with these names. A doubled brace stands for one."""
    known, start = set(names), 0
    for found in _BRACES.finditer(text):
        yield text[start : found.start()]
        if found[1] is None:
            yield found[0][0]
        else:
            yield Placeholder(found[1]) if found[1] in known else found[0]
        start = found.end()
    yield text[start:]


def join_text(parts: Iterable[str | Placeholder]) -> str:
    """Return the text that `split_text` would split into these parts."""
    return "".join(
        f"{{{part.name}}}" if isinstance(part, Placeholder) else part.replace("{", "{{").replace("}", "}}")
        for part in parts
    )


def reworded(wording: Wording, phrase: str, text: str | None) -> Wording:
    """Return a wording in which a phrase has this text. An empty one removes it, and None restores ours."""
    others = [(name, each) for name, each in wording if name != phrase]
    return tuple(sorted(others if text is None else [*others, (phrase, text)]))
