"""Documents in a language that need not be the window's."""

from collections.abc import Iterator

from jumpline.i18n import context_speaking, speaking
from jumpline.sheets.blocks import Block, Box, Cover, Drawing, Slip


def spoken_in(code: str, blocks: Iterator[Block]) -> Iterator[Block]:
    """Yield a generator's blocks, made in a language. Their drawings will be drawn in it too."""
    context = context_speaking(code)  # the generator's own, or the language would reach its caller between blocks
    while (block := context.run(next, blocks, None)) is not None:
        yield _drawn_in(code, block)


def _drawn_in(code: str, block: Block) -> Block:
    match block:
        case Drawing():
            return block._replace(draw=speaking(code)(block.draw))
        case Box() | Slip():
            return block._replace(blocks=[_drawn_in(code, each) for each in block.blocks])
        case Cover(picture=Drawing() as picture):
            return block._replace(picture=picture._replace(draw=speaking(code)(picture.draw)))
    return block
