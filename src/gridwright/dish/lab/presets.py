"""DNA programs worth watching.

They were picked from those with few `compressed_bits` in two surveys:
`--size 161 --fill center --days 78 --count 40000` and `--size 96 --days 300 --count 30000`.
"""

from typing import NamedTuple

from gridwright.dish.rules import MOST_DENSITY, Case, Culture, Dna

_ONE_CELL, _NOISE = "center", "noise1"
_SHOWCASE_SIDE, _SHOWCASE_DAYS = 101, 48  # few enough for the plain rules to judge


class Preset(NamedTuple):
    name: str
    about: str
    dna: Dna
    side: int
    start: str  # as the playground's address spells it


PRESETS = (
    Preset(
        "Snowflake",
        "Four arms bud, and their buds bud again.",
        (0, 1, -2, 3, 0, -3, 0, 2, 2, 0, -1, 0, 3, 1, 1, -1),
        255,
        _ONE_CELL,
    ),
    Preset(
        "Rose window",
        "A bright rim round a restless middle.",
        (0, -1, 1, 1, 0, 1, 1, -2, -2, 3, 0, -2, 3, -3, -2, -1),
        255,
        _ONE_CELL,
    ),
    Preset(
        "Frost",
        "A thin, pale culture that spreads at full speed.",
        (0, 1, -1, -2, -2, -1, 1, 0, -2, 1, 0, 1, -1, -3, -2, -1),
        255,
        _ONE_CELL,
    ),
    Preset(
        "Cobweb",
        "Spokes and threads in a square frame.",
        (0, 2, 0, 2, 1, 1, 1, -1, -2, -2, -2, -1, 0, 1, 1, -2),
        255,
        _ONE_CELL,
    ),
    Preset(
        "Lace",
        "A sparse colony, more holes than cells.",
        (0, 3, 1, -1, -2, -3, -3, 3, 0, -2, -3, 0, 2, -1, -3, -1),
        255,
        _ONE_CELL,
    ),
    Preset(
        "Mandala",
        "Chaos that never loses its symmetry.",
        (0, 2, -1, 1, 2, -3, 3, -2, 3, 3, 2, 1, -2, 2, -3, -3),
        255,
        _ONE_CELL,
    ),
    Preset(
        "Borders",
        "Two checkerboards, out of step, fight along their edges.",
        (1, 1, 3, 2, 3, 1, -1, 3, 3, -1, -3, -3, -3, -1, -2, 0),
        160,
        _NOISE,
    ),
    Preset(
        "Embers",
        "Most of it dies; a few patches smoulder on.",
        (0, 3, 0, -3, 2, 3, 3, -3, 3, -3, -3, -3, 1, 1, -1, -2),
        160,
        _NOISE,
    ),
    Preset(
        "Sparks",
        "Small flaws flicker through a full dish.",
        (2, 3, -1, -2, 1, -2, 2, 2, 1, 3, 3, 2, 1, -1, 1, 0),
        160,
        _NOISE,
    ),
    Preset(
        "Circuit",
        "Noise sets into wires.",
        (1, -1, -2, -2, -3, -1, -2, 2, 3, 2, 3, 2, 2, -3, 0, -1),
        160,
        _NOISE,
    ),
    Preset(
        "Mould",
        "Dark blots gnaw at a crowded culture.",
        (0, 3, -2, 0, 0, -1, -2, 1, 1, -1, 3, 0, -1, 2, 1, 0),
        160,
        _NOISE,
    ),
    Preset(
        "Runes",
        "Short strokes are left on empty land.",
        (0, 3, 3, -1, -3, -1, -3, 0, 3, 3, -1, 2, 2, -3, -1, -3),
        160,
        _NOISE,
    ),
)


def showcase(seed: int) -> Case:
    """One cell, under one of the presets that start so."""
    dnas = [preset.dna for preset in PRESETS if preset.start == _ONE_CELL]
    half, empty = _SHOWCASE_SIDE // 2, bytes(_SHOWCASE_SIDE)
    dish = (*[empty] * half, bytes([MOST_DENSITY]).center(_SHOWCASE_SIDE, b"\0"), *[empty] * half)
    return Case((Culture(dish, dnas[seed % len(dnas)], _SHOWCASE_DAYS),))
