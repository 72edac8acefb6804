"""The notices for what is built into Typst's wheel, which itself carries only its own licence and a list of crates."""

import json
import re
from importlib import metadata
from pathlib import Path
from typing import Any

_LISTS = ("README.txt", "crates.txt", "hyphenation.txt")
_HEADING = "The Rust crates in Typst's wheel, from the wheel's own bill of materials.\n"


def built_in_crates() -> list[dict[str, Any]]:
    """The crates of the installed wheel, less those that only built it. They differ between systems."""
    (bill,) = (file for file in metadata.files("typst") or () if file.name.endswith(".cyclonedx.json"))
    return [crate for crate in json.loads(bill.read_text("utf-8"))["components"] if crate["scope"] == "required"]


def licence_of(crate: dict[str, Any]) -> str:
    """Its SPDX expression."""
    expressions = (each.get("expression", "unknown") for each in crate.get("licenses", ()))
    return " ".join(" AND ".join(expressions).split()) or "unknown"


def describe(crate: dict[str, Any]) -> str:
    name, version = crate["name"], crate["version"]
    lines = (licence_of(crate), crate.get("author"), f"https://crates.io/crates/{name}/{version}")
    return f"{name} {version}\n" + "".join(f"    {line}\n" for line in lines if line)


def write_crates(folder: Path) -> None:
    (folder / "crates.txt").write_text("\n".join([_HEADING, *map(describe, built_in_crates())]), "utf-8")


def has_texts(licence: str, folder: Path) -> bool:
    """Whether the folder has a text for each part of an SPDX expression, or for one of that part's choices."""
    parts = (part.strip("()").split(" OR ") for part in licence.split(" AND "))
    return all(any((folder / f"texts/{choice}.txt").exists() for choice in choices) for choices in parts)


def find_faults(folder: Path) -> list[str]:
    """A sentence for each thing in the installed Typst that the notices in this folder do not cover."""
    import typst

    if absent := [name for name in _LISTS if not (folder / name).exists()]:
        return [f"{name} is missing from Typst's notices." for name in absent]
    readme, listed, patterns = ((folder / name).read_text("utf-8") for name in _LISTS)
    named = sorted(set(re.findall(r"[\w./-]+\.txt", readme + patterns)))
    faults = [f"{name} is missing from Typst's notices." for name in named if not (folder / name).exists()]
    for crate in built_in_crates():
        if describe(crate) not in listed:
            faults.append(f"{crate['name']}, which is built into Typst, is not in crates.txt.")
        elif not has_texts(licence_of(crate), folder):
            faults.append(f"{crate['name']}, which is built into Typst, lacks its licence: {licence_of(crate)}.")
    fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=True).families()
    faults += [f"{font}, which is built into Typst, has no licence notice." for font in fonts if font not in readme]
    release = "Typst {}.{} ".format(*metadata.version("typst").split("."))
    if not readme.startswith(release):  # nothing lists the data in a release, so someone must look
        faults.append(f"{release}may hold other data. Bring packaging/licences/typst up to date.")
    return faults
