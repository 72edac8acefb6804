"""The rules of a well-set page, held over seeded stories, armies and boards of many sizes."""

import json
import os
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from jumpline.model.pack_options import THEMES
from jumpline.model.print_options import paper_size
from jumpline.sheets.themes import load_theme
from reading_pdfs import empty_shares, pdf_words

SEEDS = range(int(os.environ.get("JUMPLINE_PACKS", "18")))
PAPERS = ("a4", "letter", "a5")
WORDS = "the of a river bridge morning battalion counterattacked ridge through at reinforcements held and dawn".split()  # noqa: SIM905
NAMES = ("Coy", "Royal Fusiliers", "Fallschirmjägerregiment Stab", "Light Company of the King's German Legion")


class Author:
    """Writes a scenario at random. Each heading, text and row holds a word by which it is found on the page."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0
        self.rows = {}  # of each table

    def _number(self):
        self.count += 1
        return self.count

    def _prose(self, *lengths):
        return " ".join(self.random.choices(WORDS, k=self.random.choice(lengths)))

    def _table(self):
        table, columns = self._number(), self.random.choice((2, 2, 3, 5, 9))
        self.rows[table] = self.random.choice((1, 2, 3, 6, 11, 30))
        cells = [
            [f"R{table}x{n}", *(self._prose(1, 1, 3) for _ in range(columns - 1))] for n in range(self.rows[table])
        ]
        rows = [["Roll", *["Result"] * (columns - 1)], ["---"] * columns, *cells]
        return table, "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def _photo(self):
        name = f"{self._number()}.png"
        image = QImage(*self.random.choice(((900, 600), (500, 800), (300, 120))), QImage.Format.Format_RGB32)
        image.fill(0x808080)
        image.save(name)
        return f"![A view]({name})"

    def story(self, *lengths):
        blocks = []
        for _ in range(self.random.choice(lengths)):
            kind = self.random.choices(("text", "heading", "list", "table", "photo"), (8, 3, 2, 1.5, 1))[0]
            if kind == "heading":
                number = self._number()
                blocks += [f"# H{number}x", f"T{number}x {self._prose(8, 60)}"]
            elif kind == "list":
                blocks.append("\n".join(f"{n}. {self._prose(4, 25)}" for n in range(1, self.random.randint(3, 7))))
            elif kind == "table":
                number, table = self._table()
                blocks += [f"# H{number}x", table]
            else:
                blocks.append(self._photo() if kind == "photo" else self._prose(10, 50, 140))
        return "\n\n".join(blocks)

    def army(self, side):
        table = self._number()
        self.rows[table] = self.random.choice((1, 2, 5, 14, 45))
        details = ("Quality", "Weapons", "Morale", "Notes")[: self.random.randint(0, 4)]
        return [
            {
                "id": f"u{table}-{n}",
                "name": f"R{table}x{n} {self.random.choice(NAMES)} E{table}x{n}",
                "side": side,
                "size": self.random.randint(2, 30),
                "details": {heading: self._prose(1, 2, 5) for heading in details},
            }
            for n in range(self.rows[table])
        ]

    def scenario(self):
        pick = self.random.choice
        width, height = pick(((180, 120), (120, 120), (120, 180), (240, 90), (60, 180)))
        woods = [
            (self.random.uniform(0, width - 20), self.random.uniform(0, height - 15)) for _ in range(pick((0, 2, 9)))
        ]
        sections = ["situation", "forces", "rules", "victory", "setup"]
        sections.insert(pick((0, 0, 1, 2, 5)), "map")
        return {
            "name": pick(("Raid", "The long and bitter struggle for the bridge at the river's mouth")),
            "turns": 8,
            "board": {"width": width, "height": height},
            "pack": {
                "sections": sections,
                "map_size": pick(("wide", "wide", "half")),
                "map_place": pick(("top", "bottom")),
            },
            "terrain": [{"type": "woods", "outline": [[x, y], [x + 20, y], [x + 9, y + 15]]} for x, y in woods],
            "background": self.story(0, 1, 3, 8, 20),
            "special_rules": self.story(0, 1, 5),
            "victory": self.story(0, 1),
            "sides": [{"id": side, "briefing": self._prose(0, 12, 30, 200)} for side in ("blue", "red")],
            "units": [*self.army("blue"), *self.army("red")],
        }


@pytest.mark.parametrize("seed", SEEDS)
def test_no_page_has_a_hole_a_lone_heading_a_lone_row_or_a_crushed_name(cli, seed):
    theme, paper = list(THEMES)[seed % 3], PAPERS[seed // 3 % 3]
    author = Author(seed)
    scenario = author.scenario()
    scenario["pack"]["theme"] = theme
    Path("a.yaml").write_text(json.dumps(scenario), "utf-8")
    result = cli("export", "a.yaml", "-o", "a.pdf", "--paper", paper)
    assert result.status == 0, result.err
    pdf, size = Path("a.pdf").read_bytes(), paper_size(paper)
    columns = load_theme(theme).on_paper(size).columns

    assert max(empty_shares(pdf, columns)[:-1], default=0) <= 0.25

    found = {word.text.upper(): word for word in pdf_words(pdf) if re.fullmatch(r"[HTRE]\d+[xX]\d*", word.text)}

    def column_of(word):
        return word.page, int(word.x / size[0] * columns)

    for name, heading in found.items():
        if name[0] == "H":
            first = found.get(f"T{name[1:]}") or found[f"R{name[1:]}0"]
            assert column_of(first) == column_of(heading), name
            assert 0 < first.y - heading.y < 25, name
    for table, count in author.rows.items():
        together = Counter(column_of(found[f"R{table}X{n}"]) for n in range(count))
        assert min(together.values()) >= min(count, 2), table
    for name, end in found.items():
        if name[0] == "E":
            assert 0 <= end.y - found[f"R{name[1:]}"].y < 10, name  # three lines at most
