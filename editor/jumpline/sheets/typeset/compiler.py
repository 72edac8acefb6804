"""Running Typst, in a folder that holds only the templates and the document's own pictures."""

import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import typst
from PySide6.QtGui import QRawFont

from jumpline.assets import shipped
from jumpline.drawing.fonts import SANS, SERIF, elide_text, font
from jumpline.model.wording import Placeholder, split_text
from jumpline.sheets import tables
from jumpline.sheets.fonts import typst_fonts
from jumpline.sheets.typeset.parts import BOX_INSET, Floating, Part
from jumpline.sheets.typeset.pictures import POINT, Json
from jumpline.sheets.typeset.setting import Setting
from jumpline.sheets.typeset.text_json import printable

_MARKS = """query(<mark>).map(mark => {
    let (page, x, y) = mark.location().position()
    (mark.value, page, x.mm(), y.mm())
})"""


class Spot(NamedTuple):
    """Where something landed, in millimetres from the paper's corner."""

    page: int
    x: float
    y: float


def _phrase_json(parts: Iterable[str | Placeholder]) -> list[str | Json]:
    return [printable(part) if isinstance(part, str) else {"fill": part.name} for part in parts if part]


def _setting_json(setting: Setting) -> str:
    small = setting.theme.table_size * POINT
    return json.dumps(
        {
            "title": printable(setting.title),
            "head": elide_text(" ".join(printable(setting.head_text).split()), 0.55 * setting.width, small),
            "foot": elide_text(" ".join(printable(setting.foot).split()), 0.85 * setting.width, small),
            "section_head": _phrase_json(split_text(setting.section_head, ["section"])),
            "folio": _phrase_json(setting.folio_parts),
            "language": setting.language,
            "paper": setting.paper,
            "top": setting.top,
            "bottom": setting.bottom,
            "running_heads": setting.running_heads,
            "theme": asdict(setting.theme),
            "box_inset": BOX_INSET,
            "cell_pad": tables.PAD,
            "sign_gap": tables.SIGN_GAP,
        }
    )


def document_json(cover: Json | None, parts: Sequence[Part]) -> str:
    """Return the blocks. A mark follows each item, named by its part and its place there."""
    marked = [{"columns": part.columns, "blocks": list(_marked(part, n))} for n, part in enumerate(parts)]
    return json.dumps({"cover": cover, "parts": marked}, ensure_ascii=False)


def _marked(part: Part, number: int) -> Iterator[Json]:
    for index, item in enumerate(part.items):
        name = f"{number}.{index}"
        if isinstance(item, Floating) and item.is_in_text:
            yield from (*item.blocks, {"kind": "mark", "name": name})
        elif isinstance(item, Floating):
            keys = ("blocks", "place", "across", "bookmark", "clearance")
            yield {"kind": "float", "name": name} | {key: getattr(item, key) for key in keys}
        else:
            yield item
            yield {"kind": "mark", "name": name}


class Compiler:
    """Sets a document, as often as it is changed. Typst lays out again only what differs."""

    def __init__(self, folder: Path, files: dict[str, bytes], setting: Setting) -> None:
        self._folder, self._files, self._setting = folder, files, setting

    def find_marks(self, document: str) -> dict[str, Spot]:
        return {name: Spot(*spot) for name, *spot in json.loads(self._typst(document).eval(_MARKS))}

    def pdf(self, document: str) -> bytes:
        data = self._typst(document).compile(format="pdf")
        assert isinstance(data, bytes)
        return data

    def svg(self, document: str) -> list[bytes]:
        pages = self._typst(document).compile(format="svg")
        assert pages
        return [pages] if isinstance(pages, bytes) else pages

    def _typst(self, document: str) -> typst.Compiler:
        for name, data in self._files.items():
            if not (self._folder / name).exists():
                (self._folder / name).write_bytes(data)
        # The blocks are a file, since a change to `sys_inputs` would make Typst forget all that it has laid out.
        (self._folder / "blocks.json").write_text(document, "utf-8")
        fonts = typst_fonts(with_system=_needs_system_fonts(self._setting, document))
        inputs = {"setting": _setting_json(self._setting)}
        return typst.Compiler(self._folder / "document.typ", self._folder, fonts, sys_inputs=inputs)


@contextmanager
def open_compiler(files: dict[str, bytes], setting: Setting) -> Iterator[Compiler]:
    with TemporaryDirectory(prefix="jumpline-") as folder:
        for template in shipped("resources", "typst").iterdir():
            shutil.copyfile(template, Path(folder, template.name))
        yield Compiler(Path(folder), files, setting)


def _needs_system_fonts(setting: Setting, text: str) -> bool:
    """Whether the author chose a font of his own, or wrote in a script that ours lack."""
    ours = QRawFont.fromFont(font("serif"))
    has_own_font = setting.theme.text_font not in (SANS, SERIF)
    running = setting.foot + setting.head + setting.section_head + setting.folio
    return has_own_font or not all(
        ours.supportsCharacter(ord(each)) for each in {*text, *setting.title, *running} if each.isprintable()
    )
