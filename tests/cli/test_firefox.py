"""Every kind of page loads, draws and answers a key in Firefox. Chromium has the thorough tests."""

import shutil
from pathlib import Path

import pytest
from firefox import started_firefox

from gridwright import registry

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
FARM = Path(__file__).parents[1] / "farm" / "data" / "strong"
END = "\ue010"  # WebDriver's code for that key
HAS_COLOURS = """((board) => new Set(new Uint32Array(
  board.getContext("2d").getImageData(0, 0, board.width, board.height).data.buffer
)).size > 1)(document.querySelector(".board"))"""


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")
def test_every_kind_of_page(run, monkeypatch, tmp_path):
    run("farm", "view", f"{FARM}.in", f"{FARM}.plan", "--out", "farm.html")
    run("dish", "bench", "--seeds", "0", "--time-limit", "60")
    run("runs", "compare", "1", "1", "--out", "report.html")
    run("dish", "play", "--size", "40", "--days", "3", "--out", "play.html")
    quick = {name: registry.PROBLEMS[name] for name in ("dish", "bulbs")}
    monkeypatch.setattr(registry, "PROBLEMS", quick)
    run("demo", "--out", ".")
    with started_firefox(FIREFOX, tmp_path / "profile") as firefox:
        for problem in "dish", "farm", "bulbs":
            firefox.open((tmp_path / f"{problem}.html").as_uri())
            assert firefox.comes_true("document.getElementById('position').value")
            firefox.press(END)
            assert firefox.comes_true(
                "location.hash == '#step=' + document.getElementById('slider').max"
            )
            assert firefox.comes_true(HAS_COLOURS)
        firefox.open((tmp_path / "play.html").as_uri())
        assert firefox.comes_true(HAS_COLOURS)
        firefox.press("n")
        assert firefox.comes_true("location.hash.includes('day=4&start=cells.')")
        firefox.open((tmp_path / "report.html").as_uri())
        assert firefox.comes_true("document.querySelector('[data-kind=tie]').getBBox().width")
        firefox.open((tmp_path / "index.html").as_uri())
        assert firefox.comes_true(
            "[...document.images].filter((each) => each.naturalWidth).length == 3"
        )
        assert firefox.errors == []
