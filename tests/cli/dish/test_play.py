"""`dish play`, in a browser."""

import shlex
from pathlib import Path

import numpy as np
import pytest
from person import PHONE, drag, is_in_sight, spot, touch
from playwright.sync_api import expect

from gridwright.dish import new_dish, read_start, simulate
from gridwright.dish.lab.presets import PRESETS

CHAOTIC = (0, 3, -1, -1, 3, 0, -1, 1, -1, 2, -1, -3, 1, 0, 3, -1)


def typed(dna):
    return ",".join(map(str, dna))


@pytest.fixture
def play(run, open_page):
    def play(*arguments, fragment="", **options):
        assert run("dish", "play", *arguments, "--out", "play.html").status == 0
        page = open_page("play.html", fragment, **{"reduced_motion": "reduce"} | options)
        page.wait_for_selector(".board")
        return page

    return play


def saved(page, day):
    expect(page.locator("#day")).to_have_text(f"Day {day:,}")
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(download.value.suggested_filename)
    return read_start("dish.txt").cells


def test_the_pages_stepper_equals_the_plain_rules(play, plain_history):
    random = np.random.default_rng(5)
    page = play()
    for seed, (width, height) in enumerate([(1, 1), (1, 9), (9, 1), (2, 2), (13, 7), (8, 31)]):
        dna = random.integers(-3, 4, 16).tolist()
        page.goto(
            page.url.partition("#")[0]
            + f"#dna={typed(dna)}&size={width}x{height}&day=0&start=noise{seed}"
        )
        expect(page.locator("#alive")).to_contain_text(f"{width} \N{MULTIPLICATION SIGN} {height}")
        history, _ = plain_history(saved(page, 0), dna, 9)
        for _ in range(9):
            page.keyboard.press("n")
        assert np.array_equal(saved(page, 9), history[-1])


def test_a_change_of_dna_shows_at_once_and_the_command_goes_on(play, run):
    page = play("--size", "256x200", "--seed", "4", "--dna", typed(CHAOTIC), "--days", "90")
    start = new_dish(256, 200, seed=4)
    assert np.array_equal(saved(page, 90), simulate(start, CHAOTIC, 90))
    page.get_by_label("Change at a total of 5").press("ArrowUp")
    mutant = (*CHAOTIC[:5], 1, *CHAOTIC[6:])
    assert np.array_equal(saved(page, 90), simulate(start, mutant, 90))
    assert run(*shlex.split(page.text_content("#command"))[1:-1], "on.npy").status == 0
    assert np.array_equal(np.load("on.npy"), simulate(start, mutant, 1090))
    page.click("#reset")
    assert np.array_equal(saved(page, 0), start)


def test_a_painted_experiment_can_be_sent_and_undone(play):
    page = play("--size", "9x9", "--fill", "center", "--dna", typed(CHAOTIC))
    page.wait_for_url("**#dna=*")
    box = page.locator(".board").bounding_box()
    page.keyboard.press("2")
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 5, box["y"] + 5)
    page.mouse.up()
    page.focus(".board")
    for key in "ArrowDown", "1", "Enter", "n", "n":
        page.keyboard.press(key)
    painted = new_dish(9, 9, "center")
    painted[0], painted[1, 8] = 2, 1
    page.wait_for_url("**day=2&*")
    other = play(fragment="#" + page.url.partition("#")[2])
    assert np.array_equal(saved(other, 2), simulate(painted, CHAOTIC, 2))
    for alive in "10 of 9", "1 of 9":
        page.go_back()
        expect(page.locator("#alive")).to_contain_text(alive)


def test_back_undoes_one_press_at_a_time_and_forward_redoes_it(play):
    page = play("--size", "9x9", "--fill", "center", "--dna", "0," * 16, "--days", "5")
    slider, board = page.get_by_label("Change at a total of 15"), page.locator(".board")

    def expect_state(day, alive, change):
        expect(page.locator(".status")).to_contain_text(f"Day {day} {alive} of")
        expect(slider).to_have_value(str(change))

    page.click("#reset")
    drag(page, spot(slider), spot(slider, down=0), spot(slider))
    drag(page, spot(board, 0.001, 0.001), spot(board, 0.999, 0.001))
    drag(page, spot(slider), spot(slider, down=0.3), spot(slider, down=0))
    page.click("#empty")
    states = [(5, 1, 0), (0, 1, 0), (0, 10, 0), (0, 10, 3), (0, 0, 3)]
    expect_state(*states[-1])
    page.keyboard.press(" ")
    expect(page.locator("#day")).not_to_have_text("Day 0")
    page.evaluate(
        "() => { history.back(); onpopstate = () => history.go((onpopstate = null) ?? -1); }"
    )
    expect_state(*states[2])
    page.wait_for_timeout(400)  # for any write of the address that was put off
    for move, place in [(-1, 1), (-1, 0), (1, 1), (1, 2), (1, 3)]:
        page.evaluate("(move) => history.go(move)", move)
        expect_state(*states[place])


