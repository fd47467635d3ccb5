"""Reading a dish from a PNG: a cell a pixel, from black as density 0 to white as 3."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngImageFile

from gridwright.dish.arguments import check_fits
from gridwright.dish.formats import MOST_SIDE
from gridwright.dish.rules import MOST_DENSITY
from gridwright.errors import InputError, excerpt
from gridwright.files import FilePath

_DECODING_BYTES = 13  # a pixel: two pictures with colour and opacity, and two of grey
_NEAREST_DENSITY = [round(grey * MOST_DENSITY / 255) for grey in range(256)]


def read_png(path: FilePath) -> NDArray[np.uint8]:
    """What is transparent lies on black. Raises InputError."""
    try:
        # `Image.open` would apply Pillow's own limit on size, which is below ours.
        with PngImageFile(path) as picture:
            _check_size(*picture.size)
            picture.verify()  # only this reads the checksums, and it leaves nothing to load
        with PngImageFile(path) as picture:
            return np.asarray(_grey(picture).point(_NEAREST_DENSITY))
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError, IndexError) as error:
        if reason := getattr(error, "strerror", None):
            raise InputError(f"expected a readable file ({reason})") from error
        raise InputError(f"expected a whole PNG ({excerpt(str(error), width=100)})") from error


def _check_size(width: int, height: int) -> None:
    if max(width, height) > MOST_SIDE:
        found = f"{width:,} x {height:,}"
        raise InputError(f"expected at most {MOST_SIDE:,} pixels a side, found {found}")
    check_fits(height, width, _DECODING_BYTES)


def _grey(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16 bits, which `convert` would clip and not scale
        greys = np.asarray(picture)
        opaque = greys != picture.info.get("transparency", -1)
        return Image.fromarray((greys >> 8).astype(np.uint8) * opaque)
    if picture.has_transparency_data:
        coloured = picture.convert("RGBA")
        return ImageChops.multiply(coloured.convert("L"), coloured.getchannel("A"))
    return picture.convert("L")
