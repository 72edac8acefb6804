"""How large a picture of the map may be: 12,000 pixels across, 250 million in all, and a tabletop's bytes."""

import pytest

from jumpline.model.map_options import MapOptions
from jumpline.problems import InputError
from jumpline.sheets.map_pictures import encode_map, map_as_svg, preview_map_picture
from samples import view


def size_in_words(depth, width, is_vector=False):
    """Of a board 100 m wide and so deep, in a picture of that width. Only a small copy is drawn."""
    board = view(f"board: {{width: 100, height: {depth}}}")
    return preview_map_picture(board, MapOptions(board_only=True, width=width), 50, is_vector=is_vector)[1]


@pytest.mark.parametrize("is_vector", [False, True])
def test_a_picture_may_be_twelve_thousand_pixels_wide_and_no_wider(is_vector):
    assert size_in_words(25, 12_000, is_vector) == "12000 × 3000 pixels"
    with pytest.raises(InputError, match="12001 × 3000 pixels, which is too large"):
        size_in_words(25, 12_001, is_vector)


def test_a_deep_picture_is_limited_by_its_area_unless_it_is_a_vector_drawing():
    assert size_in_words(250, 10_000) == "10000 × 25000 pixels"
    with pytest.raises(InputError, match="10002 × 25005 pixels, which is too large"):
        size_in_words(250, 10_002)
    assert size_in_words(250, 10_002, is_vector=True) == "10002 × 25005 pixels"
    drawing = map_as_svg(view("board: {width: 100, height: 250}"), MapOptions(board_only=True, width=10_002))
    assert b'viewBox="0 0 10002 25005"' in drawing


def test_a_file_may_be_as_large_as_a_tabletop_takes_and_no_larger(monkeypatch):
    board, options = view("board: {width: 30, height: 20}"), MapOptions(width=200, most_bytes=10_000_000)
    monkeypatch.setattr("jumpline.sheets.pictures.encode_image", lambda _image, _kind: bytes(10_000_000))
    assert len(encode_map(board, options, "PNG")) == 10_000_000
    monkeypatch.setattr("jumpline.sheets.pictures.encode_image", lambda _image, _kind: bytes(10_000_001))
    with pytest.raises(InputError, match="larger than 10 MB"):
        encode_map(board, options, "PNG")
