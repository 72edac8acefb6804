"""python tests/benchmarks/limits.py: the time and memory taken to refuse a file past each limit."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BOARD = "board: {width: 100, height: 100}\n"
RUN = " ".join(f"{n}.25,{n * 7 % 90}.75" for n in range(72))
FILES = {
    "51 MB": lambda: BOARD + "#" * 51_000_000,
    "50,001 shapes in 45 MB": lambda: BOARD + "terrain:\n" + f"  - type: woods\n    outline: {RUN}\n" * 50_001,
    "49 MB of tiny values": lambda: BOARD + "x: [" + "1," * 24_500_000 + "1]",
    "49 MB of blank lines": lambda: "\n" * 49_000_000 + "x: 1",
    "deep nesting": lambda: BOARD + "x: " + "[" * 100_000,
    "an alias bomb": lambda: (
        BOARD + "a0: &a0 [1, 1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
    ),
    "one long outline aliased": lambda: (
        BOARD + f"terrain:\n  - &a {{type: woods, outline: '{(RUN + ' ') * 300}'}}\n" + "  - *a\n" * 40_000
    ),
    "41 men": lambda: BOARD + "units: [{id: a, kind: paratroops, size: 41}]",
    "too many cells": lambda: "board: {width: 100000, height: 100000, cell: 1}",
}

with tempfile.TemporaryDirectory() as folder:
    for name, text in FILES.items():
        path = Path(folder, "a.yaml")
        path.write_text(text())
        began = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", "jumpline", "check", path], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        message = process.stderr.read().decode().split("error: ")[-1].strip()[:60]
        usage = os.wait4(process.pid, 0)[2]
        print(f"{name}: {time.perf_counter() - began:.1f} s, {usage.ru_maxrss / 1000:.0f} MB. {message}", flush=True)
