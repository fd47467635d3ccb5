"""Patterns and PNG files as starts."""

import io
import re
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

from gridwright.dish import new_dish, read_start
from gridwright.dish.lab.golly import rle_lines
from gridwright.dish.lab.rle import parse_rle
from gridwright.errors import InputError

DNA = (0, 3, -1, -1, 3, 0, -1, 1, -1, 2, -1, -3, 1, 0, 3, -1)
PATTERN = """#N A hook
#CXRLE Pos=-1,0 Gen=7
x = 3, y = 2, rule = Any:P4,5
2Ab$
#C why not
.
2C!
The end"""
RAMP = np.array([[0, 1, 2, 3]], np.uint8)


def png_of(picture):
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


@given(
    arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=40), elements=st.integers(0, 3))
)
def test_we_read_what_we_write(cells):
    pattern = parse_rle("".join(rle_lines(cells, DNA)))
    assert (pattern.cells.tolist(), pattern.dna, pattern.warnings) == (cells.tolist(), DNA, ())


def test_runs_go_on_across_chunks():
    cells = new_dish(100_000, 3)
    assert np.array_equal(parse_rle("".join(rle_lines(cells, DNA))).cells, cells)


def test_pos_places_a_pattern_in_its_plane_however_it_is_saved(tmp_path, as_saved):
    (tmp_path / "a.RLE").write_bytes(as_saved(PATTERN))
    start = read_start(tmp_path / "a.RLE")
    assert start.cells.tolist() == [[0] * 4, [0] * 4, [0, 1, 1, 0], [0, 0, 3, 3], [0] * 4]
    assert start[1:] == (None, None, ())


def test_without_a_plane_the_pattern_is_the_dish():
    pattern = parse_rle("#CXRLE Pos=70,-9\nx=2,y=3,rule=B3/S23\no2$bo!")
    assert pattern.cells.tolist() == [[1, 0], [0, 0], [0, 1]]


def test_an_empty_pattern_is_an_empty_plane():
    assert parse_rle("x = 0, y = 0, rule = A:P2,1\n!").cells.tolist() == [[0, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected a header"),
        ("#C\n3A!", "line 2: expected a header"),
        ("x = 2, y = 2\nAB$\nAD!", "line 3: expected a state of .ABC, a $ or a count"),
        ("x = 2, y = 2\nAB$A", "is it cut short?"),
        ("x = 2, y = 2\nABC!", "only within x = 2, y = 2"),
        ("x = 2, y = 2\nA9999999999$A!", "only within"),
        ("x = 2, y = 2\n" + "9" * 11 + "A!", "at most 10 digits"),
        ("x = 2, y = 2\n" + "9 " * 11 + "A!", "at most 10 digits"),
        ("x = 2, y = 2\n" + "9 " * 70_000 + "A!", "at most 10 digits"),
        ("x = 0, y = 0\n!", "x and y above 0"),
        ("x = 1, y = 1, rule = A:T9,9\nA!", "four walls"),
        ("x = 1, y = 1, rule = A:P9,0\nA!", "four walls"),
        ("x = 3, y = 1, rule = A:P2,2\nA!", "within its plane"),
        ("#CXRLE Pos=-2,0\nx = 1, y = 1, rule = A:P2,2\nA!", "found 1 x 1 at -2,0"),
        ("x = 1, y = 1, rule = A:P2000000000,2000000000\nA!", "fits in memory"),
    ],
    ids=lambda text: text[:30],
)
def test_a_damaged_pattern_is_refused(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse_rle(text)


@pytest.mark.parametrize("mode", ["L", "LA", "P", "RGB", "RGBA", "I;16"])
def test_every_kind_of_png_runs_from_black_to_white(tmp_path, mode):
    greys = np.array([[0, 42, 43, 127, 128, 212, 213, 255]], np.uint8)
    deep = Image.fromarray(greys.astype(np.uint16) * 257)
    (deep if mode == "I;16" else Image.fromarray(greys).convert(mode)).save(tmp_path / "a.png")
    assert read_start(tmp_path / "a.png").cells.tolist() == [[0, 0, 1, 1, 2, 2, 3, 3]]


def test_what_is_transparent_is_empty(tmp_path):
    picture = Image.new("RGB", (4, 1), "white")
    picture.putalpha(Image.fromarray(85 * RAMP))
    picture.save(tmp_path / "a.png")
    assert read_start(tmp_path / "a.png").cells.tolist() == RAMP.tolist()
    Image.fromarray(RAMP.astype(np.uint16) * 21845).save(tmp_path / "a.png", transparency=65535)
    assert read_start(tmp_path / "a.png").cells.tolist() == [[0, 1, 2, 0]]


def test_no_damage_to_a_png_goes_unnoticed(tmp_path):
    whole, path = png_of(Image.fromarray(85 * RAMP)), tmp_path / "a.png"
    for at in range(len(whole) - 12):  # the last chunk is empty
        for damaged in whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]:
            path.write_bytes(damaged)
            with pytest.raises(InputError, match=r"a\.png: expected a whole PNG"):
                read_start(path)


def test_a_huge_png_is_refused_by_its_header(tmp_path):
    whole = png_of(Image.fromarray(RAMP))
    header = b"IHDR" + struct.pack(">II", 99_999, 99_999) + whole[24:29]
    huge = whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:]
    (tmp_path / "a.png").write_bytes(huge)
    with pytest.raises(InputError, match="at most 16,384 pixels a side, found 99,999"):
        read_start(tmp_path / "a.png")
