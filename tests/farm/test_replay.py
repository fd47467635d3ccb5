import csv
import io
from pathlib import Path

import numpy as np
import pytest
from person import PHONE, is_in_sight, spot
from PIL import Image, ImageColor

from gridwright.farm import Game, parse_board
from gridwright.farm.contest import PROBLEM
from gridwright.farm.drawing import ALARM, SKIPPED, TAKEN, TILES
from gridwright.farm.formats import parse_plan
from gridwright.farm.losses import Loss, explain
from gridwright.problem import Result, Verdict
from gridwright.viewer.page import Play, replay_page

DATA = Path(__file__).parent / "data"
BOARD = parse_board((DATA / "strong.in").read_text())
PLAN = (DATA / "strong.plan").read_text()
LINES = PLAN.splitlines()
MARKUP = "</script><img/src=x>"
FAULTY = "\n".join([*LINES[:30], MARKUP])
SKIPPING = "\n".join([*LINES[:7], "harvest 1 1 50 50"])


def play_of(plan, name="plan"):
    result = PROBLEM.judge(BOARD, plan)
    return Play(name, result, PROBLEM.replay(BOARD, plan, result))


def game_after(plan, turns):
    game = Game(BOARD)
    effects = [
        game.apply(action) for _, action in zip(range(turns), parse_plan(plan), strict=False)
    ]
    return game, effects[-1]


def saved(folder, *plays):
    (folder / "page.html").write_text(replay_page("Farm", "strong", plays), encoding="utf-8")
    return folder / "page.html"


@pytest.fixture(scope="module")
def strong(tmp_path_factory):
    return saved(tmp_path_factory.mktemp("replay"), play_of(PLAN))


def step_of(page):
    return int(page.input_value("#slider"))


def numbers(page, selector):
    return [int(text.replace(",", "")) for text in page.locator(selector).all_text_contents()]


def read_cell(page, cell):
    box, (y, x) = page.locator(".board").bounding_box(), divmod(cell, 50)
    side = box["width"] / 50
    page.mouse.move(box["x"] + (x + 0.5) * side, box["y"] + (y + 0.5) * side)
    return page.inner_text(".readout")


def test_every_control_moves_to_the_figures_of_the_contests_visualizer(strong, open_page):
    with (DATA / "strong.csv").open() as file:
        figures = {int(turn): list(map(int, rest)) for turn, *rest in list(csv.reader(file))[1:]}
    page = open_page(strong, "#step=400")

    def expect(step, within=0):
        assert abs(step_of(page) - step) <= within
        assert numbers(page, "[data-stat]") == figures[step_of(page)]

    expect(400)
    for button, step in [("#forward", 401), ("#back", 400)]:
        page.click(button)
        expect(step)
    for key, step in [("ArrowLeft", 399), ("Shift+ArrowRight", 409), ("End", 1000)]:
        page.keyboard.press(key)
        expect(step)
    for chart, step in [("Score", 100), ("Money", 250), ("Labour", 900), ("Actions", 500)]:
        plot = page.locator(f"[data-chart={chart}] .plot")
        plot.click(position={"x": plot.bounding_box()["width"] * step / 1000, "y": 5})
        expect(step, within=3)
    box = page.locator("#slider").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.75, box["y"] + box["height"] / 2)
    expect(750, within=15)
    page.mouse.up()
    page.wait_for_function("(step) => location.hash === `#step=${step}`", arg=step_of(page))
    page.evaluate("() => { location.hash = '#step=77'; }")
    page.wait_for_function("() => document.getElementById('slider').value === '77'")
    expect(77)


def test_playing_pauses_and_stops_at_the_judges_score_and_budget(strong, open_page):
    page = open_page(strong, "#step=900")
    page.click("#play")
    page.wait_for_function("() => document.getElementById('slider').value > 900")
    page.keyboard.press("Space")
    assert page.get_attribute("#play", "aria-pressed") == "false"
    page.select_option("#speed", "10")
    page.keyboard.press("Space")
    page.wait_for_function("() => document.getElementById('slider').value === '1000'")
    assert page.get_attribute("#play", "aria-pressed") == "false"
    result = PROBLEM.judge(BOARD, PLAN)
    assert numbers(page, "[data-stat=Score]") == [result.score]
    losses = explain(BOARD, PLAN, result).figures["losses"]
    assert numbers(page, "[data-loss]") == list(losses.values())


