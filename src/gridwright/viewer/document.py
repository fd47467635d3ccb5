"""One HTML file that works from disk. Its policy lets it run its own script and fetch nothing."""

import base64
import hashlib
import html
import json
from importlib.resources import files
from urllib.parse import quote

from gridwright.errors import printable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def text(anybodys: object) -> str:
    """Markup that shows the text and does nothing else, also inside a quoted attribute."""
    return html.escape(printable(str(anybodys)))


def json_text(data: object) -> str:
    """For a script element. Without a "<", no string in it can end that element."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def verdict_badge(verdict: str) -> str:
    return f'<span class="verdict" data-verdict="{verdict}">{verdict}</span>'


def home_link(file_name: str | None) -> str:
    """To an index beside the page, if there is one."""
    return f'<a href="{quote(file_name)}">← All pages</a>' if file_name else ""


def asset(name: str, package: str = "gridwright.viewer") -> str:
    return files(package).joinpath("assets", name).read_text(encoding="utf-8")


def document(title: str, body: str, style: str = "", script: str = "") -> str:
    """`title` is text; `body` is markup."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"{_POLICY}; script-src 'sha256-{digest}'"
    edition = hashlib.sha256(body.encode()).hexdigest()[:16]
    return f"""<!doctype html>
<html lang="en" data-edition="{edition}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{text(title)}</title>
<link rel="icon" href="data:,">
<style>{asset("base.css")}{style}</style>
</head>
<body>
{body}
<script type="module">{script}</script>
</body>
</html>
"""
