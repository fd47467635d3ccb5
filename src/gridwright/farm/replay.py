"""The farm's replay: step N shows the action of turn N, on the land as that turn left it."""

import base64
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from PIL.Image import Image

from gridwright.errors import InputError, printable
from gridwright.farm import drawing, land
from gridwright.farm.actions import Action, Verb
from gridwright.farm.formats import parse_plan
from gridwright.farm.losses import CEILING, Ledger, Loss
from gridwright.farm.rules import Board, Effect
from gridwright.problem import Moment, Replay, Result, Verdict

_TURNS_PER_SECOND = 20


class Turn(NamedTuple):
    """The farm after an action and the growth that follows it."""

    cells: bytes
    distances: tuple[int, ...]  # as the next action will pay them
    score: int
    money: int
    labour: int
    losses: dict[Loss, int]
    action: Action | None  # None at the start and in a faulty turn
    effect: Effect
    fault: str | None

    @property
    def corners(self) -> Sequence[int]:
        return self.action.corners if self.action else ()


def replay(board: Board, plan: str, result: Result) -> Replay:
    turns = _play_turns(board, plan)

    def draw(step: int, scale: int) -> Image:
        turn = turns[step]
        return drawing.draw_land(
            turn.cells, turn.effect, turn.corners, _petrified(turns, step), scale
        )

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
        step_name="turn {}".format,
    )


def _play_turns(board: Board, plan: str) -> list[Turn]:
    """The start, then each turn. A faulty turn changes nothing, and is the last."""
    ledger = Ledger(board)
    game = ledger.game

    def now(action: Action | None, effect: Effect, fault: str | None = None) -> Turn:
        maps, figures = (bytes(game.cells), game.distances()), (game.score, game.money, game.labour)
        return Turn(*maps, *figures, ledger.losses.copy(), action, effect, fault)

    turns = [now(None, Effect())]
    try:
        for action in parse_plan(plan):
            turns.append(now(action, ledger.apply(action)))
    except InputError as fault:
        turns.append(now(None, Effect(), fault.reason))
    return turns


def _petrified(turns: list[Turn], step: int) -> list[int]:
    """The cells whose crop turned to rock in a turn."""
    before, after = (np.frombuffer(turns[at].cells, np.uint8) for at in (max(0, step - 1), step))
    return np.flatnonzero((after == land.ROCK) & (before != land.ROCK)).tolist()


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
    if petrified := _petrified(turns, step):
        y, x = divmod(petrified[0], land.SIZE)
        others = f" and {len(petrified) - 1:,} more" if petrified[1:] else ""
        told += f"; crop turns to rock at X {x + 1}, Y {y + 1}{others}"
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
        "corners": [turn.corners for turn in turns],
        "petrified": [_petrified(turns, step) for step in range(len(turns))],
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
            "tiles": list(drawing.TILES.values()),
            "held": {"bare": land.BARE, "rock": land.ROCK, "gate": land.GATE, "road": land.ROAD},
            "warningPlants": drawing.WARNING_PLANTS,
            "taken": drawing.TAKEN,
            "skipped": drawing.SKIPPED,
            "ink": drawing.INK,
            "halo": drawing.HALO,
            "alarm": drawing.ALARM,
            "bands": drawing.DISTANCE_BANDS,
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
    changes = np.diff(np.array(maps, dtype), axis=0, prepend=0).astype(dtype)
    return base64.b64encode(changes.tobytes()).decode()
