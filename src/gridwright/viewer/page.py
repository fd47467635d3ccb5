"""The player's page. It shows what the Python rules computed, and knows no rule itself."""

import base64
import gzip
import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from gridwright.errors import printable
from gridwright.problem import Moment, Replay, Result
from gridwright.viewer.document import asset, document, home_link, text

__all__ = ["Play"]

_SCRIPTS = ("dom.js", "board.js", "charts.js", "panel.js")


class Play(NamedTuple):
    """One output on one case. Without a result, nothing was judged."""

    name: str
    result: Result | None
    replay: Replay

    @property
    def fault_step(self) -> int | None:
        """None unless the output was rejected."""
        if not self.result or self.result.accepted:
            return None
        return self.replay.last_step if self.replay.fault_step is None else self.replay.fault_step


def side_by_side(plays: Sequence[Play]) -> list[Play]:
    """The plays, with each step showing the same part of the case in all of them."""
    parts = {play.replay.faulty_part for play in plays if play.replay.faulty_part is not None}
    return [
        play._replace(replay=play.replay.with_parts(parts))
        if play.replay.with_parts and parts - {play.replay.faulty_part}
        else play
        for play in plays
    ]


def first_fault_step(plays: Sequence[Play]) -> int | None:
    return min((play.fault_step for play in plays if play.fault_step is not None), default=None)


def replay_page(title: str, subtitle: str, plays: Sequence[Play], home: str | None = None) -> str:
    """The page for one play, or for several of one problem side by side."""
    parting, fault = _parting_step(plays), first_fault_step(plays)
    shown = {
        "plays": [_record(play, parting) for play in plays],
        "parting": parting,
        "firstStep": (parting or 0) if fault is None else fault,
    }
    record = json.dumps(shown, separators=(",", ":"))
    packed = base64.b64encode(gzip.compress(record.encode(), compresslevel=6, mtime=0)).decode()
    body = asset("player.html").format(
        home=home_link(home), title=text(title), subtitle=text(subtitle), plays=packed
    )
    package = plays[0].replay.package
    scripts = [*map(asset, _SCRIPTS), asset("view.js", package), asset("player.js")]
    style = asset("player.css") + asset("view.css", package)
    return document(f"{title}: {subtitle}", body, style, "\n".join(scripts))


def _parting_step(plays: Sequence[Play]) -> int | None:
    first, *others = replays = [play.replay for play in plays]
    for step in range(min(replay.last_step for replay in replays) + 1):
        if any(other.move(step) != first.move(step) for other in others):
            return step
    return None


def _record(play: Play, parting: int | None) -> dict[str, Any]:
    name, result, replay = play
    named = {"The plays part": parting, "The fault": play.fault_step}
    added = [Moment(step, label) for label, step in named.items() if step is not None]
    moments = sorted([*replay.moments, *added], key=lambda moment: moment.step)
    notes = [*replay.notes, *(result.warnings if result else ())]
    return {
        "name": printable(name),
        "verdict": result and result.verdict,
        "message": result and printable(result.message),
        "notes": list(map(printable, notes)),
        "moments": [{"step": each.step, "label": printable(each.label)} for each in moments],
        "faultStep": play.fault_step,
        "lastStep": replay.last_step,
        "stepsPerSecond": replay.steps_per_second,
        "captions": list(map(replay.caption, range(replay.last_step + 1))),
        "stepNames": list(map(replay.step_name, range(replay.last_step + 1))),
        "data": replay.data(),
    }
