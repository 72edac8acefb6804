"""Bring resources/locale/es.po in step with the source, list what is still to translate, and compile es.mo."""

import ast
import io
from pathlib import Path

from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "resources" / "locale" / "es.po"
_FORMS = {"_": 1, "N_": 1, "ngettext": 2}


def messages() -> list[str | tuple[str, ...]]:
    """Each message in the source. Babel's own extractor misses those inside f-strings on Python 3.11."""
    found: dict[str | tuple[str, ...], None] = {}
    for path in sorted((ROOT / "editor").rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            count = _FORMS.get(getattr(call.func, "id", None) or getattr(call.func, "attr", ""), 0)
            forms = tuple(str(each.value) for each in call.args[:count] if isinstance(each, ast.Constant))
            if count and len(forms) == count:
                found[forms if count > 1 else forms[0]] = None
    return list(found)


def updated() -> Catalog:
    """The catalogue, without what the source no longer says, and with an empty entry for what is new."""
    with CATALOGUE.open("rb") as file:
        catalogue = pofile.read_po(file)
    used = messages()
    for message in list(catalogue)[1:]:
        if message.id not in used:
            catalogue.delete(message.id)
    for id in used:
        if id not in catalogue:
            catalogue.add(id, ("", "") if isinstance(id, tuple) else "")
    return catalogue


def untranslated(catalogue: Catalog) -> list[str | tuple[str, ...]]:
    return [each.id for each in list(catalogue)[1:] if not all(each.string if each.pluralizable else [each.string])]


def compiled(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def main() -> None:
    catalogue = updated()
    with CATALOGUE.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, no_location=True)
    CATALOGUE.with_suffix(".mo").write_bytes(compiled(catalogue))
    for id in untranslated(catalogue):
        print(repr(id))


if __name__ == "__main__":
    main()
