"""The numbers of the TIFF tags and GeoTIFF keys that heights need."""

from enum import IntEnum


class Tag(IntEnum):
    BITS_PER_SAMPLE = 258
    SAMPLES_PER_PIXEL = 277
    MODEL_PIXEL_SCALE = 33550
    MODEL_TIEPOINT = 33922
    MODEL_TRANSFORMATION = 34264
    GEO_KEY_DIRECTORY = 34735
    GEO_ASCII_PARAMS = 34737
    GDAL_NODATA = 42113


class GeoKey(IntEnum):
    MODEL_TYPE = 1024
    RASTER_TYPE = 1025
    PROJECTED_CRS = 3072
    VERTICAL_UNITS = 4099


# Values of those keys.
MODEL_IS_PROJECTED = 1
PIXEL_IS_POINT = 2
USER_DEFINED = 32767
FEET = (9002, 9003)  # international, and US survey
