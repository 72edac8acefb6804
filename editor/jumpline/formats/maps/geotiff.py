"""Reading heights from a GeoTIFF. A layout that cannot be read rightly is refused by name."""

import io
import logging
import math
import struct
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from tifffile import COMPRESSION, TiffFile, TiffPage

from jumpline.formats.maps.geotiff_keys import GeoKeys
from jumpline.formats.maps.height_files import (
    MOST_POINTS,
    HeightFile,
    band_metadata,
    too_many_heights,
    with_stated_measure,
    with_wgs84_assumed,
)
from jumpline.formats.maps.heights import Heights
from jumpline.i18n import _
from jumpline.model.geometry import Point
from jumpline.problems import InputError, file_error

# packaging/jumpline.spec keeps the codecs of these alone. LERC is not among them, since tifffile drops its gaps.
_COMPRESSIONS = (
    COMPRESSION.NONE,
    COMPRESSION.LZW,
    COMPRESSION.ADOBE_DEFLATE,
    COMPRESSION.DEFLATE,
    COMPRESSION.PACKBITS,
    COMPRESSION.LZMA,
    COMPRESSION.ZSTD,
)
_DAMAGE = (ValueError, LookupError, TypeError, ArithmeticError, RuntimeError, OSError, struct.error)
_MOST_BYTES = 320_000_000  # in memory: the grid, and two copies of the piece that is being unpacked
_MOST_PAGES = 32  # in which a mask is looked for; the others are smaller copies
_TOP_ROW_FIRST = 1

logging.getLogger("tifffile").disabled = True  # it would print its own English account of a damaged file


def holds_heights(file: BinaryIO) -> bool:
    """Whether a TIFF has a place on the Earth, and numbers that are not a picture's colours."""
    try:
        with TiffFile(file, offset=0, name="") as tiff:
            page = tiff.pages.first
            is_placed = "ModelTiepointTag" in page.tags or "ModelTransformationTag" in page.tags
            is_signed_or_float = page.sampleformat != 1
            return is_placed and (is_signed_or_float or (page.samplesperpixel < 3 and page.bitspersample > 8))
    except _DAMAGE:
        return False  # the reader of pictures will say what is wrong


def read_geotiff(file: HeightFile) -> Heights:
    """Read a GeoTIFF that is in degrees or UTM. Raises InputError."""
    try:
        with TiffFile(io.BytesIO(file.data)) as tiff:
            return _read_heights(file, tiff)
    except _DAMAGE as error:
        raise file_error(file.path, _("This GeoTIFF is damaged or cut short. Download or export it again.")) from error


def _read_heights(file: HeightFile, tiff: TiffFile) -> Heights:
    page = tiff.pages.first
    tag = page.tags.valueof
    doubles = np.atleast_1d(tag("GeoDoubleParamsTag", ())).tolist()
    keys = GeoKeys(file.path, tag("GeoKeyDirectoryTag", ()), doubles, str(tag("GeoAsciiParamsTag", "")))
    (x, y), (across, down) = _corner_and_step(file.path, page)
    zone, datum = keys.zone_and_datum(may_be_degrees=abs(x) <= 360 and abs(y) <= 91)
    unit = keys.height_unit()
    if not keys.is_pixel_a_point:
        x, y = x + across / 2, y - down / 2
    values, gap = _values_and_gap(file.path, tiff)
    if down < 0:  # its south row is first
        values, y, down = values[::-1], y - down * (len(values) - 1), -down
    found = Heights(file.path.name, values, (x, y), (across, down), zone, gap=gap)
    found = replace(found, datum=datum) if datum else with_wgs84_assumed(found)
    if keys.has_vertical_system:
        found = _with_third_axis(found, page)
    return with_stated_measure(file, found, band_metadata(tag("GDAL_METADATA", ""), file.path), unit)


