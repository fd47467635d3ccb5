"""A dish as a PNG: a cell a pixel, from dark as density 0 to light as 3.

One that we wrote has the header of an RLE in its text, with the DNA, the day and its place.
"""

import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngImageFile, PngInfo

from gridwright.dish.arguments import check_fits
from gridwright.dish.colours import picture_of
from gridwright.dish.engine.kernel import Box, Cells
from gridwright.dish.engine.sparse import AnyDish, SparseDish, bounds_of
from gridwright.dish.formats import MOST_SIDE
from gridwright.dish.lab.golly import Pattern, check_within
from gridwright.dish.lab.rle import format_header, parse_header
from gridwright.dish.rules import MOST_DENSITY, Dna
from gridwright.errors import InputError, excerpt
from gridwright.files import FilePath

MOST_WHOLE_SIDE = 4096  # a larger dish is cropped to its colony

_KEYWORD = "Gridwright"
_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}  # by the type of colour
# The seven passes of an interlaced picture: the first column and row of each, and its steps.
_PASSES = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
_PASSES += [(0, 1, 1, 2)]
_DECODING_BYTES = 13  # a pixel: two pictures with colour and opacity, and two of grey
_NEAREST_DENSITY = [round(grey * MOST_DENSITY / 255) for grey in range(256)]


def pictured_box(dish: AnyDish) -> Box:
    """Raises InputError if it is too large."""
    box = Box(0, 0, *dish.shape)
    if max(dish.shape) > MOST_WHOLE_SIDE:
        box = bounds_of(dish) or Box(0, 0, 1, 1)
    _check_size(*box.shape[::-1])
    return box


def write_png(file: BinaryIO, dish: AnyDish, dna: Dna, day: int) -> None:
    box, text = pictured_box(dish), PngInfo()
    text.add_text(_KEYWORD, format_header(dish.shape, box, dna, day))
    cells = np.ascontiguousarray(dish[box.top : box.bottom, box.left : box.right], np.uint8)
    picture_of(cells).save(file, "PNG", pnginfo=text)


def read_png(path: FilePath) -> Pattern:
    """What is transparent lies on black. Raises InputError."""
    try:
        # `Image.open` would apply Pillow's own limit on size, which is below ours.
        with PngImageFile(path) as picture:
            _check_size(*picture.size)
            picture.verify()  # only this reads the checksums, and it leaves nothing to load
        with PngImageFile(path) as picture:
            _mend(picture, Path(path).read_bytes())
            cells = np.asarray(_grey(picture).point(_NEAREST_DENSITY))
            return _placed(cells, picture.info.get(_KEYWORD))
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError, IndexError, struct.error, zlib.error) as error:
        if reason := getattr(error, "strerror", None):
            raise InputError(f"expected a readable file ({reason})") from error
        raise InputError(f"expected a whole PNG ({excerpt(str(error), width=100)})") from error


def _check_size(width: int, height: int) -> None:
    if max(width, height) > MOST_SIDE:
        found = f"{width:,} x {height:,}"
        raise InputError(f"expected at most {MOST_SIDE:,} pixels a side, found {found}")
    check_fits(height, width, _DECODING_BYTES)


def _mend(picture: Image.Image, content: bytes) -> None:
    """Pillow takes missing rows to be black, and does not scale a transparent colour to 8 bits."""
    chunks = dict.fromkeys([b"IHDR", b"tRNS"], b"")
    inflater, held = zlib.decompressobj(), 0
    for kind, data in _chunks(content):
        chunks[kind] = data
        while kind == b"IDAT" and held < 8 * (picture.width + 1) * picture.height:
            if not (piece := inflater.decompress(data, 1 << 20)):
                break
            held, data = held + len(piece), inflater.unconsumed_tail
    width, height, bits, colour, _, _, is_interlaced = struct.unpack_from(">II5B", chunks[b"IHDR"])
    for left, top, across, down in _PASSES if is_interlaced else [(0, 0, 1, 1)]:
        if columns := len(range(left, width, across)):
            held -= len(range(top, height, down)) * (
                1 + -(-columns * bits * _CHANNELS[colour] // 8)
            )
    if held < 0:
        raise ValueError(f"it holds fewer than the {height:,} rows that it declares")
    if chunks[b"tRNS"] and picture.mode in ("L", "RGB"):
        keys = struct.unpack_from(f">{_CHANNELS[colour]}H", chunks[b"tRNS"])
        scaled = tuple(key >> 8 if bits == 16 else key * 255 // (2**bits - 1) for key in keys)
        picture.info["transparency"] = scaled if colour else scaled[0]


def _chunks(content: bytes) -> Iterator[tuple[bytes, bytes]]:
    at, kind = 8, b""
    while kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", content, at)
        yield kind, content[at + 8 : at + 8 + length]
        at += 12 + length


def _placed(cells: Cells, text: str | None) -> Pattern:
    if text is None:
        return Pattern(cells)
    header, _ = parse_header(text)
    if header.plane in (None, header.size):
        return Pattern(cells, header.dna, header.day)
    if header.size != cells.shape:
        doubt = "it has been resized, so its place in the dish is lost and it is the whole dish"
        return Pattern(cells, header.dna, header.day, (doubt,))
    assert header.plane
    top, left = header.place(header.plane)
    check_within(Box(top, left, top + cells.shape[0], left + cells.shape[1]), header.plane)
    return Pattern(SparseDish.shared(cells, header.plane, (top, left)), header.dna, header.day)


def _grey(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16 bits, which `convert` would clip and not scale
        greys = np.asarray(picture)
        opaque = greys != picture.info.get("transparency", -1)
        return Image.fromarray((greys >> 8).astype(np.uint8) * opaque)
    if picture.has_transparency_data:
        coloured = picture.convert("RGBA")
        return ImageChops.multiply(coloured.convert("L"), coloured.getchannel("A"))
    return picture.convert("L")
