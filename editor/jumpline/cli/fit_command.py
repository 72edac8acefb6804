"""`fit`."""

import argparse
import textwrap
from pathlib import Path

from jumpline.cli import common
from jumpline.cli.collection_flag import add_collection_argument, open_collection
from jumpline.cli.common import ASKER, Subcommand
from jumpline.formats.output import SCENARIO_ENDINGS, is_same_file, must_not_replace
from jumpline.i18n import N_, _
from jumpline.questions.asker import UsageError
from jumpline.questions.fitting import ask_fit


def _add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=_("the scenario"))
    parser.add_argument("--side", metavar="ID", help=_("use only what this side may know"))
    common.add_encoding_argument(parser)
    add_collection_argument(parser)
    common.add_output_arguments(parser, SCENARIO_ENDINGS, required=False)


def _run_fit(args: argparse.Namespace) -> None:
    session = common.open_checked(args)
    collection = open_collection(args)
    output: Path | None = args.output
    if output and any(each and is_same_file(output, each) for each in (args.file, args.collection)):
        raise UsageError(must_not_replace(output))
    data, copy, sentences = ask_fit(session, ASKER, collection)
    if output:
        common.warn(copy.session.snapshot().write(output))
    parts = [(heading, [row.text for row in rows]) for heading, rows in copy.report.sections] + sentences
    common.answer(
        args,
        {"output": output and str(output), **data},
        copy.report.verdict,
        *(heading + "\n" + textwrap.indent("\n".join(rows), "  ") for heading, rows in parts),
        _("Wrote {file}.").format(file=output) if output else "",
    )


FIT = Subcommand(
    "fit", N_("say whether your terrain can build a map, and redraw a copy with it"), _add_arguments, _run_fit
)
