import csv
from pathlib import Path

import numpy as np
import pytest

from gridwright.errors import InputError, WrongAnswerError
from gridwright.farm import BARE, GATE, ROAD, ROCK, Action, Board, Effect, Game, Verb
from gridwright.farm.formats import parse_action, parse_board, parse_plan
from gridwright.farm.rules import generate

DATA = Path(__file__).parent / "data"
OPEN_BOARD = Board(("W" + "." * 49, *["." * 50] * 49))


def game_with(*beside_the_gate, money=100):
    """A game whose first row starts with the gate and then these cells."""
    game = Game(OPEN_BOARD)
    game.cells[1 : 1 + len(beside_the_gate)] = beside_the_gate
    game.money = money
    return game


def play(game, line):
    return game.apply(parse_action(line))


@pytest.mark.parametrize("name", ["strong", "few-mistakes", "many-mistakes", "random"])
def test_every_turn_matches_the_contests_visualizer(name):
    game = Game(parse_board((DATA / f"{name}.in").read_text()))
    trace = csv.DictReader((DATA / f"{name}.csv").read_text().splitlines())
    for action, row in zip(parse_plan((DATA / f"{name}.plan").read_text()), trace, strict=True):
        game.apply(action)
        assert {column: str(getattr(game, column)) for column in row} == row
    assert game.done
    assert game.disputes == ()


def test_a_planted_cell_shows_two_and_its_neighbours_one():
    game = game_with()
    assert play(game, "plant 3 1") == Effect(taken=(2,))
    assert list(game.cells[:5]) == [GATE, 1, 2, 1, BARE]


def test_planting_on_99_makes_rock_before_it_can_seed():
    game = game_with(BARE, 99)
    play(game, "plant 3 1")
    assert list(game.cells[1:4]) == [BARE, ROCK, BARE]


@pytest.mark.parametrize("held", [ROCK, GATE, ROAD])
def test_planting_elsewhere_is_ignored(held):
    game = game_with(held)
    assert play(game, "plant 2 1") == Effect()
    assert game.cells[1] == held


def test_harvest_skips_a_dear_field_and_takes_a_later_one():
    game = game_with(99, 5, 7)
    game.cells[50], game.labour = 3, 15
    assert play(game, "harvest 1 1 50 2") == Effect(taken=(1, 2, 50), skipped=(3,))
    assert (game.score, game.money, game.labour) == (107, 207, 15)
    assert list(game.cells[1:4]) == [BARE, 1, 8]


def test_destroy_pays_the_distances_that_the_turn_began_with():
    game = game_with(ROAD, ROCK, ROCK, money=70)
    game.cells[50] = 9
    assert play(game, "destroy 1 1 50 2") == Effect(taken=(1, 2, 50), skipped=(3,))
    assert (game.score, game.money) == (0, 70 - 1 - 51 - 10)


def test_a_road_goes_around_rock_and_gates_but_pays_for_them():
    game = game_with(7, ROCK)
    assert play(game, "road 1 1 4 1") == Effect(taken=(1, 3))
    assert (list(game.cells[:4]), game.money) == ([GATE, ROAD, ROCK, ROAD], 100 - 16)


@pytest.mark.parametrize(("line", "price"), [("road 2 1 2 1", 1), ("warpgate 2 1", 1000)])
def test_building_needs_the_whole_price(line, price):
    poor, rich = game_with(money=price - 1), game_with(money=price)
    assert (play(poor, line), poor.money) == (Effect(skipped=(1,)), price - 1)
    assert (play(rich, line), rich.money) == (Effect(taken=(1,)), 0)


@pytest.mark.parametrize("held", [ROCK, GATE])
def test_a_warpgate_on_rock_or_a_gate_is_free(held):
    game = game_with(held, money=1000)
    assert (play(game, "warpgate 2 1"), game.money, game.cells[1]) == (Effect(), 1000, held)


@pytest.mark.parametrize(("asked", "gained"), [(0, 0), (3, 3), (10, 9), (10**18, 9)])
def test_growup_buys_what_can_be_paid(asked, gained):
    game = game_with(money=99)
    play(game, f"growup {asked}")
    assert (game.labour, game.money) == (100 + gained, 99 - gained**2)


@pytest.mark.parametrize(
    ("held", "below", "line", "disputed"),
    [
        (99, ROCK, "road 2 1 2 1", ["road on a field of 99"]),
        (98, BARE, "road 2 1 2 1", []),
        (99, ROCK, "warpgate 2 1", ["warpgate on a field of 99"]),
        (5, BARE, "warpgate 2 1", ["only field beside a bare cell"]),
        (5, 5, "warpgate 2 1", []),
        (ROAD, BARE, "warpgate 2 1", []),
    ],
)
def test_disputed_corners_are_recorded(held, below, line, disputed):
    game = game_with(held, ROCK, money=1000)
    game.cells[51] = below
    play(game, line)
    for (turn, reason), words in zip(game.disputes, disputed, strict=True):
        assert turn == 1
        assert words in reason


def test_a_copy_goes_on_by_itself():
    game = game_with(99)
    twin = game.copy()
    play(twin, "road 2 1 2 1")
    assert vars(game) == vars(game_with(99))
    assert (game.distances()[2], twin.distances()[2]) == (20, 11)


def test_nothing_can_be_played_after_the_last_turn():
    game = game_with()
    while not game.done:
        game.apply(Action(Verb.WORK))
    with pytest.raises(WrongAnswerError, match="ended with turn 1000"):
        game.apply(Action(Verb.WORK))
    assert (game.turn, game.money) == (1000, 1100)


@pytest.mark.parametrize(("verb", "arguments"), [("sow", ()), (Verb.PLANT, (1.5, 2))])
def test_an_illegal_action_cannot_be_built(verb, arguments):
    with pytest.raises(InputError, match="expected"):
        Action(verb, arguments)


@pytest.mark.parametrize("integer", [np.int8, np.uint8, np.int64, np.uint64])
def test_numpy_integers_play_as_pythons_do(integer):
    ours, theirs = Game(generate(0)), Game(generate(0))
    for verb, numbers in (Verb.PLANT, [40, 40]), (Verb.HARVEST, [1, 1, 50, 50]), (Verb.GROWUP, [3]):
        effect = theirs.apply(Action(verb, np.array(numbers, integer)))
        assert effect == ours.apply(Action(verb, tuple(numbers)))
    assert vars(theirs) == vars(ours)
