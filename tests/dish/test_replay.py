import base64

import numpy as np
import pytest
from PIL import Image, ImageColor

from gridwright.dish import PROBLEM, SparseDish, grow, new_dish, simulate
from gridwright.dish.colours import DENSITY_COLOURS, WRONG_COLOUR
from gridwright.dish.frames import MOST_FRAMES, Film, shown_days
from gridwright.dish.replay import MOST_DISHES, growth_replay
from gridwright.dish.window import LEVELS, Window
from gridwright.viewer.page import Play
from gridwright.viewer.saving import save_view

REGULAR = (0, 1, 1, 1, 2, 1, 0, -1, -1, -1, -2, -2, -3, -3, -3, -3)
PIXELS = """(board) => {
  const { data } = board.getContext("2d").getImageData(0, 0, board.width, board.height);
  const bytes = Array.from(data, (byte) => String.fromCharCode(byte)).join("");
  return [board.height, board.width, btoa(bytes)];
}"""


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


@pytest.fixture
def shown(tmp_path, open_page):
    """A play's page, and the pixels of its board there and in its PNG."""

    def shown(play, fragment=""):
        for name in "a.html", "a.png":
            save_view(tmp_path / name, "Dish", "case", [play])
        page = open_page(tmp_path / "a.html", fragment)
        height, width, pixels = page.locator(".board").evaluate(PIXELS)
        board = np.frombuffer(base64.b64decode(pixels), np.uint8).reshape(height, width, 4)
        with Image.open(tmp_path / "a.png") as picture:
            return page, board[..., :3], np.asarray(picture)

    return shown


def having(pixels, colour):
    return (pixels == ImageColor.getrgb(colour)).all(axis=-1)


def colony(width, height, days):
    cells = new_dish(width, height, "center")
    return Play("colony", None, growth_replay(cells, REGULAR, days, None))


def spoilt(case, line, column):
    lines = PROBLEM.solve(case).split("\n")
    lines[line] = f"{lines[line][:column]}?{lines[line][column + 1 :]}"
    return play_of(case, "\n".join(lines))


def test_a_checkerboard_colony_is_drawn_whole(shown):
    play = colony(1000, 1000, 600)
    page, board, _ = shown(play, "#step=999")
    assert "341,608 of" in page.text_content(".caption")
    reached = (
        simulate(new_dish(1000, 1000, "center"), REGULAR, 600).reshape(250, 4, 250, 4).any((1, 3))
    )
    drawn = ~having(np.asarray(play.replay.draw(play.replay.last_step, 1)), DENSITY_COLOURS[0])
    assert drawn.mean() >= reached.mean() > 0.3
    assert (~having(board, DENSITY_COLOURS[0])).mean() == pytest.approx(drawn.mean(), abs=0.03)
    assert not having(np.asarray(play.replay.draw(0, 1)), DENSITY_COLOURS[0]).all()


def test_a_small_colony_is_cropped_to_and_its_chart_is_not_flat(shown):
    page, _, _ = shown(colony(1000, 1000, 60), "#step=999")
    last = simulate(new_dish(1000, 1000, "center"), REGULAR, 60)
    page.focus(".board")
    assert f"Row 501, column 501: density {last[500, 500]}." in page.text_content(".readout")
    assert "Cropped to rows" in page.text_content(".notes")
    assert f"0 to {np.count_nonzero(last):,}" in page.text_content(".chart figcaption")


