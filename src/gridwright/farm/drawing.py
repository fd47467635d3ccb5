"""How the farm looks, in the page and in pictures alike. Shape and lightness tell what hue does.

mark        a polygon inside a cell, whose side is 1
tile        a colour, with any mark on it
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from gridwright.farm.land import BARE, FIELDS, GATE, ROAD, ROCK, SIZE
from gridwright.farm.rules import Effect

WARNING_PLANTS = 90
INK, HALO = "#14181f", "#ffffff"  # the action's rectangle
ALARM = "#e0004d"  # the ring about crop that has just turned to rock

_SMOOTHING = 4  # a mark is drawn so many times larger, then reduced


class Mark(NamedTuple):
    colour: str
    points: tuple[tuple[float, float], ...]


class Tile(NamedTuple):
    name: str
    colour: str
    mark: Mark | None = None


def _mark(colour: str, *tenths: float) -> Mark:
    sides = [tenth / 10 for tenth in tenths]
    return Mark(colour, tuple(zip(sides[::2], sides[1::2], strict=True)))


def _field(plants: int) -> Tile:
    name = f"field of {plants}"
    if plants >= WARNING_PLANTS:
        warning = _mark(INK, 5, 1.5, 8.8, 8.5, 1.2, 8.5)
        return Tile(f"{name}, which turns to rock at {ROCK}", "#ffc933", warning)
    ripeness = (plants / WARNING_PLANTS) ** 0.7  # most crops are harvested young
    young, old = (0xDD, 0xEE, 0xB4), (0x12, 0x74, 0x52)
    shade = bytes(round(a + (b - a) * ripeness) for a, b in zip(young, old, strict=True))
    return Tile(name, f"#{shade.hex()}")


_SOIL = "#f8f1e3"
TILES = {
    BARE: Tile("bare", _SOIL),
    **{plants: _field(plants) for plants in FIELDS},
    ROCK: Tile("rock", "#d9d5cc", _mark("#6c7079", 0.5, 9, 1, 4, 4, 1, 8, 2, 9.5, 6, 9, 9)),
    GATE: Tile("gate", "#8a3ffc", _mark(HALO, 5, 1, 9, 5, 5, 9, 1, 5)),
    ROAD: Tile("road", "#39415a"),
}
# What an action did to a cell. The cross has a white ground, so that it shows on any tile.
TAKEN = (_mark("#1f66c1", 3, 3, 7, 3, 7, 7, 3, 7),)
SKIPPED = (
    _mark(HALO, 0.5, 0.5, 9.5, 0.5, 9.5, 9.5, 0.5, 9.5),
    _mark("#a3123f", 2.5, 1, 9, 7.5, 7.5, 9, 1, 2.5),
    _mark("#a3123f", 7.5, 1, 9, 2.5, 2.5, 9, 1, 7.5),
)

# The overlay's bands, each by the least distance in it.
DISTANCE_BANDS = (
    (0, "#fffbe0"),
    (11, "#e3f2c1"),
    (21, "#b5e0c0"),
    (31, "#7fcbc4"),
    (46, "#4fb0cc"),
    (71, "#4597cf"),
    (101, "#477bc9"),
    (201, "#5058c4"),
)


def draw_land(
    cells: bytes, effect: Effect, corners: Sequence[int], petrified: Sequence[int], scale: int
) -> Image.Image:
    """`corners` are those of the action's rectangle, if it has one."""
    picture = Image.new("RGB", (SIZE * scale, SIZE * scale))
    marks = dict.fromkeys(effect.taken, TAKEN) | dict.fromkeys(effect.skipped, SKIPPED)
    for cell, held in enumerate(cells):
        row, column = divmod(cell, SIZE)
        picture.paste(_sprite(held, marks.get(cell, ()), scale), (column * scale, row * scale))
    pen, weight = ImageDraw.Draw(picture), max(1, scale // 6)
    if corners:
        x1, y1, x2, y2 = corners
        for colour, margin in [(HALO, weight + 1), (INK, weight - 1)]:
            start = (x1 - 1) * scale - margin - 1, (y1 - 1) * scale - margin - 1
            end = x2 * scale + margin, y2 * scale + margin
            pen.rectangle([start, end], outline=colour, width=weight)
    for cell in petrified:
        y, x = divmod(cell, SIZE)
        ring = [side * scale for side in (x - 0.5, y - 0.5, x + 1.5, y + 1.5)]
        pen.ellipse(ring, outline=ALARM, width=weight + 1)
    return picture


@lru_cache(maxsize=3 * len(TILES))
def _sprite(held: int, effect: tuple[Mark, ...], scale: int) -> Image.Image:
    tile, side = TILES[held], scale * _SMOOTHING
    sprite = Image.new("RGB", (side, side), tile.colour)
    for colour, points in filter(None, [tile.mark, *effect]):
        ImageDraw.Draw(sprite).polygon([(x * side, y * side) for x, y in points], colour)
    return sprite.reduce(_SMOOTHING)
