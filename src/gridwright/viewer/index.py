"""The page that leads to several replays, with a picture of each."""

import base64
import io
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

from gridwright.problem import Replay
from gridwright.viewer.document import asset, document, text
from gridwright.viewer.page import Play
from gridwright.viewer.pictures import usual_scale


class Entry(NamedTuple):
    file_name: str  # of a page beside the index
    title: str
    play: Play


def index_page(subtitle: str, entries: Sequence[Entry]) -> str:
    body = asset("index.html").format(subtitle=text(subtitle), cards="".join(map(_card, entries)))
    return document("Gridwright", body, asset("index.css"))


def _card(entry: Entry) -> str:
    _, result, replay = entry.play
    step = replay.last_step // 2  # a game is often bare at its start and at its end
    verdict = (
        f'<p><span class="verdict" data-verdict="{result.verdict}">{result.verdict}</span>'
        f" {text(result.message)}</p>"
        if result
        else ""
    )
    return f"""<a class="card" href="{quote(entry.file_name)}">
<img src="{_picture(replay, step)}" alt="{text(replay.caption(step))}">
<h2>{text(entry.title)}</h2>{verdict}<p class="watch">Watch the replay →</p></a>"""


def _picture(replay: Replay, step: int) -> str:
    file = io.BytesIO()
    replay.draw(step, usual_scale(max(replay.columns, replay.rows))).save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
