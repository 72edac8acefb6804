"""Links and pictures whose address is given on a line of its own."""

import re

from jumpline.formats.markdown.syntax import is_address

_DEFINITION = re.compile(r'(?m)^ {0,3}\[([^][\n]+)\]: +<?([^\s<>]{1,2000})>?( +"[^"\n]{0,200}")? *$\n?')
_USE = re.compile(r"(?<!\\)\[([^][\n]*)\](?:\[([^][\n]*)\]|(?![(:]))")


def with_references_resolved(text: str) -> str:
    """Write `[words][name]` as a plain link. A line `[name]: address` that nothing uses stays as text."""
    targets = {name.casefold(): at + title for name, at, title in _DEFINITION.findall(text) if is_address(at)}
    used = set()
    room = len(text) + 100_000  # a long address that is used over and over must not swell the text without end

    def resolve(found: re.Match[str]) -> str:
        nonlocal room
        name = (found[2] or found[1]).casefold()
        if name not in targets or room < 0:
            return found[0]
        used.add(name)
        room -= len(targets[name])
        return f"[{found[1]}]({targets[name]})"

    text = _USE.sub(resolve, text)
    return _DEFINITION.sub(lambda found: "" if found[1].casefold() in used else found[0], text)
