"""The file format as a JSON Schema, for text editors. It describes files as Jumpline writes them."""

import json
from typing import Any

from jumpline.formats import values
from jumpline.formats.drop_values import OutcomeTable
from jumpline.formats.records import ById, Record, TextByHeading
from jumpline.formats.scenario_schema import SCENARIO
from jumpline.formats.schema import FORCE
from jumpline.model.scenario import FORMAT


def _of(value: values.Value) -> dict[str, Any]:
    match value:
        case Record():
            properties = {key: _of(each) for key, each in value.values.items()}
            return {"type": "object", "properties": properties, "required": value.required}
        case ById():
            return {"type": "object", "additionalProperties": _of(value.each)}
        case TextByHeading():
            return {"type": "object", "additionalProperties": _of(values.TEXT)}
        case OutcomeTable():
            return {"anyOf": [_of(value.word), {"type": "object", "additionalProperties": _of(value.word)}]}
        case values.ListOf():
            return {"type": "array", "items": _of(value.each)}
        case values.Points():
            return {"type": ["string", "array"], "items": _of(values.POINT)}
        case values.Numbers():
            return {"type": "array", "items": _of(value.each), "minItems": value.count, "maxItems": value.count}
        case values.Number():
            return {"type": "integer" if value.whole else "number", "minimum": value.least, "maximum": value.most}
        case values.Heading():
            return {"anyOf": [{"type": "number"}, {"const": value.or_word}]} if value.or_word else {"type": "number"}
        case values.Word() if value is values.YES_NO:
            return {"type": "boolean"}
        case values.Word():
            return {"enum": [0, 1, 2, 3, "I", "II", "III"] if value is FORCE else list(value.words)}
        case values.Colour():
            return {"type": "string", "pattern": "^#[0-9a-fA-F]{6}$"}
    return {"type": ["string", "number"]}


def json_schema() -> str:
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"Jumpline scenario, format {FORMAT}"}
    return json.dumps(head | _of(SCENARIO), indent=1) + "\n"


if __name__ == "__main__":
    print(json_schema(), end="")
