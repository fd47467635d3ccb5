"""A dish, day by day. The dishes of a counted case follow one another."""

import base64
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from gridwright.dish.arguments import as_array
from gridwright.dish.colours import DENSITY_COLOURS, WRONG_COLOUR, picture_of
from gridwright.dish.engine.recurrence import Cycle
from gridwright.dish.formats import SYMBOLS
from gridwright.dish.frames import TOTAL_SHIFT, WRONG, Frame, days_of, frames_of, spacing_for
from gridwright.dish.rules import MOST_DENSITY, Case, Dna
from gridwright.dish.simulation import grow
from gridwright.lines import plain_text
from gridwright.problem import Replay, Result

MOST_DISHES = 10


class Shot(NamedTuple):
    which: str  # such as "Dish 2, ", in a counted case
    dna: Dna
    frame: Frame

    @property
    def caption(self) -> str:
        day, codes, counts = self.frame
        wrong = np.count_nonzero(codes & WRONG)
        fault = f"; the output has {wrong:,} of those shown wrong" if wrong else ""
        when = f"{self.which}day {day:,}".capitalize()
        return f"{when}: {sum(counts[1:]):,} of {sum(counts):,} cells alive{fault}"


def replay(case: Case, output: str, result: Result) -> Replay:
    """Raises BudgetError for a case that is past the work limit."""
    cultures, shots = case.cultures[:MOST_DISHES], []
    lines = plain_text(output).split("\n", sum(culture.height + 1 for culture in cultures))
    for number, culture in enumerate(cultures, 1):
        cells = as_array(culture.dish)
        cycle = grow(cells, culture.dna, culture.days).cycle
        *frames, last = frames_of(cells, culture.dna, culture.days, cycle, len(cultures))
        frames.append(_marked(last, lines[: culture.height], spacing_for(cells)))
        shots += [Shot(f"dish {number}, " * case.counted, culture.dna, each) for each in frames]
        del lines[: culture.height + 1]
    notes = [f"The first {len(cultures)} of {len(case.cultures):,} dishes are shown."]
    return _replay_of(
        shots, spacing_for(cells), notes if len(cultures) < len(case.cultures) else []
    )


def growth_replay(cells: NDArray[Any], dna: Dna, days: int, cycle: Cycle | None) -> Replay:
    """For arguments that `grow` has taken, with the cycle that it found."""
    shots = [Shot("", dna, frame) for frame in frames_of(cells, dna, days, cycle)]
    return _replay_of(shots, spacing_for(cells), [])


def blank_replay(cells: NDArray[Any], dna: Dna, days: int) -> Replay:
    """The steps, size and notes of `growth_replay`, known before any day is grown."""
    spacing = spacing_for(cells)
    codes = np.zeros(cells[::spacing, ::spacing].shape, np.uint8)
    shots = [Shot("", dna, Frame(day, codes, ())) for day in days_of(cells, days)]
    return _replay_of(shots, spacing, [])


def _marked(frame: Frame, lines: list[str], spacing: int) -> Frame:
    """The last day, with WRONG set wherever the output's lines have another symbol, or none."""
    height, width = frame.codes.shape
    given = np.full((height, width), "")
    for y, line in enumerate(lines[::spacing]):
        symbols = list(line[: width * spacing : spacing])
        given[y, : len(symbols)] = symbols
    differs = given != np.array(list(SYMBOLS))[frame.codes & MOST_DENSITY]
    return frame._replace(codes=frame.codes | differs * np.uint8(WRONG))


def _replay_of(shots: list[Shot], spacing: int, notes: list[str]) -> Replay:
    days = [shot.frame.day for shot in shots]
    if any(later > day + 1 for day, later in pairwise(days)):
        notes.append(f"Sampled: {len(days):,} days are shown, the first and the last among them.")
    if spacing > 1:
        notes.append(f"Sampled: one row and column in {spacing}. The population counts every cell.")
    rows, columns = shots[0].frame.codes.shape
    return Replay(
        package="gridwright.dish",
        last_step=len(shots) - 1,
        steps_per_second=8,
        columns=columns,
        rows=rows,
        caption=lambda step: shots[step].caption,
        data=partial(_data, shots, spacing),
        draw=lambda step, scale: _draw(shots[step].frame.codes, scale),
        notes=tuple(notes),
    )


def _data(shots: list[Shot], spacing: int) -> dict[str, Any]:
    codes = np.array([shot.frame.codes for shot in shots])
    return {
        "shape": codes.shape[1:],
        "spacing": spacing,
        "codes": base64.b64encode(codes.tobytes()).decode(),
        "totalShift": TOTAL_SHIFT,
        "wrongBit": WRONG,
        "dnas": [shot.dna for shot in shots],
        "counts": [shot.frame.counts for shot in shots],
        "colours": DENSITY_COLOURS,
        "wrongColour": WRONG_COLOUR,
        "symbols": SYMBOLS,
    }


def _draw(codes: NDArray[np.uint8], scale: int) -> Image.Image:
    picture = picture_of((codes & MOST_DENSITY).repeat(scale, 0).repeat(scale, 1)).convert("RGB")
    pen = ImageDraw.Draw(picture)
    for top, left in (np.argwhere(codes & WRONG) * scale).tolist():
        right, bottom, width = left + scale - 1, top + scale - 1, 1 + scale // 10
        pen.line((left, top, right, bottom), WRONG_COLOUR, width)
        pen.line((left, bottom, right, top), WRONG_COLOUR, width)
    return picture
