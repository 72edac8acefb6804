"""`--collection`, for the commands that build with somebody's terrain."""

import argparse
from pathlib import Path

from jumpline.cli import common
from jumpline.formats.collection import read_collection, starter_collection
from jumpline.i18n import _
from jumpline.model.collection import Collection


def add_collection_argument(parser: argparse.ArgumentParser) -> None:
    text = _("the terrain that you own, as YAML or a table; by default the starter collection")
    parser.add_argument("--collection", metavar="FILE", type=Path, help=text)


def open_collection(args: argparse.Namespace) -> Collection:
    """Read the collection, and print its warnings."""
    return read_collection(args.collection, common.warn) if args.collection else starter_collection()
