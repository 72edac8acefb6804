"""Sizes far above real use. Past them, input is refused before it can exhaust time or memory."""

FILE_BYTES = 50_000_000
PACKED_MAP_BYTES = 200_000_000  # of a .pbf, which is read only in part; of heights; and of all that is in an archive
ARCHIVE_FILES = 10_000
UNPACKING_RATIO = 100  # to an archive's own size
FREELY_UNPACKED_BYTES = 8_000_000  # to which that ratio does not apply
NESTING = 30
XML_TAGS = 4_000_000  # more than a real map of the largest size has
NODES = 900_000  # values in a file, with its aliases expanded; a long text counts one for each 200 letters
LINES = 1_000_000
STORY_LETTERS = 300_000  # of a file that is dropped on the story
PICTURE_PIXELS = 150_000_000
SHAPES = 50_000
CELLS = 1_000_000
REACH_CELLS = 200_000  # that a unit can reach in one turn
JUMPING_MEN = 40  # or stands
STANDS = 500  # of one unit
PRINTED_UNITS = 2_000  # on cards, rosters or labels at once
PRINTED_PIECES = 5_000  # labels or counters at once
LABEL_LETTERS = 1_000  # on one label or counter
FITTED_LETTERS = 10_000  # of one text on a card or a roster
METRES = 10_000_000.0
KINDS_OF_PIECE = 5_000  # entries in a collection of terrain
PIECES_ALIKE = 100_000
PIECE_SIZE = 10_000  # across a rigid piece, in the collection's measure
PIECE_LENGTH = 1_000_000  # of one that bends
PIECE_POINTS = 2_000  # of its outline
