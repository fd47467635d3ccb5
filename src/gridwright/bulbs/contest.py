"""Light Bulbs as a `Problem`: its limits, its files, its judge and our solver."""

from collections import deque
from typing import TYPE_CHECKING, Annotated

from gridwright.bulbs.formats import (
    FROM_JUDGE,
    FROM_PROGRAM,
    MOST_CASE_BYTES,
    MOST_EXCHANGE_BYTES,
    format_room,
    parse_room,
)
from gridwright.bulbs.generate import generate
from gridwright.bulbs.judge import RoomInteractor, judge
from gridwright.bulbs.rules import Room
from gridwright.bulbs.stress import STRESS
from gridwright.bulbs.suite import contest_rooms
from gridwright.bulbs.summary import points, summarize
from gridwright.errors import checked_integer, checked_limit
from gridwright.files import KIB
from gridwright.problem import (
    Better,
    Criterion,
    Interaction,
    Limits,
    Problem,
    Replay,
    Result,
    Submission,
)
from gridwright.toolchains import KATTIS

if TYPE_CHECKING:
    from gridwright.bulbs.solver.play import Thought

LIMITS = Limits(seconds=4.0, memory_mb=1024)

Seed = Annotated[int, "The seed of the solver's random choices."]
TimeLimit = Annotated[float, "CPU seconds to finish within; less time can cost experiments."]


class ThoughtfulExchange(str):
    """An exchange as our solver has just played it. Saved or edited, it is plain text again."""

    thoughts: "list[Thought]"


def solve(room: Room, *, seed: Seed = 1, time_limit: TimeLimit = LIMITS.seconds) -> str:
    """Play a room with our solver, which sees only the replies; return the .interaction text."""
    from gridwright.bulbs.solver.effort import Clock
    from gridwright.bulbs.solver.protocol import Dialogue

    _check_options(seed, time_limit)
    interactor = RoomInteractor(room)
    replies = deque([interactor.greet()])
    exchange = []

    def read() -> str:
        exchange.append(f"{FROM_JUDGE}{replies[0]}\n")
        return replies.popleft()

    def write(message: str) -> None:
        for line in message.splitlines():
            exchange.append(f"{FROM_PROGRAM}{line}\n")
            if (reply := interactor.hear(line)) is not None:
                replies.append(reply)

    thoughts: list[Thought] = []
    Dialogue(read, write).play(seed, Clock(time_limit), thoughts.append)
    played = ThoughtfulExchange("".join(exchange))
    played.thoughts = thoughts
    return played


def converse(*, seed: Seed = 1, time_limit: TimeLimit = LIMITS.seconds) -> None:
    """Play against a judge on stdin and stdout. Raises GridwrightError if it lies or hangs up."""
    from gridwright.bulbs.solver.effort import Clock
    from gridwright.bulbs.solver.protocol import submit

    _check_options(seed, time_limit)
    submit(seed, Clock(time_limit))


def _check_options(seed: int, time_limit: float) -> None:
    checked_integer("`seed`", seed, 0)
    checked_limit("`time_limit`", time_limit)


def replay(room: Room, exchange: str, result: Result) -> Replay:
    from gridwright.bulbs.replay import replay

    thoughts = exchange.thoughts if isinstance(exchange, ThoughtfulExchange) else []
    return replay(room, exchange, result, thoughts if result.accepted else [])


PROBLEM = Problem(
    name="bulbs",
    title="Light Bulbs",
    limits=LIMITS,
    most_case_bytes=MOST_CASE_BYTES,
    most_output_bytes=MOST_EXCHANGE_BYTES,
    toolchain=KATTIS,
    parse_case=parse_room,
    format_case=format_room,
    generate=generate,
    solve=solve,
    judge=judge,
    features=lambda room: {"N": room.size},
    summarize=summarize,
    points=points,
    suites={"contest": contest_rooms},
    better=Better.FEWER,
    order=(
        Criterion("most experiments", "score", "worst"),
        Criterion("mean experiments", "score", "mean"),
    ),
    interaction=Interaction(RoomInteractor, converse),
    replay=replay,
    stress=STRESS,
    submission=Submission(
        "gridwright.bulbs.solver.protocol", "submit_with_arguments", most_bytes=128 * KIB
    ),
)
