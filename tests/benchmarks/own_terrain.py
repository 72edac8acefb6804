"""python tests/benchmarks/own_terrain.py: reading, changing and counting the largest collection."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

import yaml
from common import seconds

from jumpline.editing.collection_edits import with_piece
from jumpline.formats.collection import read_collection
from jumpline.formats.collection_writing import write_collection
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.collection import Collection, Piece

pieces = [Piece(id=f"p{n}", name=f"House {n}", type="building", size=(8, 6)) for n in range(limits.KINDS_OF_PIECE)]
collection, board = Collection(pieces=tuple(pieces)), Board(width=180, height=120)
changed = with_piece(collection, replace(pieces[0], count=2))
shapes = [collection.lay(piece, board, (50, 50)) for piece in pieces]

with tempfile.TemporaryDirectory() as folder:
    file, table, copy = (Path(folder, name) for name in ("box.yaml", "box.csv", "copy.yaml"))
    write_collection(file, collection)
    table.write_text("Name,Type,Size (cm)\n" + "House,building,8x6\n" * len(pieces))
    baseline = seconds(lambda: yaml.load(file.read_text(), yaml.CSafeLoader), 3, time.process_time)
    print(f"PyYAML loading the file: {baseline:.2f} s")
    for name, work in {
        "read YAML": lambda: read_collection(file),
        "read CSV": lambda: read_collection(table),
        "save a change": lambda: write_collection(copy, changed, file),
        "count 5,000 shapes": lambda: collection.left_after(shapes, board),
    }.items():
        taken = seconds(work, 3, time.process_time)
        print(f"{name}: {taken:.3f} s, {taken / baseline:.2f} of that")
