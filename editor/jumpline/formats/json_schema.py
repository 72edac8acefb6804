"""The file format as a JSON Schema, for text editors. It describes files as Jumpline writes them."""

import json
from collections import defaultdict
from typing import Any

from jumpline.formats import values
from jumpline.formats.drop_values import OutcomeTable
from jumpline.formats.records import ById, Record, TextByHeading
from jumpline.formats.scenario_schema import SCENARIO
from jumpline.formats.schema import FORCE
from jumpline.formats.unit_values import TurnOrDice
from jumpline.formats.wording_value import TextByPhrase
from jumpline.model.scenario import FORMAT


def _schema_of(value: values.Value) -> dict[str, Any]:
    match value:
        case Record():
            properties = {key: _schema_of(each) | _since(value.since[key]) for key, each in value.values.items()}
            return {"type": "object", "properties": properties, "required": value.required}
        case ById():
            return _any_keys(value.each)
        case TextByHeading() | TextByPhrase():
            return _any_keys(values.TEXT)
        case OutcomeTable():
            return {"anyOf": [_schema_of(value.word), _any_keys(value.word)]}
        case values.ListOf():
            return {"type": "array", "items": _schema_of(value.each)}
        case values.Points():
            return {"type": ["string", "array"], "items": _schema_of(values.POINT)}
        case TurnOrDice():
            return {"anyOf": [_schema_of(value.turn), {"type": "string", "pattern": "[dD][0-9]"} | _since(3)]}
        case values.Numbers():
            return {"type": "array", "items": _schema_of(value.each), "minItems": value.count, "maxItems": value.count}
    return _schema_of_single(value)


def _schema_of_single(value: values.Value) -> dict[str, Any]:
    match value:
        case values.Number():
            return {"type": "integer" if value.whole else "number", "minimum": value.least, "maximum": value.most}
        case values.Heading():
            return {"anyOf": [{"type": "number"}, {"const": value.or_word}]} if value.or_word else {"type": "number"}
        case values.Word() if value is values.YES_NO:
            return {"type": "boolean"}
        case values.Word() if value is FORCE:
            return {"enum": [0, 1, 2, 3, "I", "II", "III"]}
        case values.Word() if value.since:
            return {"anyOf": _words_by_format(value)}
        case values.Word():
            return {"enum": list(value.words)}
        case values.Colour():
            return {"type": "string", "pattern": "^#[0-9a-fA-F]{6}$"}
    return {"type": ["string", "number"]}


def _any_keys(value: values.Value) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": _schema_of(value)}


def _words_by_format(value: values.Word) -> list[dict[str, Any]]:
    words = defaultdict(list)
    for word, meant in value.words.items():
        words[value.since.get(meant, 1)].append(word)
    return [{"enum": words[since]} | _since(since) for since in sorted(words)]


def _since(format: int) -> dict[str, str]:
    """What a text editor shows beside a key or a word that came after format 1."""
    return {"description": f"Since format {format}."} if format > 1 else {}


def json_schema() -> str:
    """The text of docs/jumpline.schema.json."""
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"Jumpline scenario, format {FORMAT}"}
    return json.dumps(head | _schema_of(SCENARIO), indent=1) + "\n"


if __name__ == "__main__":
    print(json_schema(), end="")
