"""The farm's replay: step N shows the action of turn N, on the land as that turn left it."""

import base64
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from gridwright.errors import printable
from gridwright.farm import land
from gridwright.farm import replay_look as look
from gridwright.farm.actions import Verb
from gridwright.farm.losses import CEILING, Loss
from gridwright.farm.replay_turns import Turn, play_turns
from gridwright.farm.rules import Board
from gridwright.problem import Moment, Replay, Result, Verdict

if TYPE_CHECKING:
    from PIL.Image import Image

_TURNS_PER_SECOND = 20


def replay(board: Board, plan: str, result: Result) -> Replay:
    turns = play_turns(board, plan)

    def draw(step: int, scale: int) -> "Image":
        from gridwright.farm.drawing import draw_turn

        return draw_turn(turns[step], scale)

    return Replay(
        package="gridwright.farm",
        last_step=len(turns) - 1,
        steps_per_second=_TURNS_PER_SECOND,
        columns=land.SIZE,
        rows=land.SIZE,
        caption=lambda step: _caption(turns, step, result),
        data=lambda: _data(turns, result),
        draw=draw,
        moments=tuple(_moments(turns)),
        move=lambda step: turns[step].action,
    )


def _moments(turns: list[Turn]) -> Iterator[Moment]:
    steps = range(1, len(turns))
    gains = {step: turns[step].score - turns[step - 1].score for step in steps}
    firsts = {
        "The first harvest": (step for step in steps if gains[step]),
        "The first new gate": (
            step
            for step in steps
            if turns[step].cells.count(land.GATE) > turns[0].cells.count(land.GATE)
        ),
        "Crop first turns to rock": (step for step in steps if turns[step].losses[Loss.PETRIFIED]),
    }
    yield from (Moment(step, label) for label, each in firsts.items() if (step := next(each, 0)))
    if gain := gains[best := max(gains, key=gains.__getitem__)]:
        yield Moment(best, f"The largest harvest, {gain:,}")


def _caption(turns: list[Turn], step: int, result: Result) -> str:
    turn = turns[step]
    if turn.fault:
        # A program that was stopped leaves a plan cut short, which is not what went wrong.
        reason = turn.fault if result.verdict is Verdict.WA else result.message
        return printable(f"Turn {step} is not played: {reason}")
    if not turn.action:
        return "The start"
    before, (taken, skipped) = turns[step - 1], turn.effect
    changes = [
        f"{name} {change:+,}"
        for name, change in [
            ("money", turn.money - before.money),
            ("labour", turn.labour - before.labour),
        ]
        if change
    ]
    if turn.action.verb == Verb.HARVEST:
        changes = [f"score {turn.score - before.score:+,}"]
    cells = [f"took {len(taken):,}"] if turn.action.corners else []
    if skipped:
        cells.append(f"skipped {len(skipped):,}")
    told = ", ".join(cells + changes) or "no effect"
    return f"Turn {step}: {turn.action} \N{MIDDLE DOT} {told}"


def _data(turns: list[Turn], result: Result) -> dict[str, Any]:
    maps, map_of_step = _distance_maps(turns)
    lost = sum(turns[-1].losses.values())
    return {
        "size": land.SIZE,
        "cells": _differences([bytearray(turn.cells) for turn in turns], "u1"),
        "effects": base64.b64encode(b"".join(map(_effect_map, turns))).decode(),
        "distances": _differences(maps, "<u2"),
        "distanceMapOfStep": map_of_step,
        "verbs": list(Verb),
        "verbOfStep": [turn.action and turn.action.verb for turn in turns],
        "corners": [turn.action.corners if turn.action else () for turn in turns],
        "figures": {
            "Score": [turn.score for turn in turns],
            "Money": [turn.money for turn in turns],
            "Labour": [turn.labour for turn in turns],
        },
        "ceiling": CEILING,
        "losses": {loss: [turn.losses[loss] for turn in turns] for loss in Loss},
        "forfeit": None
        if result.accepted
        else [f"Forfeited by the {result.verdict}", CEILING - lost],
        "look": {
            "tiles": list(look.TILES.values()),
            "held": {"bare": land.BARE, "rock": land.ROCK, "gate": land.GATE, "road": land.ROAD},
            "warningPlants": look.WARNING_PLANTS,
            "taken": look.TAKEN,
            "skipped": look.SKIPPED,
            "ink": look.INK,
            "halo": look.HALO,
            "bands": look.DISTANCE_BANDS,
        },
    }


def _distance_maps(turns: list[Turn]) -> tuple[list[tuple[int, ...]], list[int]]:
    """The distances whenever they change, and which of them each step's action paid."""
    maps: list[tuple[int, ...]] = []
    map_of_step = []
    for turn in [turns[0], *turns[:-1]]:
        if not maps or turn.distances != maps[-1]:
            maps.append(turn.distances)
        map_of_step.append(len(maps) - 1)
    return maps, map_of_step


def _effect_map(turn: Turn) -> bytearray:
    """A byte for each cell: 1 if it was taken, 2 if it was skipped."""
    codes = bytearray(land.AREA)
    for code, cells in enumerate(turn.effect, 1):
        for cell in cells:
            codes[cell] = code
    return codes


def _differences(maps: Sequence[Sequence[int]], dtype: str) -> str:
    """Each map less the one before, wrapping around. Most cells change alike, so it gzips well."""
    import numpy as np

    changes = np.diff(np.array(maps, dtype), axis=0, prepend=0).astype(dtype)
    return base64.b64encode(changes.tobytes()).decode()