@pytest.mark.parametrize("size", [(2000, 3), (3, 2000)])
def test_every_line_of_a_thin_dish_can_be_read(shown, size):
    play = colony(*size, 600)
    _, board, _ = shown(play, "#step=0")
    for pixels in board, np.asarray(play.replay.draw(0, 2)):
        alive = ~having(pixels, DENSITY_COLOURS[0])
        across = alive.any(axis=int(size[0] > size[1]))
        assert len(across) > 45
        assert across[[0, len(across) // 2, -1]].tolist() == [False, True, False]


@pytest.mark.parametrize("dish", [2, MOST_DISHES + 2])
def test_the_page_and_the_picture_open_at_the_cell_that_the_judge_names(shown, dish):
    play = spoilt(PROBLEM.generate(1, days=2, dishes=15), 21 * (dish - 1) + 10, 10)
    page, board, picture = shown(play)
    assert f"dish {dish}, row 11, column 11" in page.text_content(".message")
    assert page.text_content(".caption").startswith(f"Dish {dish}, day 2:")
    assert having(picture, WRONG_COLOUR).any()
    middle = np.argwhere(having(board, WRONG_COLOUR)).mean(axis=0) / len(board)
    assert middle == pytest.approx([10.5 / 20] * 2, abs=0.01)
    page.focus(".board")
    assert page.text_content(".readout").endswith("The output has '?' here.")


def test_two_outputs_show_the_same_dish_at_each_step(tmp_path, open_page):
    case = PROBLEM.generate(1, days=2, dishes=15)
    right, late, later = (
        play_of(case, PROBLEM.solve(case)),
        *(spoilt(case, 21 * dish, 0) for dish in (11, 13)),
    )
    for plays in [right, late], [later, late]:
        save_view(tmp_path / "a.html", "Dish", "case", plays)
        page = open_page(tmp_path / "a.html")
        days = [text.partition(":")[0] for text in page.locator(".caption").all_inner_texts()]
        assert days == ["Dish 12, day 2"] * 2
        assert page.inner_text("#parting") == "These two part at dish 12, day 2."


def test_any_wrong_cell_of_a_large_dish_is_marked(shown):
    _, board, picture = shown(spoilt(PROBLEM.generate(1, width=300, height=300, days=1), 77, 201))
    middle = np.argwhere(having(board, WRONG_COLOUR)).mean(axis=0) / len(board)
    assert middle == pytest.approx([77 / 300, 201 / 300], abs=0.01)
    assert having(picture, WRONG_COLOUR).sum() > 50


@pytest.mark.parametrize(
    ("spoil", "dish", "ring", "crosses"),
    [
        (lambda lines: filter(None, lines), 2, None, 0),
        (lambda lines: [*lines[:3], lines[3] + "#", *lines[4:]], 1, (0, 3, 20, 4), 0),
        (lambda lines: [*lines[:3], "?" + lines[3], *lines[4:]], 1, (0, 3, 1, 4), 1),
        (lambda lines: [*lines[:3], lines[3][:-2], *lines[4:]], 1, (18, 3, 19, 4), 1),
        (lambda lines: [*lines[:3], "??" + lines[3][2:], *lines[4:]], 1, (0, 3, 1, 4), 2),
        (lambda lines: lines[:25], 2, (0, 4, 20, 5), 0),
        (lambda lines: [*lines, "more"], 3, None, 0),
    ],
)
def test_only_the_judges_fault_is_marked(shown, spoil, dish, ring, crosses):
    case = PROBLEM.generate(1, days=2, dishes=3)
    play = play_of(case, "\n".join(spoil(PROBLEM.solve(case).splitlines())))
    [marks] = play.replay.data()["marks"].values()
    assert (marks["ring"], len(marks["crosses"])) == (ring, crosses)
    page, board, _ = shown(play)
    assert page.text_content(".faulty .caption").startswith(f"Dish {dish}, day 2:")
    assert having(board, WRONG_COLOUR).any() == bool(ring)


@pytest.mark.parametrize("days", [0, 1000, 1001, 10**6, 10**18])
def test_shown_days_rise_from_the_first_to_the_last(days):
    shown = shown_days(days, MOST_FRAMES)
    assert (shown[0], shown[-1], len(shown)) == (0, days, min(days + 1, MOST_FRAMES))
    assert shown == sorted(set(shown))


def test_a_far_day_of_a_large_dish_shows_each_blocks_mean_and_says_so():
    cells, dna = new_dish(600, 3), (3, 3, 3, 3, 3) + (-3,) * 11
    cycle = grow(cells, dna, 10**18).cycle
    film = Film(cells, dna, 10**18, cycle)
    for frame in film.frames(film.window())[::125]:
        whole = simulate(cells, dna, frame.day)
        assert np.array_equal(frame.codes, -(-LEVELS * whole.reshape(3, 200, 3).sum(2, int) // 3))
        assert list(frame.counts) == list(np.bincount(whole.ravel(), minlength=4))
    replay = growth_replay(cells, dna, 10**18, cycle)
    assert [note[:19] for note in replay.notes] == ["Sampled: 1,001 days", "Each block of 3 x 1"]
    assert f"From day {cycle.begins:,}, it repeats" in replay.moments[0].label


@pytest.mark.parametrize("shape", [(4500, 4403), (300, 70_001)])
def test_a_vast_window_shows_from_the_tree_what_it_would_from_the_array(shape):
    cells = np.zeros(shape, np.uint8)
    cells[0, 9], cells[-200:, -4000:] = 1, new_dish(4000, 200)
    dish = SparseDish.of(cells)
    window = Window.about(dish.bounds(), shape)
    codes = window.codes(dish)
    assert (window.is_vast, codes[0, 0], codes.shape) == (True, 1, window.shape)
    assert np.array_equal(codes, window.codes(cells))


def test_a_replay_counts_from_the_day_that_was_saved():
    replay = growth_replay(new_dish(5, 5), REGULAR, 100, None, first_day=2000)
    assert replay.caption(replay.last_step).startswith("Day 2,100:")
