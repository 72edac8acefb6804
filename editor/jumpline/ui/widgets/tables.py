"""The usual tables, each as its width, depth and unit, with its name."""

from jumpline.i18n import N_

# Thirteen 10 cm hexes by nine. It is a hair short of 130 cm, so that the short rows hold twelve.
HEX_BOARD = (129.99, 80.83, "cm")
TABLES = (
    ((180, 120, "cm"), "180 × 120 cm"),
    ((120, 120, "cm"), "120 × 120 cm"),
    ((120, 90, "cm"), "120 × 90 cm"),
    ((240, 150, "cm"), "240 × 150 cm"),
    ((72, 48, "in"), N_("6 × 4 feet")),
    ((48, 48, "in"), N_("4 × 4 feet")),
    ((96, 48, "in"), N_("8 × 4 feet")),
    ((96, 72, "in"), N_("8 × 6 feet")),
    (HEX_BOARD, N_("A board of 13 × 9 hexes")),
)
