"""How the farm looks, in the page and in pictures alike. Shape and lightness tell what hue does.

mark        a polygon inside a cell, whose side is 1
tile        a colour, with any mark on it
"""

from typing import NamedTuple

from gridwright.farm.land import BARE, FIELDS, GATE, ROAD, ROCK

WARNING_PLANTS = 90
INK, HALO = "#14181f", "#ffffff"  # the action's rectangle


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
TAKEN = _mark("#1f66c1", 3, 3, 7, 3, 7, 7, 3, 7)
SKIPPED = _mark(
    "#c2255c", 2, 0, 5, 3, 8, 0, 10, 2, 7, 5, 10, 8, 8, 10, 5, 7, 2, 10, 0, 8, 3, 5, 0, 2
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
