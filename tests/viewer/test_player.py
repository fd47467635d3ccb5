"""The player's controls, on a farm."""

from dataclasses import replace
from pathlib import Path

import pytest
from person import PHONE, is_in_sight, touch

from gridwright.farm import PROBLEM
from gridwright.viewer.page import Play
from gridwright.viewer.saving import save_view

DATA = Path(__file__).parents[1] / "farm" / "data"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    board, plan = PROBLEM.read_case(DATA / "strong.in"), (DATA / "strong.plan").read_text()
    warnings = tuple(f"warning {number}, which is long " * 4 for number in range(9))
    result = replace(PROBLEM.judge(board, plan), warnings=warnings)
    path = tmp_path_factory.mktemp("player") / "a.html"
    save_view(path, "Farm", "", [Play("plan", result, PROBLEM.replay(board, plan, result))])
    return path


def step_of(page):
    return int(page.input_value("#slider"))


def test_the_address_follows_playback(path, open_page):
    page = open_page(path)
    page.click("#play")
    page.wait_for_function("() => Number(location.hash.slice(6)) > 20")
    assert page.get_attribute("#play", "aria-pressed") == "true"


def test_space_presses_the_focused_button_which_says_how_far_it_goes(path, open_page):
    page = open_page(path, "#step=5")
    assert [page.inner_text(button) for button in ("#back", "#forward")] == [
        "\N{MINUS SIGN}1",
        "+1",
    ]
    page.press("#back", "Space")
    assert (step_of(page), page.get_attribute("#play", "aria-pressed")) == (4, "false")


def test_the_keys_work_after_any_control_is_clicked(path, open_page):
    page = open_page(path, "#step=5")
    for control in "#theme", "#forward", "summary", "[name=distances]", "#speed":
        page.click(control)
        if control == "#speed":
            page.keyboard.press("Escape")
        step = step_of(page)
        page.keyboard.press("ArrowRight")
        assert step_of(page) == step + 1
        for is_playing in "true", "false":
            page.keyboard.press("Space")
            assert page.get_attribute("#play", "aria-pressed") == is_playing
    assert (page.input_value("#speed"), page.is_checked("[name=distances]")) == ("1", True)


def test_a_moment_names_its_turn_shows_the_board_and_can_be_left_by_back(path, open_page):
    page = open_page(path, **PHONE)
    page.tap("#forward")
    page.tap("#forward")
    link = page.locator(".moments a").last
    link.tap()
    assert link.inner_text().startswith(f"Turn {step_of(page)}: ")
    assert is_in_sight(page.locator(".board"))
    page.evaluate("() => history.back()")
    page.wait_for_function("() => document.getElementById('slider').value === '2'")


def test_what_tab_reaches_is_never_behind_the_controls(path, open_page):
    page = open_page(path, viewport={"width": 700, "height": 900})
    for _ in range(9):
        page.keyboard.press("Tab")
        assert is_in_sight(page.locator(":focus"))


def test_the_keyboard_reads_the_board(path, open_page):
    page = open_page(path, "#step=5")
    page.focus("#theme")
    for key in "Tab", "Tab", "ArrowRight", "Shift+ArrowUp":  # past the folded notes
        page.keyboard.press(key)
    assert (page.inner_text(".readout")[:11], step_of(page)) == ("X 27, Y 16:", 5)
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert step_of(page) == 6


def test_a_finger_scrolls_over_a_chart_and_seeks_by_a_tap(path, open_page):
    page = open_page(path, **PHONE)
    plot = page.locator("[data-chart=Money] .plot")
    plot.evaluate("(plot) => plot.scrollIntoView({block: 'center'})")
    box, scrolled = plot.bounding_box(), page.evaluate("() => scrollY")
    x, y = box["x"] + box["width"] / 2, box["y"] + 20
    touch(page, *([(x, y + down)] for down in (0, 4, 30, 90)))
    page.wait_for_function("(before) => scrollY < before", arg=scrolled)
    assert step_of(page) == 0
    plot.tap()
    page.wait_for_function("() => Math.abs(document.getElementById('slider').value - 500) < 9")


def test_a_phone_clips_no_note_and_draws_nothing_over_the_controls(path, open_page):
    page = open_page(path, **PHONE)
    page.get_by_text("6 more").click()
    assert page.locator(".notes p:visible").count() == 9
    assert page.locator(".notes").evaluate("(notes) => notes.scrollHeight == notes.clientHeight")
    covering = page.locator("[data-chart=Labour] figcaption").evaluate("""(label) => {
      const controls = document.getElementById("controls");
      label.style.pointerEvents = "auto";
      scrollBy(0, label.getBoundingClientRect().top - controls.getBoundingClientRect().top - 20);
      const { left, top } = label.getBoundingClientRect();
      return document.elementFromPoint(left + 5, top + 5).closest("nav, figure").tagName;
    }""")
    assert covering == "NAV"
