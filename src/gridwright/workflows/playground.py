"""The dish's playground: one offline page on which a culture is alive."""

import base64
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright.dish import Fill, new_dish, simulate
from gridwright.dish.arguments import checked_cells, checked_dna
from gridwright.dish.colours import DENSITY_COLOURS
from gridwright.dish.engine.budget import WORK_LIMIT
from gridwright.dish.formats import SYMBOLS
from gridwright.dish.lab.presets import PRESETS
from gridwright.errors import checked_integer
from gridwright.files import FilePath, write_text
from gridwright.viewer.document import asset, document, home_link, json_text

__all__ = ["write_playground"]

TITLE = "The dish playground"
MOST_SIDE = 1024

_MOST_PAGE_DAYS, _MOST_PAGE_WORK = 10**5, 10**9  # either takes a browser a few seconds
_PACKAGE = "gridwright.dish"


def write_playground(
    path: FilePath,
    cells: ArrayLike | None = None,
    dna: Iterable[int] | None = None,
    days: int = 0,
    *,
    first_day: int = 0,
    threads: int | None = None,
    work_limit: float = WORK_LIMIT,
) -> None:
    """The page opens `days` after `first_day`. Its first preset stands in for what is absent.

    A day too far for a browser is grown here, and becomes the start. Raises GridwrightError.
    """
    preset = PRESETS[0]
    start = (
        new_dish(preset.side, preset.side, Fill.CENTER) if cells is None else checked_cells(cells)
    )
    checked_integer("each side of a dish to play with", max(start.shape), 1, MOST_SIDE)
    changes = preset.dna if dna is None else checked_dna(dna)
    days = checked_integer("days", days, least=0)
    height, width = start.shape
    first: dict[str, Any] = {"width": width, "height": height, "dna": changes, "day": days}
    if first_day := checked_integer("`first_day`", first_day, least=0):
        first["firstDay"] = str(first_day)
    if days > _MOST_PAGE_DAYS or start.size * days > _MOST_PAGE_WORK:
        grown = simulate(start, changes, days, threads=threads, work_limit=work_limit)
        first |= {"start": _spelled(grown), "firstDay": str(first_day + days), "day": 0}
    elif cells is not None:
        first["start"] = _spelled(start)
    write_text(path, playground_page(first, opens_paused=days > 0))


def playground_page(
    first: dict[str, Any], opens_paused: bool = False, home: str | None = None
) -> str:
    """`first` is an experiment, as in `experiment.js`. What it lacks is the first preset's."""
    preset = PRESETS[0]
    usual = {"width": preset.side, "height": preset.side, "dna": preset.dna, "start": preset.start}
    data = {
        "first": {**usual, "day": 0, **first},
        "opensPaused": opens_paused,
        "presets": [each._asdict() for each in PRESETS],
        "colours": DENSITY_COLOURS,
        "symbols": SYMBOLS,
        "mostSide": MOST_SIDE,
    }
    body = asset("play.html", _PACKAGE).format(
        home=home_link(home), title=TITLE, data=json_text(data)
    )
    scripts = [asset(name) for name in ("dom.js", "board.js")]
    scripts += [asset(name, _PACKAGE) for name in ("stepper.js", "experiment.js", "play.js")]
    return document(TITLE, body, asset("play.css", _PACKAGE), "\n".join(scripts))


def _spelled(cells: NDArray[Any]) -> str:
    """As `experiment.js` spells a start that has no name."""
    packed = zlib.compress(cells.astype(np.uint8).tobytes())
    return "cells." + base64.urlsafe_b64encode(packed).decode().rstrip("=")
