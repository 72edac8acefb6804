"""measure.py JOB.ps PAPER [PACK.pdf]: a job must be on the printer's paper and within its reach.

A pack must look like its PDF, page for page. Any other job is a template, whose bar must measure 100 mm.
"""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

POINTS = {"A4": (595, 842), "Letter": (612, 792)}
CLEAR = 18  # points; the printer cannot reach the outer 12, so ink that was cut off would end there
ALIKE = 24  # of 255, in the mean grey of any 4 mm square. A lost line of type differs by more


def run(*command: str | Path) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, capture_output=True, check=True)


def draw(file: str, paper: str, dpi: int, out: str | Path, *options: str) -> bytes:
    width, height = POINTS[paper]
    size = (f"-r{dpi}", f"-dDEVICEWIDTHPOINTS={width}", f"-dDEVICEHEIGHTPOINTS={height}", "-dFIXEDMEDIA")
    return run("gs", "-q", "-sDEVICE=pgmraw", *size, *options, "-o", out, file).stdout


def check_reach(job: str, paper: str) -> None:
    width, height = POINTS[paper]
    if f"PageSize[{width} {height}]".encode() not in Path(job).read_bytes():
        sys.exit(f"The job does not ask for {paper}.")
    found = run("gs", "-q", "-sDEVICE=bbox", "-r300", "-o", "-", job).stderr
    boxes = [[int(each) for each in box.split()] for box in re.findall(rb"%%BoundingBox: (.*)", found)]
    for number, (left, bottom, right, top) in enumerate(boxes, 1):
        if min(left, bottom, width - right, height - top) < CLEAR:
            sys.exit(f"Page {number} on {paper} is cut off: its ink spans {left} {bottom} {right} {top}.")
    if not boxes:
        sys.exit("The job has no pages.")
    print(f"Printed {len(boxes)} pages inside {paper}, in a job of {Path(job).stat().st_size / 1e6:.0f} MB.")


def greys_of(file: str, paper: str) -> list[bytes]:
    """Each page, as the mean grey of each of its squares."""
    with TemporaryDirectory() as folder:
        draw(file, paper, 300, Path(folder, "%03d.pgm"), "-dTextAlphaBits=4", "-dGraphicsAlphaBits=4")
        pages = sorted(Path(folder).iterdir())
        return [run("convert", page, "-scale", "52x72!", "-depth", "8", "gray:-").stdout for page in pages]


def check_pack(job: str, paper: str, pack: str) -> None:
    printed, wanted = greys_of(job, paper), greys_of(pack, paper)
    if len(printed) != len(wanted):
        sys.exit(f"The pack has {len(wanted)} pages, and the job {len(printed)}.")
    worst = [max(abs(a - b) for a, b in zip(*pair, strict=True)) for pair in zip(printed, wanted, strict=True)]
    if max(worst) > ALIKE:
        sys.exit(f"Page {worst.index(max(worst)) + 1} on {paper} is not the pack's. They differ by {worst}.")
    print(f"Each is whole: it differs from the pack's PDF by {max(worst)} in 255 at most.")


def check_bar(job: str, paper: str) -> None:
    sheet = draw(job, paper, 508, "-", "-dLastPage=1")
    foot = sheet[-round(POINTS[paper][0] / 72 * 508) * 20 * 18 :]  # the last 18 mm, at 20 dots to the millimetre
    bar = max(map(len, re.findall(rb"[\x00-\x7f]+", foot))) / 20 - 0.1  # less its outline
    print(f"The 100 mm bar measures {bar:.2f} mm.")
    if abs(bar - 100) > 0.2:
        sys.exit(1)


def measure(job: str, paper: str, pack: str = "") -> None:
    check_reach(job, paper)
    if pack:
        check_pack(job, paper, pack)
    else:
        check_bar(job, paper)


if __name__ == "__main__":
    measure(*sys.argv[1:])
