"""Patterns and PNG files, as starts and as we write them."""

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

from gridwright.dish import new_dish, read_start, write_dish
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
MACROCELL = "[M2] (any)\n#R Any:P4,2\n#G 7\n1 0 0 0 0\n1 0 0 1 2\n2 0 2 1 0\n"
DENSITIES = st.integers(0, 3)
RAMP = np.array([[0, 1, 2, 3]], np.uint8)


def png_of(picture):
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def assert_read_back(folder, cells, dna=DNA):
    for name in "a.mc", "a.rle", "a.png":
        write_dish(folder / name, cells, dna, day=10**20)
        start = read_start(folder / name)
        assert np.array_equal(start.cells, cells)
        assert start[1:] == (dna, None, (), 10**20)
    assert max(map(len, (folder / "a.rle").read_text().splitlines())) <= 70


@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=140), elements=DENSITIES))
def test_we_read_what_we_write(tmp_path_factory, cells):
    assert_read_back(tmp_path_factory.mktemp("saved"), cells, (2, *DNA[1:]))


@pytest.mark.parametrize("size", [(16_000, 11), (800, 800)])
def test_a_dish_goes_on_across_chunks(tmp_path, size):
    assert_read_back(tmp_path, new_dish(*size))


@pytest.mark.parametrize("name", ["a.mc", "a.rle"])
def test_the_corners_of_a_vast_dish_are_kept(tmp_path, name):
    text = "x = 0, y = 0, rule = A:P1000000000\nA999999999$999999959.39B2C!"
    (tmp_path / "first.txt").write_text(text)
    write_dish(tmp_path / name, read_start(tmp_path / "first.txt", sparse=True).cells, DNA)
    dish = read_start(tmp_path / name, sparse=True).cells
    assert dish.counts() == (10**18 - 42, 1, 39, 2)
    assert (dish[:1, :2].tolist(), dish[-1:, -3:].tolist()) == ([[1, 0]], [[2, 3, 3]])
    with pytest.raises(InputError, match="fits in memory"):
        read_start(tmp_path / name)


def test_a_png_of_a_large_dish_is_its_colony_and_keeps_its_place(tmp_path):
    cells = np.zeros((50, 5001), np.uint8)
    cells[7:9, 4000:4004] = RAMP[:, ::-1]
    assert_read_back(tmp_path, cells)
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (3, 2)


def test_a_macrocell_is_read_however_it_is_saved(tmp_path, as_saved):
    (tmp_path / "a.txt").write_bytes(as_saved(MACROCELL))
    start = read_start(tmp_path / "a.txt")
    assert (start.cells.tolist(), start.day) == ([[0, 0, 0, 0], [0, 0, 1, 2]], 7)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[M2]", "[M3]", "line 1: expected [M2]"),
        ("0 1 2", "0 1 4", "line 5: expected densities from 0 to 3"),
        ("2 0 2", "2 0 3", "line 6: expected a level from 1 to 64, and earlier nodes"),
        ("2 0 2", "3 0 2", "line 6: expected a level"),
        ("2 0 2", "2 2", "line 6: expected a node such as"),
        ("P4,2", "P2,2", "only within the plane of 2 x 2"),
        ("#G 7", "#G -7", "a generation of 0 or more"),
        ("#G 7", "#C 4 nodes, written by Gridwright", "is it cut short?"),
    ],
)
def test_a_damaged_macrocell_is_refused(tmp_path, old, new, message):
    (tmp_path / "a.mc").write_text(MACROCELL.replace(old, new))
    with pytest.raises(InputError, match=re.escape(message)):
        read_start(tmp_path / "a.mc")


@pytest.mark.parametrize(
    "text", ["AB$.C!", "x = 0, y = 0\nAB$.C!", "x = 1, y = 1\nAB$.C!", "x = 2, y = 2\nAB$.C"]
)
def test_the_runs_decide_where_a_header_falls_short(text):
    pattern = parse_rle(text)
    assert np.array_equal(pattern.cells, [[1, 2], [0, 3]])
    assert ["cut short" in each for each in pattern.warnings] == [True] * ("!" not in text)


