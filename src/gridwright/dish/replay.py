"""A dish, day by day. The dishes of a counted case follow one another."""

import base64
from collections.abc import Set
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from gridwright.dish.arguments import as_array
from gridwright.dish.colours import DENSITY_COLOURS, WRONG_COLOUR
from gridwright.dish.drawing import RING_COLOUR, draw_frame, palette
from gridwright.dish.engine.sparse import AnyDish
from gridwright.dish.formats import SYMBOLS
from gridwright.dish.frames import Film, Frame, days_of
from gridwright.dish.judge import first_fault
from gridwright.dish.marks import NO_MARKS, Marks, marks_of
from gridwright.dish.rules import Case, Dna
from gridwright.dish.simulation import Cycle, grow
from gridwright.dish.window import LEVELS, TOTAL_SHIFT, Window
from gridwright.files.lines import plain_text
from gridwright.problem import Moment, Replay, Result, Verdict

MOST_DISHES = 10


class Shot(NamedTuple):
    which: str  # such as "dish 2, ", in a counted case
    dna: Dna
    frame: Frame
    moment: str = ""
    marks: Marks | None = None  # on the last day of the dish that the judge names

    @property
    def name(self) -> str:
        return f"{self.which}day {self.frame.day:,}"

    @property
    def caption(self) -> str:
        counts, when = self.frame.counts, self.name.capitalize()
        wrong = self.marks and self.marks.wrong_cells
        fault = f"; {wrong:,} marked as wrong in the output" if wrong else ""
        return f"{when}: {sum(counts[1:]):,} of {sum(counts):,} cells alive{fault}"


def replay(case: Case, output: str, result: Result, wanted: Set[int] = frozenset()) -> Replay:
    """`wanted` dishes are shown whole, as a faulty one is. Raises BudgetError past the limit."""
    fault = first_fault(case, output) if result.verdict is Verdict.WA else None
    wanted = wanted | {fault.dish} if fault else wanted
    shown, notes = _shown_dishes(len(case.cultures), wanted)
    if not (fault or result.accepted):
        notes.append("These are the right days. The program's output was not compared with them.")
    shots = []
    for place in shown:
        culture = case.cultures[place]
        cells = as_array(culture.dish)
        last, cycle = grow(cells, culture.dna, culture.days)
        film = Film(cells, culture.dna, culture.days, cycle, len(shown))
        window = Window.whole(cells.shape) if wanted else film.window()
        which = f"dish {place + 1}, " * case.counted
        shots += _shots(film.frames(window), culture.dna, cycle, which)
        if fault and fault.dish == place:
            first, end = place * (culture.height + 1), (place + 1) * (culture.height + 1) - 1
            lines = plain_text(output).split("\n", end)[first:end]
            shots[-1] = shots[-1]._replace(marks=marks_of(fault, last, lines, window))
    return replace(
        _replay_of(shots, window, cells.shape, notes),
        faulty_part=fault.dish if fault else None,
        with_parts=partial(replay, case, output, result),
    )


def growth_replay(
    cells: AnyDish,
    dna: Dna,
    days: int,
    cycle: Cycle | None,
    threads: int | None = None,
    first_day: int = 0,
) -> Replay:
    """For arguments that `grow` has taken, with the cycle that it found."""
    film = Film(cells, dna, days, cycle, threads=threads)
    window = film.window()
    frames = [frame._replace(day=first_day + frame.day) for frame in film.frames(window)]
    cycle = cycle and cycle._replace(begins=first_day + cycle.begins)
    return _replay_of(_shots(frames, dna, cycle), window, cells.shape, [])


def blank_replay(cells: AnyDish, dna: Dna, days: int) -> Replay:
    """The steps of `growth_replay` and its greatest size, known before any day is grown."""
    window = Window.whole(cells.shape)
    codes = np.zeros(window.shape, np.uint8)
    shots = [Shot("", dna, Frame(day, codes, ())) for day in days_of(cells.shape, days)]
    return _replay_of(shots, window, cells.shape, [])


def _shown_dishes(count: int, wanted: Set[int]) -> tuple[list[int], list[str]]:
    """Their places, and a note if some are left out."""
    if count <= MOST_DISHES:
        return list(range(count)), []
    first = [place for place in range(MOST_DISHES) if place not in wanted]
    shown = sorted([*wanted, *first][:MOST_DISHES])
    numbers = ", ".join(str(place + 1) for place in shown)
    return shown, [f"Of {count:,} dishes, these are shown: {numbers}."]


def _shots(frames: list[Frame], dna: Dna, cycle: Cycle | None, which: str = "") -> list[Shot]:
    if which:
        moments = {0: "The start"}
    else:
        fullest = min(range(len(frames)), key=lambda step: frames[step].counts[0])
        moments = {fullest: "The most life shown"} if fullest else {}
        if cycle and (
            later := [step for step, each in enumerate(frames) if each.day >= cycle.begins]
        ):
            moments[later[0]] = (
                f"From day {cycle.begins:,}, it repeats with period {cycle.period:,}"
            )
    return [Shot(which, dna, frame, moments.get(step, "")) for step, frame in enumerate(frames)]


def _replay_of(
    shots: list[Shot], window: Window, shape: tuple[int, ...], notes: list[str]
) -> Replay:
    days = [shot.frame.day for shot in shots]
    if any(later > day + 1 for day, later in pairwise(days)):
        notes.append(f"Sampled: {len(days):,} days are kept, the first and the last among them.")
    rows, columns = (blocks * times for blocks, times in zip(window.shape, window.stretch))
    return Replay(
        package="gridwright.dish",
        last_step=len(shots) - 1,
        steps_per_second=8,
        columns=columns,
        rows=rows,
        caption=lambda step: shots[step].caption,
        data=partial(_data, shots, window),
        draw=lambda step, scale: draw_frame(
            shots[step].frame.codes, window, shots[step].marks or NO_MARKS, scale
        ),
        notes=(*notes, *_window_notes(window, shape)),
        moments=tuple(Moment(step, shot.moment) for step, shot in enumerate(shots) if shot.moment),
        move=lambda step: shots[step].marks,
        step_name=lambda step: shots[step].name,
        fault_step=next((step for step, shot in enumerate(shots) if shot.marks), None),
    )


def _window_notes(window: Window, shape: tuple[int, ...]) -> list[str]:
    rows, columns = window
    notes = []
    if (rows.end - rows.first, columns.end - columns.first) != shape:
        notes.append(
            f"Cropped to rows {rows.first + 1:,} to {rows.end:,} and columns {columns.first + 1:,}"
            f" to {columns.end:,}; the rest is empty."
        )
    if not window.is_exact:
        notes.append(
            f"Each block of {columns.block:,} x {rows.block:,} cells shows their mean density."
        )
    return notes


def _data(shots: list[Shot], window: Window) -> dict[str, Any]:
    codes = np.array([shot.frame.codes for shot in shots])
    return {
        "shape": window.shape,
        "spans": window,
        "stretch": window.stretch,
        "isExact": window.is_exact,
        "codes": base64.b64encode(codes.tobytes()).decode(),
        "totalShift": TOTAL_SHIFT,
        "levels": LEVELS,
        "palette": palette(window.is_exact).tolist(),
        "marks": {step: shot.marks._asdict() for step, shot in enumerate(shots) if shot.marks},
        "dnas": [shot.dna for shot in shots],
        "counts": [shot.frame.counts for shot in shots],
        "colours": DENSITY_COLOURS,
        "wrongColour": WRONG_COLOUR,
        "ringColour": RING_COLOUR,
        "symbols": SYMBOLS,
    }