def _corner_and_step(path: Path, page: TiffPage) -> tuple[Point, Point]:
    """The grid's first corner, and the step east and south to the next value. Raises InputError."""
    tag = page.tags.valueof
    if tag("Orientation", _TOP_ROW_FIRST) != _TOP_ROW_FIRST:
        raise _unreadable_layout(path, _("its grid is turned from north"))
    if "ModelTransformationTag" in page.tags:
        x_by_column, x_by_row, _x_by_z, x, y_by_column, y_by_row, _y_by_z, y = tag("ModelTransformationTag")[:8]
        if x_by_row or y_by_column:
            raise _unreadable_layout(path, _("its grid is turned from north"))
        return (x, y), (x_by_column, -y_by_row)
    if "ModelPixelScaleTag" not in page.tags:
        raise _unreadable_layout(path, _("it is placed only by control points"))
    column, row, _stored, x, y = tag("ModelTiepointTag")[:5]
    across, down = tag("ModelPixelScaleTag")[:2]
    return (x - column * across, y + row * down), (across, down)


def _with_third_axis(found: Heights, page: TiffPage) -> Heights:
    """The grid with the scale and offset that its pixel scale and tie point give to heights, as GDAL reads them."""
    _across, _down, scale = page.tags.valueof("ModelPixelScaleTag", (0, 0, 0))
    if not scale or "ModelTiepointTag" not in page.tags:
        return found
    _column, _row, stored, _x, _y, height = page.tags.valueof("ModelTiepointTag")[:6]
    return replace(found, scale=scale, offset=height - stored * scale)


def _values_and_gap(path: Path, tiff: TiffFile) -> tuple[NDArray[Any], float]:
    """The stored values, and the one that stands for no data, for a tile that is left out and for what is masked."""
    page = tiff.pages.first
    _check_layout(path, page)
    assert page.dtype
    stated = str(page.tags.valueof("GDAL_NODATA", "")).replace(",", ".").strip("\0 ")
    gap = _gap_for(page.dtype, float(stated or "nan"))
    page.nodata = gap  # tifffile fills a sparse file with it
    values = page.asarray(maxworkers=1)
    for _number, other in zip(range(_MOST_PAGES), tiff.pages, strict=False):
        if isinstance(other, TiffPage) and other.is_mask and other.shape == page.shape:
            _check_layout(path, other)
            values[other.asarray(maxworkers=1) == 0] = gap
    return values, gap


def _gap_for(kind: np.dtype[Any], stated: float) -> float:
    """The stated value for no data if such numbers can hold it, and otherwise one that is no height."""
    if kind.kind == "f":
        with np.errstate(over="ignore"):
            return float(kind.type(stated))
    limits = np.iinfo(kind)
    if limits.min <= stated <= limits.max and stated.is_integer():
        return int(stated)
    return limits.min or limits.max


def _check_layout(path: Path, page: TiffPage) -> None:
    """Raise InputError unless the page is one band of plain numbers that fits in memory, or ValueError if damaged."""
    if page.samplesperpixel > 1:
        raise _unreadable_layout(path, _("it has {count} bands").format(count=page.samplesperpixel))
    if page.compression not in _COMPRESSIONS:
        name = getattr(page.compression, "name", page.compression)
        raise _unreadable_layout(path, _("it is compressed with {name}").format(name=name))
    if page.dtype is None or page.dtype.kind == "c":
        raise _unreadable_layout(path, _("its numbers are of an unusual kind"))
    piece = 0 if page.compression == COMPRESSION.NONE else math.prod(page.chunks) * page.dtype.itemsize
    if page.size > MOST_POINTS or page.nbytes > _MOST_BYTES:
        raise too_many_heights(path, min(MOST_POINTS, _MOST_BYTES // page.dtype.itemsize))
    if page.nbytes + 2 * piece > _MOST_BYTES:
        raise _unreadable_layout(path, _("it is packed in pieces too large to unpack"))
    ends = np.add(page.dataoffsets, page.databytecounts)
    if len(ends) != math.prod(page.chunked) or ends.max() > page.parent.filehandle.size:
        raise ValueError("Some strips or tiles are missing.")


def _unreadable_layout(path: Path, cause: str) -> InputError:
    message = _(
        "Jumpline cannot read this GeoTIFF, because {cause}. In QGIS, export its heights again as one band of Float32, "
        "in WGS 84 (EPSG:4326)."
    )
    return file_error(path, message.format(cause=cause))
