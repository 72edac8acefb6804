"""Print the messages that have no Spanish yet, as entries to fill in and append to resources/locale/es.po."""

import argparse
import ast
import json
from pathlib import Path

from jumpline import i18n

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "resources" / "locale" / "es.po"
_FORMS = {"_": 1, "N_": 1, "ngettext": 2}


def messages() -> dict[i18n.Forms, Path]:
    """Each message in the source, with the first file that uses it."""
    found: dict[i18n.Forms, Path] = {}
    for path in sorted((ROOT / "editor").rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            count = _FORMS.get(getattr(call.func, "id", None) or getattr(call.func, "attr", ""), 0)
            forms = tuple(str(each.value) for each in call.args[:count] if isinstance(each, ast.Constant))
            if count and len(forms) == count:
                found.setdefault(forms, path)
    return found


def entry(english: i18n.Forms, spanish: i18n.Forms = ("", "")) -> str:
    keys = ("msgid", "msgstr") if len(english) == 1 else ("msgid", "msgid_plural", "msgstr[0]", "msgstr[1]")
    texts = (json.dumps(text, ensure_ascii=False) for text in (*english, *spanish))
    return "".join(f"{key} {text}\n" for key, text in zip(keys, texts, strict=False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prune", action="store_true", help="drop unused and repeated entries from es.po")
    prune = parser.parse_args().prune
    used, known = messages(), i18n.read_catalogue(CATALOGUE)
    if prune:
        kept = (entry(english, spanish) for english, spanish in known.items() if english in used or english == ("",))
        CATALOGUE.write_text("\n".join(kept), encoding="utf-8", newline="\n")
    else:
        for english in used:
            if english not in known:
                print("\n" + entry(english), end="")


if __name__ == "__main__":
    main()
