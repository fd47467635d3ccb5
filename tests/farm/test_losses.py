from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright.farm import (
    CEILING,
    ROCK,
    Action,
    Board,
    Ledger,
    Loss,
    Verb,
    format_plan,
    generate,
    judge,
    loss_budget,
    parse_board,
)

DATA = Path(__file__).parent / "data"
ONE_PLOT = Board(("W." + "#" * 48, *["#" * 50] * 49))  # a single bare cell, at 2 1


def plan_of(lines):
    """The given lines on their turns, and `work` on every other."""
    return "".join(f"{lines.get(turn, 'work')}\n" for turn in range(1, 1001))


def random_action(chance):
    """Kept to a corner, so that actions often meet each other's cells."""
    verb = chance.choice([*Verb, Verb.PLANT, Verb.HARVEST])
    x, y, width, height = (chance.randint(1, 6) for _ in range(4))
    arguments = {
        Verb.HARVEST: (x, y, x + width, y + height),
        Verb.DESTROY: (x, y, x + width // 3, y + height // 3),
        Verb.ROAD: (x, y, x + width - 1, y),
        Verb.GROWUP: (width * height,),
        Verb.WORK: (),
    }
    return Action(verb, arguments.get(verb, (x, y)))


@pytest.mark.parametrize(
    ("lines", "losses"),
    [
        pytest.param({}, {Loss.SPREADING: 999}, id="never sown"),
        pytest.param(
            {1000: "plant 2 1"}, {Loss.SPREADING: 998, Loss.LAST_HARVEST: 1}, id="sown too late"
        ),
        pytest.param(
            {991: "plant 2 1"}, {Loss.SPREADING: 989, Loss.LAST_HARVEST: 10}, id="left standing"
        ),
        pytest.param(
            {1: "plant 2 1", 11: "harvest 2 1 2 1"},
            {Loss.SPREADING: -1, Loss.REGROWTH: 989},
            id="harvested",
        ),
        pytest.param(
            {1: "plant 2 1", 11: "destroy 2 1 2 1"},
            {Loss.SPREADING: -1, Loss.DESTROYED: 11, Loss.REGROWTH: 989},
            id="destroyed",
        ),
        pytest.param(
            {1: "plant 2 1", 11: "road 2 1 2 1"},
            {Loss.SPREADING: -1, Loss.PAVED: 11, Loss.ROADS: 989},
            id="paved",
        ),
        pytest.param(
            {941: "plant 2 1", 951: "warpgate 2 1"},
            {Loss.SPREADING: 939, Loss.PAVED: 11, Loss.GATES: 49},
            id="under a gate",
        ),
        pytest.param({1: "plant 2 1"}, {Loss.SPREADING: -1, Loss.PETRIFIED: 1000}, id="petrified"),
        pytest.param(
            {1: "plant 2 1", 99: "plant 2 1"},
            {Loss.SPREADING: -2, Loss.PETRIFIED: 1001},
            id="petrified by planting",
        ),
        pytest.param(
            {901: "destroy 1 2 1 2"},
            {Loss.SPREADING: 999, Loss.ROCK: 2498 * 999 - 99, Loss.REGROWTH: 99},
            id="rock cleared",
        ),
    ],
)
def test_each_loss_goes_to_its_cause(lines, losses):
    budget = loss_budget(ONE_PLOT, plan_of(lines))
    assert budget.losses == dict.fromkeys(Loss, 0) | {Loss.ROCK: 2498 * 999} | losses


def test_a_strong_plan_adds_up():
    budget = loss_budget(
        parse_board((DATA / "strong.in").read_text()), (DATA / "strong.plan").read_text()
    )
    assert (budget.score, budget.forfeit) == (2_305_525, 0)
    assert sum(budget.losses.values()) == 2499 * 999 - 2_305_525


@settings(max_examples=5)
@given(st.integers(0, 10**6))
def test_a_random_plan_adds_up(seed):
    board, chance = generate(seed), Random(seed)
    plan = format_plan(random_action(chance) for _ in range(1000))
    budget = loss_budget(board, plan)
    assert (budget.score, budget.forfeit) == (judge(board, plan).score, 0)
    assert sum(budget.losses.values()) + budget.score == CEILING


@settings(max_examples=10)
@given(st.integers(0, 10**6))
def test_every_turn_accounts_for_a_plant_a_cell(seed):
    ledger, chance = Ledger(generate(seed)), Random(seed)
    ledger.game.money, ledger.game.labour = 20_000, 1000
    for turn in range(1, 151):
        ledger.apply(random_action(chance))
        standing = sum(held for held in ledger.game.cells if held < ROCK)
        assert sum(ledger.losses.values()) + standing + ledger.game.score == 2499 * turn


def test_a_wrong_answer_forfeits_its_harvest_and_its_unplayed_turns():
    budget = loss_budget(ONE_PLOT, plan_of({1: "plant 2 1", 11: "harvest 2 1 2 1", 13: "sow"}))
    assert (budget.score, budget.forfeit) == (0, 11 + 2499 * (999 - 12))
    assert sum(budget.losses.values()) + budget.forfeit == CEILING


@pytest.mark.parametrize(("extra", "accepted"), [("work\n", True), ("", False)])
def test_a_whole_plan_that_fails_forfeits_only_its_harvest(extra, accepted):
    plan = plan_of({1: "plant 2 1", 11: "harvest 2 1 2 1"}) + extra
    budget = loss_budget(ONE_PLOT, plan, accepted=accepted)
    assert (budget.score, budget.forfeit) == (0, 11)
