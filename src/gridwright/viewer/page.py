"""The player's page. It shows what the Python rules computed, and knows no rule itself."""

import base64
import gzip
import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from gridwright.errors import printable
from gridwright.problem import Replay, Result
from gridwright.viewer.document import asset, document, text

__all__ = ["Play"]

_SCRIPTS = ("dom.js", "board.js", "charts.js", "panel.js")


class Play(NamedTuple):
    """One output on one case. Without a result, nothing was judged."""

    name: str
    result: Result | None
    replay: Replay


def replay_page(title: str, subtitle: str, plays: Sequence[Play]) -> str:
    """The page for one play, or for several of one problem side by side."""
    record = json.dumps(list(map(_record, plays)), separators=(",", ":"))
    packed = base64.b64encode(gzip.compress(record.encode(), compresslevel=6, mtime=0)).decode()
    body = asset("player.html").format(title=text(title), subtitle=text(subtitle), plays=packed)
    package = plays[0].replay.package
    scripts = [*map(asset, _SCRIPTS), asset("view.js", package), asset("player.js")]
    style = asset("player.css") + asset("view.css", package)
    return document(f"{title}: {subtitle}", body, style, "\n".join(scripts))


def _record(play: Play) -> dict[str, Any]:
    name, result, replay = play
    notes = [*replay.notes, *(result.warnings if result else ())]
    return {
        "name": printable(name),
        "verdict": result and result.verdict,
        "message": result and printable(result.message),
        "notes": list(map(printable, notes)),
        "lastStep": replay.last_step,
        "stepsPerSecond": replay.steps_per_second,
        "captions": list(map(replay.caption, range(replay.last_step + 1))),
        "data": replay.data(),
    }
