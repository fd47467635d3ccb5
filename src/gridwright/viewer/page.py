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


def replay_page(title: str, subtitle: str, plays: Sequence[Play], home: str | None = None) -> str:
    """The page for one play, or for several of one problem side by side."""
    record = json.dumps([_record(play, _parting(plays)) for play in plays], separators=(",", ":"))
    packed = base64.b64encode(gzip.compress(record.encode(), compresslevel=6, mtime=0)).decode()
    body = asset("player.html").format(
        home=home_link(home), title=text(title), subtitle=text(subtitle), plays=packed
    )
    package = plays[0].replay.package
    scripts = [*map(asset, _SCRIPTS), asset("view.js", package), asset("player.js")]
    style = asset("player.css") + asset("view.css", package)
    return document(f"{title}: {subtitle}", body, style, "\n".join(scripts))


def _parting(plays: Sequence[Play]) -> list[Moment]:
    first, *others = replays = [play.replay for play in plays]
    for step in range(min(replay.last_step for replay in replays) + 1):
        if any(other.move(step) != first.move(step) for other in others):
            return [Moment(step, "The plays part")]
    return []


def _record(play: Play, shared: list[Moment]) -> dict[str, Any]:
    name, result, replay = play
    fault = [] if play.fault_step is None else [Moment(play.fault_step, "The fault")]
    moments = sorted([*replay.moments, *shared, *fault], key=lambda moment: moment.step)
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
        "data": replay.data(),
    }
