"""A pack of 300 units as a whole command, in each format, against a penalty compass from the same file.

Give it other scenario files to time too.
"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from common import seconds
from labels import army


def time(*arguments):
    command = [sys.executable, "-m", "jumpline", *arguments]
    return seconds(partial(subprocess.run, command, check=True, capture_output=True), 5)


def main():
    with tempfile.TemporaryDirectory() as folder:
        units = Path(folder, "300 units.yaml")
        units.write_text(army(300), "utf-8")
        baseline = time("template", units, "--kind", "compass", "-o", Path(folder, "compass.pdf"))
        print(f"compass: {baseline:.2f} s")
        for file in (units, *map(Path, sys.argv[1:])):
            for suffix in ("pdf", "docx", "html"):
                taken = time("export", file, "-o", Path(folder, f"pack.{suffix}"))
                print(f"{file.stem}, {suffix}: {taken:.2f} s, {taken / baseline:.1f} times the compass")


if __name__ == "__main__":
    main()
