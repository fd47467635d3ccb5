"""What a release documented still works. Each release's folder is frozen."""

import importlib
from pathlib import Path

import pytest
from doc_examples import PAGES, examples, failure_of

HERE = Path(__file__).parent


TODAYS = {examples(page) for page in PAGES}  # the manual's own tests run these


def each(pattern):
    paths = sorted(HERE.glob(f"*/{pattern}"))
    paths = [path for path in paths if not (examples(path) and examples(path) in TODAYS)]
    return pytest.mark.parametrize("path", paths, ids=lambda path: str(path.relative_to(HERE)))


@each("*.md")
def test_its_examples_still_run(path):
    assert examples(path)
    failure = failure_of(examples(path))
    assert failure is None, failure


@each("names.txt")
def test_its_names_are_still_public(path):
    for module, *names in map(str.split, path.read_text().splitlines()):
        assert set(names) <= set(importlib.import_module(module).__all__), module
