"""The page that leads to several others, with a picture of each."""

import base64
import io
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

from PIL.Image import Image

from gridwright.problem import Replay
from gridwright.viewer.document import asset, document, text
from gridwright.viewer.pictures import usual_scale


class Entry(NamedTuple):
    file_name: str  # of a page beside the index
    title: str
    picture: Image
    about: str
    invitation: str = "Watch the replay"
    verdict: str | None = None


def cover(replay: Replay) -> Image:
    step = replay.last_step * 3 // 4  # a game is often bare at its start and at its end
    return replay.draw(step, usual_scale(max(replay.columns, replay.rows)))


def index_page(subtitle: str, entries: Sequence[Entry]) -> str:
    body = asset("index.html").format(subtitle=text(subtitle), cards="".join(map(_card, entries)))
    return document("Gridwright", body, asset("index.css"))


def _card(entry: Entry) -> str:
    file = io.BytesIO()
    entry.picture.save(file, "PNG")
    verdict = (
        entry.verdict
        and f'<span class="verdict" data-verdict="{entry.verdict}">{entry.verdict}</span> '
    )
    return f"""<a class="card" href="{quote(entry.file_name)}">
<img src="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}" alt="">
<h2>{text(entry.title)}</h2><p>{verdict or ""}{text(entry.about)}</p>
<p class="watch">{text(entry.invitation)} →</p></a>"""
