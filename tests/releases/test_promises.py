"""The examples in the last release's manual, frozen beside this file, still run."""

from pathlib import Path

import pytest
from doc_examples import PAGES, examples, failure_of

TODAYS = {examples(page) for page in PAGES}  # the manual's own tests run these
RELEASED = [
    page for page in sorted(Path(__file__).parent.glob("*.md")) if examples(page) not in TODAYS
]


def upgraded(blocks):
    """After the one step of CHANGELOG.md that these examples need."""
    return [(kind, code.replace("tuned-middle", "tuned-start")) for kind, code in blocks]


@pytest.mark.parametrize("page", RELEASED, ids=lambda page: page.name)
def test_its_examples_still_run(page):
    assert examples(page)
    failure = failure_of(upgraded(examples(page)))
    assert failure is None, failure
