"""measure.py JOB.ps PAPER pack|aids: a job must be on the printer's paper, within its reach, and true to scale."""

import re
import subprocess
import sys
from pathlib import Path

POINTS = {"A4": (595, 842), "Letter": (612, 792)}
CLEAR = 18  # points; the printer cannot reach the outer 12, so ink that was cut off would end there

job, paper, kind = sys.argv[1:]
width, height = POINTS[paper]
if f"PageSize[{width} {height}]" not in Path(job).read_text("latin-1"):
    sys.exit(f"The job does not ask for {paper}.")
found = subprocess.run(["gs", "-q", "-sDEVICE=bbox", "-o", "-", job], capture_output=True, text=True, check=True)
boxes = [[int(each) for each in box.split()] for box in re.findall(r"%%BoundingBox: (.*)", found.stderr)]
for number, (left, bottom, right, top) in enumerate(boxes, 1):
    if min(left, bottom, width - right, height - top) < CLEAR:
        sys.exit(f"Page {number} on {paper} is cut off: its ink spans {left} {bottom} {right} {top}.")
print(f"Printed {len(boxes)} whole pages on {paper}.")
if kind == "aids":
    options = ("-r508", "-dLastPage=1", f"-dDEVICEWIDTHPOINTS={width}", f"-dDEVICEHEIGHTPOINTS={height}")
    sheet = subprocess.run(["gs", "-q", "-sDEVICE=pgmraw", *options, "-o", "-", job], capture_output=True, check=True)
    foot = sheet.stdout[-round(width / 72 * 508) * 20 * 18 :]  # the last 18 mm, at 20 dots to the millimetre
    bar = max(map(len, re.findall(rb"[\x00-\x7f]+", foot))) / 20 - 0.1  # less its outline
    print(f"The 100 mm bar measures {bar:.2f} mm.")
    if abs(bar - 100) > 0.2:
        sys.exit(1)
sys.exit(not boxes)
