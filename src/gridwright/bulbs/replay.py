"""An exchange, step by step: the dark room, each experiment, and the answer.

A fault is told on the last step that really happened.

scene  one step: the lamps that are on, and the lines that they light by the rules
"""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

from gridwright.bulbs.judge import ANSWER, RoomInteractor, judge_exchange
from gridwright.bulbs.lesson import TERMS, lesson
from gridwright.bulbs.rules import Pattern, Room
from gridwright.bulbs.solver.play import Thought
from gridwright.problem import Moment, Replay, Result, Verdict

# Cells and lamps differ in lightness and in shape, so that no hue needs telling from another.
COLOURS = {
    "dark": "#151a30",
    "lit": "#e3b341",
    "litTwice": "#fbe98a",
    "offInDark": "#47527f",
    "offInLight": "#bf9630",
    "on": "#0b5cf0",
    "missed": "#ffffff",
    "masked": "#6e6244",
    "proven": "#ffffff",
    "newlyProven": "#2ee6a0",
    "underTest": "#e6247f",
}


class Scene(NamedTuple):
    caption: str
    on: NDArray[np.uint8]  # packed bits, row by row
    lit_rows: list[bool]
    lit_columns: list[bool]
    lit_cells: int
    is_answer: bool

    @property
    def lamps(self) -> int:
        return int(np.bitwise_count(self.on).sum())


def replay(room: Room, exchange: str, result: Result, thoughts: Sequence[Thought]) -> Replay:
    """With our solver's thoughts on each experiment, the page is a lesson."""
    scenes = _scenes(room, exchange, result)
    return Replay(
        package="gridwright.bulbs",
        last_step=len(scenes) - 1,
        steps_per_second=2,
        columns=room.size,
        rows=room.size,
        caption=lambda step: scenes[step].caption,
        data=partial(_data, room, scenes, thoughts),
        draw=lambda step, scale: _draw(room, scenes[step], scale),
        moments=tuple(_moments(room, scenes)),
        step_name=lambda step: _step_name(scenes, step),
        move=lambda step: scenes[step].on.tobytes(),
    )


def _step_name(scenes: list[Scene], step: int) -> str:
    return "the end" if scenes[step].is_answer else f"experiment {step}" if step else "the start"


def _moments(room: Room, scenes: list[Scene]) -> Iterator[Moment]:
    experiments = [step for step, scene in enumerate(scenes) if step and not scene.is_answer]
    if full := [step for step in experiments if scenes[step].lit_cells == room.size**2]:
        yield Moment(full[0], "An experiment first lights the whole room")
    if scenes[-1].is_answer:
        yield Moment(len(scenes) - 1, "The answer")


def _scenes(room: Room, exchange: str, result: Result) -> list[Scene]:
    all_off = room.pattern([])
    scenes = [_scene(room, "The room, with every lamp off", all_off)]

    def note(mark: str, pattern: Pattern) -> None:
        name = "The answer" if mark == ANSWER else f"Experiment {len(scenes)}"
        lamps = sum(row.count("1") for row in pattern)
        caption = f"{name}: {lamps:,} on, {room.count_lit(pattern):,} of {room.size**2:,} cells lit"
        scenes.append(_scene(room, caption, pattern, is_answer=mark == ANSWER))

    judge_exchange(RoomInteractor(room, on_message=note), exchange)
    if not result.accepted:
        verdict = "Wrong Answer" if result.verdict is Verdict.WA else result.verdict
        caption = f"{scenes[-1].caption}. {verdict}: {result.message}"
        scenes[-1] = scenes[-1]._replace(caption=caption)
    return scenes


def _scene(room: Room, caption: str, pattern: Pattern, is_answer: bool = False) -> Scene:
    on = np.packbits(np.frombuffer("".join(pattern).encode(), np.uint8) == ord("1"))
    return Scene(caption, on, *room.lit_lines(pattern), room.count_lit(pattern), is_answer)


def _data(room: Room, scenes: list[Scene], thoughts: Sequence[Thought]) -> dict[str, Any]:
    def digits(lines: list[bool]) -> str:
        return "".join("01"[lit] for lit in lines)

    replies = [(scene.lamps, room.size**2 - scene.lit_cells) for scene in scenes[1:]]
    return {
        "room": room.rows,
        "colours": COLOURS,
        "lesson": list(map(asdict, lesson(room.size, thoughts, replies))) if thoughts else [],
        "terms": TERMS,
        "scenes": [
            {
                "on": base64.b64encode(scene.on.tobytes()).decode(),
                "lamps": scene.lamps,
                "rows": digits(scene.lit_rows),
                "columns": digits(scene.lit_columns),
                "darkRows": scene.lit_rows.count(False),
                "darkColumns": scene.lit_columns.count(False),
                "lit": scene.lit_cells,
                "isAnswer": scene.is_answer,
            }
            for scene in scenes
        ],
    }


def _draw(room: Room, scene: Scene, scale: int) -> Image.Image:
    size = room.size
    beams = np.add.outer(scene.lit_rows, scene.lit_columns, dtype=np.uint8)
    grounds = [ImageColor.getrgb(COLOURS[name]) for name in ("dark", "lit", "litTwice")]
    picture = Image.fromarray(np.array(grounds, np.uint8)[beams].repeat(scale, 0).repeat(scale, 1))
    pen, on = ImageDraw.Draw(picture), np.unpackbits(scene.on)
    for y, x in np.ndindex(size, size):
        left, top, is_on = x * scale, y * scale, on[y * size + x]
        if scene.is_answer and not beams[y, x]:
            pen.line((left, top, left + scale - 1, top + scale - 1), COLOURS["missed"])
            pen.line((left, top + scale - 1, left + scale - 1, top), COLOURS["missed"])
        elif is_on or scale > 3:
            along, across = (0, scale // 4) if is_on else (scale // 5, 4 * scale // 9)
            dx, dy = (along, across) if room.rows[y][x] == "H" else (across, along)
            colour = COLOURS["on" if is_on else "offInLight" if beams[y, x] else "offInDark"]
            pen.rectangle(
                (left + dx, top + dy, left + scale - 1 - dx, top + scale - 1 - dy), colour
            )
    return picture
