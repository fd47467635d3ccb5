"""A frame of a replay as a picture."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

from gridwright.dish.colours import DENSITY_COLOURS, WRONG_COLOUR
from gridwright.dish.marks import Marks
from gridwright.dish.rules import MOST_DENSITY
from gridwright.dish.window import LEVELS, Window

RING_COLOUR = "#ffffff"

_CODES = 64
_FAINTEST = 0.6  # the density as which the thinnest life is drawn, so that it shows
_LEAST_RING = 7  # pixels beyond what it rings


@cache
def palette(is_exact: bool) -> NDArray[np.uint8]:
    """Red, green and blue for each code."""
    codes = np.arange(_CODES)
    densities = (
        codes & MOST_DENSITY if is_exact else np.maximum(codes / LEVELS, _FAINTEST * (codes > 0))
    )
    channels = zip(*map(ImageColor.getrgb, DENSITY_COLOURS))
    ramps = [np.interp(densities, range(MOST_DENSITY + 1), channel) for channel in channels]
    return np.column_stack(ramps).round().astype(np.uint8)


def draw_frame(codes: NDArray[np.uint8], window: Window, marks: Marks, scale: int) -> Image.Image:
    high, wide = (scale * each for each in window.stretch)
    picture = Image.fromarray(palette(window.is_exact)[codes].repeat(high, 0).repeat(wide, 1))
    pen, weight = ImageDraw.Draw(picture), 1 + scale // 10
    for place in marks.crosses:
        y, x = divmod(place, codes.shape[1])
        left, top, right, bottom = x * wide, y * high, (x + 1) * wide - 1, (y + 1) * high - 1
        pen.line((left, top, right, bottom), WRONG_COLOUR, weight)
        pen.line((left, bottom, right, top), WRONG_COLOUR, weight)
    if marks.ring:
        left, top, right, bottom = (edge * side for edge, side in zip(marks.ring, (wide, high) * 2))
        for colour, gap in (RING_COLOUR, _LEAST_RING), (WRONG_COLOUR, _LEAST_RING - 2):
            pen.rectangle(
                (left - gap, top - gap, right + gap - 1, bottom + gap - 1), None, colour, 3
            )
    return picture