def test_the_loss_budget_opens_on_its_final_figures(strong, open_page):
    losses = explain(BOARD, PLAN, PROBLEM.judge(BOARD, PLAN)).figures["losses"]
    shown = open_page(strong).locator(".budget dd").all_inner_texts()
    assert shown == [f"{plants:,}" for plants in losses.values()]


def test_the_readout_agrees_with_the_rules_and_the_overlay_toggles(strong, open_page):
    page = open_page(strong, "#step=150")
    (game, _), (before, _) = game_after(PLAN, 150), game_after(PLAN, 149)
    for cell in [0, 2499, *(game.cells.index(held) for held in sorted(set(game.cells))[-5:])]:
        place, name = f"X {cell % 50 + 1}, Y {cell // 50 + 1}", TILES[game.cells[cell]].name
        facts = read_cell(page, cell).split(" \N{MIDDLE DOT} ")
        assert facts[:2] == [f"{place}: {name}", f"distance {before.distances()[cell]}"]
    pictures = []
    for _ in range(3):
        pictures.append(page.locator(".board").evaluate("(board) => board.toDataURL()"))
        page.keyboard.press("d")
    assert pictures[0] == pictures[2] != pictures[1]


def test_taken_and_skipped_cells_show_in_the_page_and_the_picture(tmp_path, open_page):
    play, (game, effect) = play_of(SKIPPING), game_after(SKIPPING, 8)
    page = open_page(saved(tmp_path, play), "#step=8")
    assert f"took {len(effect.taken)}, skipped {len(effect.skipped)}" in page.inner_text(".caption")
    assert read_cell(page, effect.taken[0]).endswith("taken by this harvest")
    assert read_cell(page, effect.skipped[0]).endswith("skipped by this harvest")
    picture = play.replay.draw(8, 20)
    assert picture.size == (1000, 1000)
    for cell, colour in [
        (effect.taken[0], TAKEN[-1].colour),
        (effect.skipped[0], SKIPPED[-1].colour),
        (game.cells.index(0, 51), TILES[0].colour),
    ]:
        centre = cell % 50 * 20 + 10, cell // 50 * 20 + 10
        assert picture.getpixel(centre) == ImageColor.getrgb(colour)


def test_a_wrong_answer_stops_at_its_fault_beside_a_plan_that_goes_on(tmp_path, open_page):
    faulty = play_of(FAULTY, MARKUP)
    path = saved(tmp_path, faulty, play_of(PLAN))
    assert path.stat().st_size < 2_000_000
    page = open_page(path, "#step=500")
    left, right = page.locator(".play").all()
    assert left.locator("h2").inner_text() == MARKUP
    reason = faulty.result.message.removeprefix("turn 31: ")
    assert left.locator(".faulty .caption").inner_text() == f"Turn 31 is not played: {reason}"
    assert right.locator(".caption").inner_text().startswith(f"Turn 500: {LINES[499]}")
    losses = explain(BOARD, FAULTY, faulty.result).figures["losses"]
    assert numbers(left, "[data-loss]") == list(losses.values())
    assert len(numbers(right, "[data-loss]")) == len(Loss)
    boards = [board.bounding_box() for board in page.locator(".board").all()]
    assert boards[0]["y"] == boards[1]["y"]


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (390, 844)])
def test_the_board_and_the_score_are_in_sight(strong, open_page, width, height):
    page = open_page(strong, viewport={"width": width, "height": height})
    assert page.evaluate("() => document.documentElement.scrollWidth") == width
    controls = page.locator("#controls").bounding_box()
    for selector in [".board", "[data-chart=Score]"]:
        box = page.locator(selector).bounding_box()
        assert box["y"] + box["height"] <= controls["y"]


def test_a_stopped_program_is_not_blamed_for_its_short_plan():
    replay = PROBLEM.replay(BOARD, "", Result(Verdict.TLE, 0, "ran out of time"))
    assert replay.last_step == 1
    assert replay.caption(1) == "Turn 1 is not played: ran out of time"
    assert replay.draw(1, 1).size == (50, 50)


