"""The table that says which terrain a feature's tags stand for."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jumpline.assets import shipped
from jumpline.formats.decoding import Decoded, read_text
from jumpline.formats.maps.map_data import OSM_KEYS
from jumpline.formats.nodes import Fault, Node, parse, tidy_yaml
from jumpline.formats.values import Number
from jumpline.i18n import _
from jumpline.model.terrain_types import BUILT_IN, type_id
from jumpline.problems import InputError, Problem, with_suggestion

SKIP = "skip"
WIDTH = Number(0.1, 2000)
UNTAGGED = "*=*"  # matches anything, so that bare geometry can be given a terrain too
_NOT_A_KIND = re.compile(r"@.*|.*(\b|_)(id|name|ref)(\b|_).*|fid|source|note|width|area|layer")


class Rule(NamedTuple):
    tag: str  # key=value, or key=*
    terrain: str
    width: float | None = None  # in metres, for what is mapped as a line


class TagTable:
    """Rows that give a terrain for a tag. The first that matches a feature decides."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = tuple(rules)
        self._rows = {rule.tag: row for row, rule in reversed(list(enumerate(self.rules)))}

    def match(self, tags: dict[str, str]) -> tuple[str, Rule | None]:
        """The tag that says what the feature is, and its row if it has one."""
        pairs = {key: f"{key}={value.lower()}" for key, value in tags.items() if value.lower() not in ("no", "false")}
        found = [(self._rows[row], tag) for key, tag in pairs.items() for row in (tag, f"{key}=*") if row in self._rows]
        if found:
            row, tag = min(found)
            return tag, self.rules[row]
        keys = (*OSM_KEYS, "amenity", "type", "kind", "class", *pairs)
        tag = next((pairs[key] for key in keys if key in pairs and not _NOT_A_KIND.fullmatch(key)), UNTAGGED)
        return tag, self.rules[self._rows[UNTAGGED]] if UNTAGGED in self._rows else None

    def has_row_for(self, tag: str) -> bool:
        """Whether a row names the tag or its key, and not merely anything at all."""
        return tag in self._rows or tag.partition("=")[0] + "=*" in self._rows

    def changed(self, changes: Iterable[Rule]) -> "TagTable":
        """The table with more rows, each before those of its own key, so a school's building is still a building."""
        rules = list(self.rules)
        for change in changes:
            key = change.tag.partition("=")[0] + "="
            rules.insert(next((n for n, each in enumerate(rules) if each.tag.startswith(key)), len(rules)), change)
        return TagTable(rules)


@cache
def shipped_table() -> TagTable:
    return TagTable(read_rules(shipped("resources", "osm-tags.yaml")))


def read_rules(path: Path, decoded: Decoded | None = None) -> Sequence[Rule]:
    """Read a tag table's rows, from its text if that is already `decoded`. Raises InputError."""
    try:
        root = parse(tidy_yaml((decoded or read_text(path)).text))
        if root.kind != "map":
            raise Fault(_("A tag table has one row on each line, such as “highway=primary: road 8”."), root.line)
        return [_rule(key, value) for key, value in root.pairs]
    except Fault as fault:
        raise InputError(Problem(fault.message, file=str(path), line=fault.line)) from fault


def _rule(key: Node, value: Node) -> Rule:
    name, _equals, wanted = (part.strip() for part in key.text.lower().partition("="))
    found = re.fullmatch(r"([^\s,]+)(?:[\s,]+(\S+?) ?m?)?", value.text.strip())
    if not (name and found):
        raise Fault(_("A tag table has one row on each line, such as “highway=primary: road 8”."), key.line)
    terrain = type_id(found[1])
    if terrain not in (SKIP, *BUILT_IN):
        message = _("“{type}” is not a built-in terrain type, or “skip”.").format(type=terrain[:40])
        raise Fault(with_suggestion(message, terrain, (SKIP, *BUILT_IN)), key.line)
    try:
        return Rule(f"{name}={wanted or '*'}", terrain, WIDTH.parse(found[2]) if found[2] else None)
    except ValueError as error:
        raise Fault(str(error), key.line) from error
