"""Random texts as authors type them, each with the words, numbers and signs that must be printed."""

import random
from pathlib import Path
from typing import NamedTuple

TEXT_FAULTS = Path(__file__).parent / "faults" / "text"
SECRET = "mined"
_ODD_WORDS = ("-1", "+2", "4+", "2d6*10", "85%", "0305", "1.200", '24"', "3/4", "<b>", "a_b", "Córdoba", "(5)", "4+*")


class Typed(NamedTuple):
    markdown: str
    words: list[str]  # that a reader is to see, in order


class _Typist:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.words = []

    def shown(self, text):
        self.words += text.split()
        return text

    def word(self):
        return self.shown(f"w{len(self.words)}")

    def phrase(self):
        kinds = (
            self.word,
            lambda: self.shown(self.random.choice(_ODD_WORDS)),
            lambda: f"**{self.word()}**",
            lambda: f"*{self.word()}*",
            lambda: f"[{self.word()}](rules.md#fords)",
            lambda: f"{self.word()} <!-- {SECRET} | *x* -->",
        )
        return " ".join(self.random.choice(kinds)() for _ in range(self.random.randint(1, 2)))

    def items(self, indent=""):
        lines = []
        for _ in range(self.random.randint(1, 3)):
            number = self.random.choice(["1", "2", "5", "6", "06", "12"]) + self.random.choice(".)")
            marker = self.random.choice([number, number, "*", "+", "-"])
            line = f"{indent}{marker if marker == '*' else self.shown(marker)} "
            if marker in "+-":
                line += self.shown(f"{self.random.randint(1, 9)} ")
            lines.append(line + self.phrase())
            inside = indent + " " * (len(marker) + 1)
            if self.random.random() < 0.3:
                lines += ["", self.items(inside) if self.random.random() < 0.7 else inside + self.phrase(), ""]
        return "\n".join(lines)

    def table(self):
        def row(count):
            return "| " + " | ".join(self.random.choice([self.word, self.word, str])() for _ in range(count)) + " |"

        return "\n".join([row(2), "|---|---|", *(row(self.random.randint(1, 4)) for _ in range(2))])

    def tabs(self):
        return "\n".join("\t".join(self.word() for _ in range(self.random.randint(2, 4))) for _ in range(2))

    def block(self):
        kinds = (
            lambda: f"{self.phrase()}\n{self.phrase()}<br>{self.phrase()}",
            lambda: f"## {self.phrase()}".replace("**", ""),
            lambda: f"> {self.word()} {self.phrase()}",
            lambda: f"{self.shown('> 5')} {self.phrase()}",
            lambda: "* * *",
            lambda: f"<!--\n{SECRET}\n\n- {SECRET}\n-->",
            self.items,
            self.items,
            self.table,
            self.tabs,
        )
        return self.random.choice(kinds)()


def typed_text(seed, blocks=8):
    """A text that begins with the word "Start" and ends with "Finish"."""
    typist = _Typist(seed)
    parts = [typist.shown("Start"), *(typist.block() for _ in range(blocks)), typist.shown("Finish")]
    return Typed("\n\n".join(parts), typist.words)


def words_of_the_story(text):
    """The words of a document from "Start" to "Finish", less its bullets."""
    words = [each for each in text.split() if each != "•"]
    return words[words.index("Start") : words.index("Finish") + 1]
