"""The page of a contest's own pictures, one alone or two side by side.

A tool's markup may quote a program's output, so it is trusted with nothing. It lies in a sandboxed
frame, where no script runs and whence the page cannot be reached, and the page's policy lets it
fetch nothing.
"""

import base64
import html
from collections.abc import Sequence
from typing import NamedTuple

from gridwright.files import decode
from gridwright.problem import Picture, Result
from gridwright.viewer.document import document, text, verdict_badge

_STYLE = """
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); gap: 14px; }
section { display: grid; grid-row: span 2; grid-template-rows: subgrid; gap: 8px; }
iframe { width: 100%; aspect-ratio: 1; max-height: calc(100vh - 150px); min-height: 300px;
  border: 0; border-radius: 4px; background: white; color-scheme: light; }
"""
# A drawing that can be scaled fits its frame. Any other scrolls.
_FITTING = """<style>body { margin: 0 }
body > svg[viewBox], body > img { display: block; width: 100%; height: 100vh; object-fit: contain }
</style>"""


class Still(NamedTuple):
    """One output on one case, for a problem that has pictures in place of replays."""

    name: str
    result: Result
    picture: Picture | None


def stills_page(title: str, subtitle: str, stills: Sequence[Still]) -> str:
    header = f"<header><h1>{text(title)}</h1><p>{text(subtitle)}</p></header>"
    body = f"{header}<main>{''.join(map(_card, stills))}</main>"
    return document(f"{title}: {subtitle}", body, _STYLE)


def _card(still: Still) -> str:
    name, result, picture = still
    verdict = verdict_badge(result.verdict)
    notes = "".join(f'<p class="note">{text(warning)}</p>' for warning in result.warnings)
    caption = f"<div><h2>{text(name)}</h2><p>{verdict} {text(result.message)}</p>{notes}</div>"
    if picture:
        markup = html.escape(f"<!doctype html>{_FITTING}{_markup(picture)}")
        shown = f'<iframe sandbox title="{text(name)}" srcdoc="{markup}"></iframe>'
    else:
        shown = """<p class="note">The contest's tool drew no picture of this output.</p>"""
    return f'<section class="card">{caption}{shown}</section>'


def _markup(picture: Picture) -> str:
    """An SVG is inlined too, as an image would lose its tooltips."""
    if picture.media_type != "image/png":
        return decode(picture.content)
    return f'<img src="data:image/png;base64,{base64.b64encode(picture.content).decode()}" alt="">'
