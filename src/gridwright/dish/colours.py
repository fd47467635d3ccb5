"""How densities look. Each is lighter than the last, so that no hue needs telling from another."""

from typing import Any

from numpy.typing import NDArray
from PIL import Image

DENSITY_COLOURS = ("#151a30", "#35619b", "#4fbfa5", "#fbe98a")
WRONG_COLOUR = "#ff3d8b"


def picture_of(densities: NDArray[Any]) -> Image.Image:
    """A pixel for each cell, of an array of bytes."""
    picture = Image.fromarray(densities)
    picture.putpalette(bytes.fromhex("".join(DENSITY_COLOURS).replace("#", "")))
    return picture
