"""Documents in a language and a wording of their own, which need not be the window's."""

from collections.abc import Iterator
from contextlib import contextmanager

from jumpline.i18n import speaking
from jumpline.model.pack_options import PackOptions
from jumpline.model.wording import worded
from jumpline.sheets.blocks import Block, Box, Cover, Drawing, Slip


@contextmanager
def words_of(pack: PackOptions) -> Iterator[None]:
    """Use a pack's language and its author's wording within a block or a function."""
    with speaking(pack.language), worded(pack.wording):
        yield


def in_words_of(pack: PackOptions, blocks: Iterator[Block]) -> Iterator[Block]:
    """Yield a generator's blocks, made in a pack's words. Their drawings will be drawn in them too."""
    while True:
        with words_of(pack):  # not round the yield, or they would be in force for the caller too
            block = next(blocks, None)
        if block is None:
            return
        yield _drawn_in_words_of(pack, block)


def _drawn_in_words_of(pack: PackOptions, block: Block) -> Block:
    match block:
        case Drawing():
            return block._replace(draw=words_of(pack)(block.draw))
        case Box() | Slip():
            return block._replace(blocks=[_drawn_in_words_of(pack, each) for each in block.blocks])
        case Cover(picture=Drawing() as picture):
            return block._replace(picture=picture._replace(draw=words_of(pack)(picture.draw)))
    return block
