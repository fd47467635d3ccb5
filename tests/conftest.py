import codecs
import shutil
import signal
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

from gridwright.dish import Cycle, next_day

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# A shell ignores Ctrl-C in its background jobs, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

WAYS_TO_SAVE: dict[str, Callable[[str], bytes]] = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no-break-spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    "trailing-blanks": lambda text: text.replace("\n", " \t\N{NO-BREAK SPACE}\n").encode(),
    "blank-lines-at-the-end": lambda text: f"{text}\n \n\n".encode(),
    "no-final-line-end": lambda text: text.removesuffix("\n").encode(),
}


@pytest.fixture(params=WAYS_TO_SAVE)
def as_saved(request) -> Callable[[str], bytes]:
    """Turns clean text into a file's bytes, once for each way in which people save files."""
    return WAYS_TO_SAVE[request.param]


@pytest.fixture(scope="module")
def chromium():
    """One for each module: Playwright holds the thread's event loop, which Dask needs."""
    if not (program := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # the machine may be busy
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_page(chromium):
    """Open a file in a browser that is offline. Any error or request for more fails the test."""
    faults, contexts = [], []

    def open_page(path, fragment="", **options):
        contexts.append(chromium.new_context(offline=True, **options))
        page, address = contexts[-1].new_page(), Path(path).resolve().as_uri()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on(
            "request",
            lambda asked: (
                (asked.url.startswith("file:") and asked.is_navigation_request())
                or faults.append(asked.url)
            ),
        )
        page.goto(address + fragment)
        if page.locator("#plays").count():
            page.wait_for_function("() => document.getElementById('position').value")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"--no-skips: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def plain_history():
    """Each day's dish by the plain rules, and the cycle if a day equals an earlier one."""

    def plain_history(cells, dna, days):
        dish, history, first_seen, cycle = (
            tuple(map(bytes, np.asarray(cells).tolist())),
            [],
            {},
            None,
        )
        for day in range(days + 1):
            history.append(np.array([list(row) for row in dish]))
            if (earlier := first_seen.setdefault(dish, day)) < day and not cycle:
                cycle = Cycle(earlier, day - earlier)
            dish = next_day(dish, dna)
        return history, cycle

    return plain_history