def test_a_cell_shows_the_distance_that_the_action_paid(strong, open_page):
    turn = next(turn for turn, line in enumerate(LINES, 1) if line.startswith("warpgate"))
    (after, effect), (before, _) = game_after(PLAN, turn), game_after(PLAN, turn - 1)
    [gate] = effect.taken
    assert before.distances()[gate] > after.distances()[gate]
    page = open_page(strong)
    page.get_by_role("list").get_by_text("The first new gate").click()
    assert step_of(page) == turn
    assert f"distance {before.distances()[gate]} " in read_cell(page, gate)


def test_a_rejected_plan_opens_at_its_fault_with_the_verdict_first_and_0(tmp_path, open_page):
    page = open_page(saved(tmp_path, play_of("\n".join(LINES[:600]))))
    assert page.locator(".heading > *").all_inner_texts()[:2] == ["WA", "Score 0"]
    assert (step_of(page), page.locator("[data-stat=Score]").count()) == (601, 0)
    page.keyboard.press("Home")
    page.get_by_text("Go to the fault").click()
    assert step_of(page) == 601


def test_two_plans_share_a_scale_and_a_toggle_and_their_parting_is_marked(tmp_path, open_page):
    idle = "\n".join([*LINES[:200], *["work"] * 800])
    page = open_page(saved(tmp_path, play_of(PLAN), play_of(idle)), "#step=1000")
    losses = numbers(page, "[data-loss]")
    shares = page.locator(".budget dl > div").evaluate_all(
        "(rows) => rows.map((row) => parseFloat(row.style.getPropertyValue('--final')))"
    )
    assert shares == pytest.approx([100 * max(0, each) / max(losses) for each in losses])
    parting = next(n for n, line in enumerate(LINES, 1) if n > 200 and line != "work")
    assert page.inner_text("#parting") == f"These two part at turn {parting}."
    page.locator(".play").last.get_by_text("Crop first turns to rock").click()
    petrified = page.locator(f"[data-loss='{Loss.PETRIFIED}']").last
    assert petrified.inner_text() != "0"
    page.keyboard.press("ArrowLeft")
    assert petrified.inner_text() == "0"
    good, poor = (dict(zip(Loss, each)) for each in (losses[: len(Loss)], losses[len(Loss) :]))
    largest, widest = max(good, key=good.get), max(poor, key=lambda loss: poor[loss] - good[loss])
    ahead, behind = page.locator(".heading .finding").all_inner_texts()
    assert f"“{largest}”: {good[largest]:,} of the {sum(good.values()):,} plants" in ahead
    assert f"{sum(poor.values()) - sum(good.values()):,} behind" in behind
    assert f"“{widest}”, where it loses {poor[widest] - good[widest]:,} more" in behind
    page.locator("[name=distances]").last.check()
    assert page.locator("[name=distances]:checked").count() == 2
    page.keyboard.press("d")
    assert page.locator("[name=distances]:checked").count() == 0


def test_a_phone_opens_on_both_boards_at_the_fault_and_each_mark_opens_its_own_turn(
    tmp_path, open_page
):
    page = open_page(saved(tmp_path, play_of(PLAN), play_of(FAULTY)), **PHONE)
    assert step_of(page) == 31
    assert all(map(is_in_sight, page.locator(".board, .message, #parting").all()))
    for pip in page.locator("#pips a").all():
        page.touchscreen.tap(*spot(pip))
        assert pip.get_attribute("title").startswith(f"Turn {step_of(page)}\n")


def test_crop_that_turns_to_rock_is_named_and_ringed(strong, open_page):
    page = open_page(strong)
    page.get_by_role("list").get_by_text("Crop first turns to rock").click()
    (after, _), (before, _) = (game_after(PLAN, step_of(page) - back) for back in (0, 1))
    cell = next(cell for cell in range(2500) if after.cells[cell] == 100 != before.cells[cell])
    y, x = divmod(cell, 50)
    assert f"turns to rock at X {x + 1}, Y {y + 1}" in page.inner_text(".caption")
    for picture in (
        Image.open(io.BytesIO(page.locator(".board").screenshot())),
        play_of(PLAN).replay.draw(step_of(page), 12),
    ):
        ring = np.argwhere((np.asarray(picture)[..., :3] == ImageColor.getrgb(ALARM)).all(axis=-1))
        assert ring.mean(axis=0) * 50 / picture.width == pytest.approx([y + 0.5, x + 0.5], abs=0.4)
