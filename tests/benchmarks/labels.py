"""300 base labels as a whole command, against a penalty compass from the same file."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from common import seconds


def army(count):
    """Units of one stand, each with a long name of its own, so that none is fitted twice."""
    lines = ["board: {width: 1800, height: 1200, scale: 1000, cell: 100}", "sides: [{id: s0}, {id: s1}]", "divisions:"]
    lines += [f"  - {{id: d{n}, side: s{n % 2}}}" for n in range(20)]
    lines.append("units:")
    for n in range(count):
        lines.append(
            f"  - {{id: u{n}, name: {n}e Régiment d’Infanterie Légère de la Garde, side: s{n % 2}, division: d{n % 20},"
            f" size: {400 + n}, stands: 1, details: {{Morale: B, Weapons: Muskets}}}}"
        )
    return "\n".join(lines)


def main():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "army.yaml")
        file.write_text(army(300), "utf-8")

        def time(flags):
            command = [sys.executable, "-m", "jumpline", "template", file, "-o", file.with_suffix(".pdf"), "--kind"]
            return seconds(partial(subprocess.run, [*command, *flags.split()], check=True, capture_output=True), 3)

        baseline = time("compass")
        print(f"compass: {baseline:.2f} s")
        for flags in ("labels", "labels --columns all --style line", "counters --back duplex", "cards", "roster"):
            taken = time(flags)
            print(f"{flags}: {taken:.2f} s, {taken / baseline:.1f} times the compass")


if __name__ == "__main__":
    main()
