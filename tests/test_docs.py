"""The manual's examples run, and its links lead somewhere."""

import re

import pytest
from doc_examples import BLOCK, PAGES, examples, failure_of

pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.name)
def test_the_examples_run(page):
    failure = failure_of(examples(page))
    assert failure is None, failure


@pages
def test_no_example_escapes_by_being_indented(page):
    assert re.findall(r"\n\n {4}\S.*", BLOCK.sub("", page.read_text())) == []


@pages
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