def test_on_a_phone_a_pinch_and_a_scroll_change_nothing_and_the_dish_stays_in_sight(play):
    page = play("--size", "9x9", "--fill", "center", "--dna", "0," * 16, **PHONE)
    slider, board = page.get_by_label("Change at a total of 1", exact=True), page.locator(".board")
    entries = page.evaluate("() => history.length")
    x, y = spot(board)
    touch(page, [(x - 90, y)], *([(x - gap, y), (x + gap, y)] for gap in (90, 60, 30)))
    x, y = spot(slider, 0.9)
    touch(page, *([(x, y - up)] for up in (0, 5, 40, 120)))
    page.wait_for_function("() => scrollY > 0")
    expect(page.locator("#alive")).to_contain_text("1 of 9")
    assert (slider.input_value(), page.evaluate("() => history.length")) == ("0", entries)
    page.get_by_role("button", name=PRESETS[-1].name).tap()
    expect(page.locator("#about")).to_have_text(PRESETS[-1].about)
    assert is_in_sight(board)
    slider = page.get_by_label("Change at a total of 15")
    slider.evaluate("(slider) => slider.scrollIntoView()")
    touch(page, *([spot(slider, across)] for across in (0.5, 0.3, 0.9, 1)))
    expect(page.locator("#command")).to_contain_text(typed([*PRESETS[-1].dna[:15], 3]))


@pytest.mark.parametrize(("size", "corner"), [("1000x3", (2, 0)), ("3x1000", (0, 2))])
def test_each_line_of_a_thin_dish_can_be_painted(play, size, corner):
    page = play("--size", size, "--fill", "center", "--dna", "0," * 16)
    box = page.locator(".board").bounding_box()
    assert min(box["width"], box["height"]) > 100
    page.select_option("#width", "3")
    page.mouse.click(
        *spot(page.locator(".board"), *(0.999 if far else 0.001 for far in corner[::-1]))
    )
    assert saved(page, 0)[corner] == 3


def test_a_reload_keeps_the_experiment_unless_the_page_was_written_again(play, run):
    page = play("--size", "9x9", "--fill", "center", "--dna", "0," * 16)
    page.click(".board", position={"x": 1, "y": 1})
    expect(page.locator("#alive")).to_contain_text("2 of 9")
    page.wait_for_function("() => location.hash.includes('start=cells.')")
    page.reload()
    expect(page.locator("#alive")).to_contain_text("2 of 9")
    run("dish", "play", "--size", "7x7", "--fill", "center", "--dna", "0," * 16, "--out=play.html")
    page.reload()
    expect(page.locator("#alive")).to_contain_text("1 of 7")
    page.wait_for_function("() => location.hash.includes('size=7x7')")
    page.evaluate("() => history.back()")
    expect(page.locator("#alive")).to_contain_text("2 of 9")


def test_space_after_painting_runs_and_does_not_press_the_last_button(play):
    page = play("--size", "9x9", "--dna", "0," * 16)
    page.click("#empty")
    page.click(".board")
    page.keyboard.press(" ")
    expect(page.locator("#run")).to_have_text("Pause")
    expect(page.locator("#alive")).to_contain_text("1 of 9")


def test_the_way_to_a_far_day_can_be_paused(play):
    page = play(fragment=f"#dna={typed(CHAOTIC)}&size=256x256&day=99999999&start=noise1")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("#run")).to_have_text("Run")
    expect(page.locator("#day")).not_to_contain_text(" of ")


def test_a_finger_paints_on_a_dark_phone(play):
    Path("a.txt").write_text("..\n..\n")
    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "color_scheme": "dark"}
    page = play("a.txt", **phone)
    page.tap(".board", position={"x": 300, "y": 10})
    assert saved(page, 0).tolist() == [[0, 3], [0, 0]]
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360


def test_it_opens_running_on_a_preset_and_each_preset_lives(play):
    page = play(reduced_motion="no-preference")
    expect(page.locator("[aria-pressed=true]")).to_have_text(PRESETS[0].name)
    page.wait_for_url(lambda address: "day=" in address and "day=0" not in address)
    page.keyboard.press(" ")
    expect(page.locator("#run")).to_have_text("Run")
    for preset in PRESETS:
        page.get_by_role("button", name=preset.name).click()
        expect(page.locator("#command")).to_contain_text(typed(preset.dna))
        start = new_dish(
            preset.side, preset.side, "center" if preset.start == "center" else "random"
        )
        assert (simulate(start, preset.dna, 100) != simulate(start, preset.dna, 101)).any()
    assert len({preset.dna for preset in PRESETS}) == 12


def test_a_far_day_becomes_the_start_and_keeps_its_number(play):
    dna = (3, 3, 3, 3, 3) + (-3,) * 11
    page = play("--dna", typed(dna), "--days", "1e18")
    page.keyboard.press("n")
    page.wait_for_url("**day=1&*")
    sent = play(fragment="#" + page.url.partition("#")[2])
    day = 10**18 + 1
    assert np.array_equal(saved(sent, day), simulate(new_dish(20, 20), dna, day))


def test_a_far_day_of_the_preset_opens_paused_on_that_day(play):
    page, preset = play("--days", "20000", reduced_motion="no-preference"), PRESETS[0]
    grown = simulate(new_dish(preset.side, preset.side, "center"), preset.dna, 20_000)
    page.wait_for_timeout(300)
    assert np.array_equal(saved(page, 20_000), grown)


@pytest.mark.parametrize(
    ("rest", "complaint"),
    [
        ("size=9x9&day=0", "its start is missing"),
        ("size=9999x9&day=0&start=empty", "over 1024 cells"),
        ("size=9x9&day=0&start=cells.eJxjYAAA", "cut short"),
        ("size=1x1&day=0&start=cells.eJxjAQAABQAF", "damaged"),  # a density of 4
    ],
)
def test_a_damaged_address_says_so(play, rest, complaint):
    page = play(fragment=f"#dna={typed(CHAOTIC)}&{rest}")
    expect(page.get_by_role("alert")).to_contain_text(complaint)
