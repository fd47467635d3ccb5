import numpy as np
import pytest

from gridwright.dish import PROBLEM, grow, new_dish, simulate
from gridwright.dish.frames import MOST_FRAMES, frames_of, shown_days
from gridwright.dish.replay import MOST_DISHES, growth_replay
from gridwright.viewer.page import Play
from gridwright.viewer.saving import save_view


def play_of(case, output):
    result = PROBLEM.judge(case, output)
    return Play("output", result, PROBLEM.replay(case, output, result))


def test_the_page_follows_the_plain_rules(tmp_path, open_page, plain_history):
    case = PROBLEM.generate(4, days=6)
    [culture] = case.cultures
    history, _ = plain_history([list(row) for row in culture.dish], culture.dna, culture.days)
    save_view(tmp_path / "a.html", "Dish", "case", [play_of(case, PROBLEM.solve(case))])
    page = open_page(tmp_path / "a.html")
    page.hover(".board", position={"x": 3, "y": 3})
    for day in history:
        counts = page.locator("[data-stat^=Density]").all_text_contents()
        assert list(map(int, counts)) == list(np.bincount(day.ravel(), minlength=4))
        assert f"Row 1, column 1: density {day[0, 0]}." in page.text_content(".readout")
        total = day[0, 0] + day[0, 1] + day[1, 0]
        assert page.locator("[aria-current=true] dt").all_text_contents() == [str(total)]
        page.keyboard.press("ArrowRight")


def test_wrong_cells_are_marked_on_their_own_dishs_last_day():
    case = PROBLEM.generate(1, days=2, dishes=MOST_DISHES + 1)
    lines = PROBLEM.solve(case).split("\n")
    lines[21] = "??" + lines[21][2:]
    replay = play_of(case, "\n".join(lines)).replay
    faults = [
        text for step in range(replay.last_step + 1) if "wrong" in (text := replay.caption(step))
    ]
    assert [(text[:13], "has 2 of" in text) for text in faults] == [("Dish 2, day 2", True)]
    assert replay.notes == ("The first 10 of 11 dishes are shown.",)


@pytest.mark.parametrize("days", [0, 1000, 1001, 10**6, 10**18])
def test_shown_days_rise_from_the_first_to_the_last(days):
    shown = shown_days(days, MOST_FRAMES)
    assert (shown[0], shown[-1], len(shown)) == (0, days, min(days + 1, MOST_FRAMES))
    assert shown == sorted(set(shown))


def test_a_far_day_of_a_large_dish_is_sampled_exactly_and_says_so():
    cells, dna = new_dish(600, 3), (3, 3, 3, 3, 3) + (-3,) * 11
    cycle = grow(cells, dna, 10**18).cycle
    for frame in list(frames_of(cells, dna, 10**18, cycle))[::125]:
        whole = simulate(cells, dna, frame.day)
        assert np.array_equal(frame.codes & 3, whole[::3, ::3])
        assert list(frame.counts) == list(np.bincount(whole.ravel(), minlength=4))
    assert [note[:8] for note in growth_replay(cells, dna, 10**18, cycle).notes] == ["Sampled:"] * 2
