"""measure.py JOB.ps PAPER: a printed pack must be on the printer's paper, and no page may run off what it can reach."""

import re
import subprocess
import sys
from pathlib import Path

POINTS = {"A4": (595, 842), "Letter": (612, 792)}
CLEAR = 18  # points; the printer cannot reach the outer 12, so ink that was cut off would end there

job, paper = sys.argv[1:]
width, height = POINTS[paper]
if f"PageSize[{width} {height}]" not in Path(job).read_text("latin-1"):
    sys.exit(f"The job does not ask for {paper}.")
found = subprocess.run(["gs", "-q", "-sDEVICE=bbox", "-o", "-", job], capture_output=True, text=True, check=True)
boxes = [[int(each) for each in box.split()] for box in re.findall(r"%%BoundingBox: (.*)", found.stderr)]
for number, (left, bottom, right, top) in enumerate(boxes, 1):
    if min(left, bottom, width - right, height - top) < CLEAR:
        sys.exit(f"Page {number} on {paper} is cut off: its ink spans {left} {bottom} {right} {top}.")
print(f"Printed {len(boxes)} whole pages on {paper}.")
sys.exit(not boxes)
