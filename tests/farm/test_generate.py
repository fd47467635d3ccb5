import hashlib

from gridwright.farm import format_board, generate


def test_a_seed_names_the_same_board_in_every_release():
    boards = "".join(format_board(generate(seed)) for seed in range(10))
    digest = hashlib.sha256(boards.encode()).hexdigest()
    assert digest == "bcdd8f65a79b6ce25689b24dc6344f00582d45d1e4a28d7f4835cfbe4dcff04f"