def test_a_picture_may_be_larger_than_a_case(tmp_path, monkeypatch):
    monkeypatch.setattr("gridwright.dish.lab.starts.MOST_FILE_BYTES", 100)
    write_dish(tmp_path / "a.txt", cells := new_dish(2, 17_000), DNA)
    assert np.array_equal(read_start(tmp_path / "a.txt").cells, cells)


def test_pos_places_a_pattern_in_its_plane_however_it_is_saved(tmp_path, as_saved):
    (tmp_path / "a.RLE").write_bytes(as_saved(PATTERN))
    start = read_start(tmp_path / "a.RLE")
    assert start.cells.tolist() == [[0] * 4, [0] * 4, [0, 1, 1, 0], [0, 0, 3, 3], [0] * 4]
    assert start[1:] == (None, None, (), 7)


def test_without_a_plane_the_pattern_is_the_dish():
    pattern = parse_rle("#CXRLE Pos=70,-9\nx=2,y=3,rule=B3/S23\no2$bo!")
    assert np.array_equal(pattern.cells, [[1, 0], [0, 0], [0, 1]])


def test_an_empty_pattern_is_an_empty_plane():
    assert np.array_equal(parse_rle("x = 0, y = 0, rule = A:P2,1\n!").cells, [[0, 0]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected a header"),
        ("#C\nx = 3\n3A!", "line 2: expected a header"),
        ("x = 2, y = 2\nAB$\nAD!", "line 3: expected a state of .ABC, a $ or a count"),
        ("x = 2, y = 2\npA!", "line 2: expected a state"),
        ("x = 2, y = 2\nA9999999999$A!", "the height"),
        ("x = 2, y = 2\n" + "9" * 11 + "A!", "at most 10 digits"),
        ("x = 2, y = 2\n" + "9 " * 11 + "A!", "at most 10 digits"),
        ("x = 2, y = 2\n" + "9 " * 70_000 + "A!", "at most 10 digits"),
        ("x = 1, y = 1, rule = A:T9,9\nA!", "four walls"),
        ("x = 1, y = 1, rule = A:P9,0\nA!", "four walls"),
        ("x = 3, y = 1, rule = A:P2,2\n3A!", "only within the plane"),
        ("#CXRLE Pos=-2,0\nx = 1, y = 1, rule = A:P2,2\nA!", "only within the plane"),
        ("x = 1, y = 1, rule = A:P2000000000,2000000000\nA!", "the width"),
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


def png_from(rows, width, height, bits=8, colour=0, interlaced=0, **chunks):
    header = struct.pack(">II5B", width, height, bits, colour, 0, 0, interlaced)
    chunks = {"IHDR": header, **chunks, "IDAT": zlib.compress(rows), "IEND": b""}
    named = (kind.encode() + data for kind, data in chunks.items())
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(f">I{len(each)}sI", len(each) - 4, each, zlib.crc32(each)) for each in named
    )


@pytest.mark.parametrize("interlaced", [0, 1])
def test_a_png_must_hold_the_rows_that_it_declares(tmp_path, interlaced):
    (tmp_path / "a.png").write_bytes(png_from(b"\0\xff" * 100, 1, 100, interlaced=interlaced))
    assert read_start(tmp_path / "a.png").cells.tolist() == [[3]] * 100
    (tmp_path / "a.png").write_bytes(png_from(b"\0\xff" * 99, 1, 100, interlaced=interlaced))
    with pytest.raises(InputError, match="fewer than the 100 rows"):
        read_start(tmp_path / "a.png")


@pytest.mark.parametrize(
    ("bits", "colour", "row", "white", "densities"),
    [
        (1, 0, "80", "0001", [0, 0]),
        (2, 0, "e0", "0003", [0, 2]),
        (4, 0, "fa", "000f", [0, 2]),
        (8, 0, "ffaa", "00ff", [0, 2]),
        (16, 2, "ff" * 6 + "aa" * 6, "ff" * 6, [0, 2]),
    ],
)
def test_transparent_white_is_empty_at_any_depth(tmp_path, bits, colour, row, white, densities):
    content = png_from(bytes.fromhex(f"00{row}"), 2, 1, bits, colour, tRNS=bytes.fromhex(white))
    (tmp_path / "a.png").write_bytes(content)
    assert read_start(tmp_path / "a.png").cells.tolist() == [densities]
