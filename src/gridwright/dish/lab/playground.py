"""What the playground's script is given: its presets, its colours and its first experiment."""

import base64
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright.dish.arguments import checked_cells, checked_dna
from gridwright.dish.colours import DENSITY_COLOURS
from gridwright.dish.formats import SYMBOLS
from gridwright.dish.lab.presets import PRESETS
from gridwright.dish.lab.starts import Fill, new_dish
from gridwright.dish.simulation import simulate
from gridwright.errors import checked_integer

MOST_SIDE = 1024
_MOST_PAGE_DAYS, _MOST_PAGE_WORK = 10**5, 10**9  # either takes a browser a few seconds


def playground_data(
    cells: ArrayLike | None,
    dna: Iterable[int] | None,
    days: int,
    threads: int | None,
    work_limit: float,
) -> dict[str, Any]:
    """What is None comes from the first preset. Raises InputError."""
    preset = PRESETS[0]
    start = (
        new_dish(preset.side, preset.side, Fill.CENTER) if cells is None else checked_cells(cells)
    )
    checked_integer("each side of a dish to play with", max(start.shape), 1, MOST_SIDE)
    changes = preset.dna if dna is None else checked_dna(dna)
    days = checked_integer("days", days, least=0)
    if is_far := days > _MOST_PAGE_DAYS or start.size * days > _MOST_PAGE_WORK:
        start = simulate(start, changes, days, threads=threads, work_limit=work_limit)
    height, width = start.shape
    first = {"width": width, "height": height, "day": 0 if is_far else days, "dna": changes}
    return {
        "first": first
        | {"start": preset.start if cells is None and not is_far else _spelled(start)},
        "opensPaused": days > 0,
        "presets": [preset._asdict() for preset in PRESETS],
        "colours": DENSITY_COLOURS,
        "symbols": SYMBOLS,
        "mostSide": MOST_SIDE,
    }


def _spelled(cells: NDArray[Any]) -> str:
    """As `experiment.js` spells a start that has no name."""
    packed = zlib.compress(cells.astype(np.uint8).tobytes())
    return "cells." + base64.urlsafe_b64encode(packed).decode().rstrip("=")
