"""Values as YAML text that a person can read and diff."""

import json
import re
from typing import Any

import numpy as np

from jumpline.formats.nodes import Node
from jumpline.formats.records import Keys
from jumpline.model.geometry import Polyline

WIDTH = 120
_PLAIN = re.compile(r"[^\W\d_][\w .'’()/-]*(?<! )")
_WORDS_THAT_YAML_GUESSES = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


def inline(data: Any) -> str:
    """A value on one line, and safe inside brackets."""
    if isinstance(data, Keys):
        return _braced(_wanted(data))
    if isinstance(data, list):
        return "[" + ", ".join(map(inline, data)) + "]"
    if isinstance(data, Polyline):
        return f'"{polyline_text(data)}"'
    if isinstance(data, bool):
        return "true" if data else "false"
    if isinstance(data, str):
        return data if _PLAIN.fullmatch(data) and data.lower() not in _WORDS_THAT_YAML_GUESSES else _quoted(data)
    return _number(data)


def _braced(pairs: list[tuple[str, Any]]) -> str:
    return "{" + ", ".join(f"{inline(key)}: {inline(value)}" for key, value in pairs) + "}"


def in_block(data: Any, indent: int, key: str = "") -> tuple[str, str]:
    """A value for a key that stands at `indent`: what follows the colon, and the lines under it."""
    pad = "\n" + " " * (indent + 2)
    if isinstance(data, Polyline):
        return polyline_text(data), ""
    if _is_block_of_text(data):
        return "|", "".join(pad + line if line else "\n" for line in data.split("\n"))
    if isinstance(data, list) and data and isinstance(data[0], Keys | Polyline):
        return "", "".join(pad + entry(each, indent + 2) for each in data)
    text = inline(data)
    if isinstance(data, Keys) and (indent + len(key) + 2 + len(text) > WIDTH or _holds_keys(data)):
        return "", "".join(pad + pair(name, value, indent + 2) for name, value in _wanted(data))
    return text, ""


def _is_block_of_text(data: Any) -> bool:
    return isinstance(data, str) and "\n" in data and data == data.strip() and not _UNPRINTABLE.search(data)


def pair(key: str, data: Any, indent: int) -> str:
    """A key that stands at `indent`, with its value."""
    head, body = in_block(data, indent, key)
    return f"{inline(key)}: {head}".rstrip() + body


def entry(data: Any, indent: int) -> str:
    """An entry of a list whose dashes stand at `indent`."""
    if isinstance(data, Polyline):
        return f"- {polyline_text(data)}"
    if not isinstance(data, Keys):
        return f"- {inline(data)}"
    pairs = _wanted(data)
    if not any(_is_long(value) for _key, value in pairs):
        text = f"- {_braced(pairs)}"
        if indent + len(text) <= WIDTH:
            return text
    return "- " + ("\n" + " " * (indent + 2)).join(pair(key, value, indent + 2) for key, value in pairs)


def document(data: Keys) -> str:
    """A whole file."""
    return "".join(pair(key, value, 0) + "\n" for key, value in _wanted(data))


def without_aliases(node: Node, indent: int = 0) -> str:
    """A tree as text again, with its aliases written out. Key order and unknown keys are kept; comments are not."""
    if node.kind == "scalar":
        return node.text if not node.style and re.fullmatch(r"[-+]?\w[\w.]*|", node.text) else _quoted(node.text)
    if node.kind == "list" and (not node.items or node.items[0].kind != "map"):
        return "[" + ", ".join(_expanded_inline(item) for item in node.items) + "]"
    if indent and node.kind == "map" and node.style:
        return _expanded_inline(node)
    pad = "\n" + " " * indent
    if node.kind == "list":
        return "".join(f"{pad}- {without_aliases(item, indent + 2).lstrip()}" for item in node.items)
    lines = (f"{pad}{_expanded_inline(key)}: {without_aliases(value, indent + 2)}" for key, value in node.pairs)
    return "".join(lines).replace(": \n", ":\n")


def _expanded_inline(node: Node) -> str:
    if node.kind == "map":
        return "{" + ", ".join(f"{_expanded_inline(k)}: {_expanded_inline(v)}" for k, v in node.pairs) + "}"
    if node.kind == "list":
        return "[" + ", ".join(map(_expanded_inline, node.items)) + "]"
    return without_aliases(node) or "null"


def polyline_text(polyline: Polyline) -> str:
    """Points as `x,y x,y`, with no exponents and no needless decimals."""
    text = " ".join([f"{x},{y}" for x, y in polyline.array.tolist()])
    if "e" in text:
        return " ".join(f"{_number(x)},{_number(y)}" for x, y in polyline)
    return (text + " ").replace(".0,", ",").replace(".0 ", " ")[:-1]


def _number(value: float) -> str:
    return np.format_float_positional(value + 0.0, trim="-")


def _quoted(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))


def _wanted(data: Keys) -> list[tuple[str, Any]]:
    return [(key, slot.data) for key, slot in data.slots().items() if slot.wanted]


def _holds_keys(data: Keys) -> bool:
    return any(isinstance(value, Keys) for _key, value in _wanted(data))


def _is_long(data: Any) -> bool:
    return (isinstance(data, Polyline) and len(data) > WIDTH // 4) or (isinstance(data, str) and "\n" in data)
