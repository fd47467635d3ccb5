"""What a problem provides, so that one command line and one arena can serve them all.

case        one input: a dish, a board, a room
output      what a program printed for a case; for an interactive problem, the whole exchange
verdict     AC, or the way in which a program failed
result      a verdict with its score and its reason
outcome     a result beside its case and the best score known for that case
summary     what the contest would say of many outcomes, or a judge of one score
feature     a number that describes a case, such as its N
criterion   one figure by which runs are ranked, such as the mean score
suite       a fixed set of labelled cases, the same in every release
replay      an output played step by step, for a page or a picture
moment      a step of a replay that is worth seeing
submission  our solver as one file, which a contest would take
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, Protocol, TypeVar

from gridwright.errors import GridwrightError, checked_limit
from gridwright.files import FilePath, FileTooLargeError, parse_file, read_text
from gridwright.toolchains import ATCODER, Toolchain

__all__ = [
    "Better",
    "Criterion",
    "Interaction",
    "Interactor",
    "Limits",
    "Moment",
    "Outcome",
    "Problem",
    "Replay",
    "Result",
    "Stress",
    "Submission",
    "Summary",
    "Verdict",
]

if TYPE_CHECKING:
    from PIL.Image import Image

Case = TypeVar("Case")
Item = TypeVar("Item")

Score = int | float
Points = list[int | None]


class Verdict(StrEnum):
    AC = "AC"  # accepted
    WA = "WA"  # wrong answer
    TLE = "TLE"  # time limit exceeded
    MLE = "MLE"  # memory limit exceeded
    RE = "RE"  # run-time error
    OLE = "OLE"  # output limit exceeded


@dataclass(frozen=True)
class Result:
    """How one case went. The score is 0 unless the verdict is AC."""

    verdict: Verdict
    score: Score
    message: str
    warnings: tuple[str, ...] = ()
    cpu_seconds: float | None = None
    peak_mb: float | None = None

    @property
    def accepted(self) -> bool:
        return self.verdict is Verdict.AC

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value is not None}


@dataclass(frozen=True)
class Limits:
    """What a program may use on one case."""

    seconds: float
    memory_mb: float


class Better(IntEnum):
    """Which way scores improve. A change of score, times this, is a gain."""

    MORE = 1
    FEWER = -1


class Scoring(StrEnum):
    """What a contest adds up over its cases."""

    TOTAL = "total"  # the scores themselves
    RELATIVE = "relative"  # each score's share of the best known for its case


@dataclass(frozen=True)
class Criterion:
    """A figure of a run's accepted cases, by which it is ranked."""

    title: str
    measure: Literal["score", "cpu_seconds", "relative"]
    over: Literal["mean", "worst"]


MEAN_SCORE = Criterion("mean score", "score", "mean")


@dataclass(frozen=True)
class Outcome(Generic[Case]):
    label: str
    result: Result
    best: Score | None  # None if no program was ever accepted on the case
    case: Callable[[], Case]  # read only if the summary needs it


@dataclass(frozen=True)
class Summary:
    """The same facts twice: as figures for JSON, and as lines for people."""

    figures: dict[str, Any]
    lines: list[str]


def shown_number(value: Score, style: str = "") -> str:
    """A real number to two places, or to six digits if that is more. `style` is as `+,`."""
    if isinstance(value, int):
        return format(value, style)
    rounded = float(f"{value:.6g}") if abs(value) < 1000 else round(value, 2)
    return format(rounded, f"{style}.2f" if rounded == round(rounded, 2) else style)


def total_score(outcomes: Iterable[Outcome[Any]]) -> Summary:
    """The summary of a contest that just adds up its scores."""
    count = passed = 0
    total: Score = 0
    for outcome in outcomes:
        count += 1
        passed += outcome.result.accepted
        total += outcome.result.score
    if not passed:  # where less is better, a total of 0 would look like a record
        return Summary({"total": None}, [])
    line = f"Total score: {shown_number(total, ',')}, mean {shown_number(total / passed, ',')}"
    scope = f", on the {passed:,} accepted" if passed < count else ""
    return Summary({"total": total}, [line + scope])


class Interactor(Protocol):
    """The judge's side of one exchange. Lines are given and returned without their ends."""

    def greet(self) -> str:
        """The line that the program reads first."""

    def hear(self, line: str) -> str | None:
        """Take the program's next line and return any reply. Raises WrongAnswerError."""

    def conclude(self) -> Result:
        """The result, once the program has no more to say."""


@dataclass(frozen=True)
class Interaction(Generic[Case]):
    """What an interactive problem provides besides."""

    interactor: Callable[[Case], Interactor]
    # Our solver on stdin and stdout; it takes the same options as Problem.solve.
    converse: Callable[..., None]


@dataclass(frozen=True)
class Launch:
    """How to start a tester. Its stdin is the case."""

    command: Sequence[str]
    folder: Path
    env: Mapping[str, str]


class Tester(Protocol):
    """A contest's own interactor: a command that starts the program, talks to it and scores it."""

    timeout: float  # the seconds that it may take for itself

    def staged(self, case: str, program: Path) -> AbstractContextManager[Launch]:
        """Make ready a tester that will start this executable."""

    def result(self, stdout: str, stderr: str, output: str) -> Result:
        """What it printed, beside the program's stdout. Raises GridwrightError for no score."""

    def error(self, reason: str, stderr: str) -> GridwrightError:
        """What to raise when it has failed, in words such as "exited with 1"."""


@dataclass(frozen=True)
class Stress(Generic[Case]):
    """How to draw cases that may fail a program, and how to make one smaller."""

    # Endless cases in each format. One is left out if a program fails its first, but not another's.
    dialects: Mapping[str, Callable[[], Iterator[Case]]]
    # Each gives cases that are strictly smaller, the boldest first. The weightiest comes first.
    shrinkers: tuple[Callable[[Case], Iterable[Case]], ...]
    describe: Callable[[Case], str]  # how large a case is: "N = 7"


def lower_numbers(number: int, least: int) -> Iterator[int]:
    """From `least` to just below `number`, halving the gap: 1, 5, 7 and 8 for 9."""
    gap = number - least
    while gap > 0:
        yield number - gap
        gap //= 2


def portions(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """All the items, then each half, each quarter, and so on down to each one."""
    length = len(items)
    while length:
        yield from (items[start : start + length] for start in range(0, len(items), length))
        length //= 2


@dataclass(frozen=True)
class Submission:
    """What `gridwright.export` needs to know. Modules are named, so that none is imported."""

    module: str
    entry: str  # the module's function that plays one case on stdin and stdout
    most_bytes: int
    data_package: str | None = None  # one whose `read_data(name)` gives its .json files' text
    takes_start: bool = False  # the entry is given `time.monotonic()` from before the imports


@dataclass(frozen=True)
class Moment:
    step: int
    label: str


@dataclass(frozen=True)
class Replay:
    """One output on one case, as the rules played it. Steps count from 0, which is the start."""

    package: str  # whose `assets/view.js` and `assets/view.css` show it in the player
    last_step: int
    steps_per_second: float  # at the usual speed
    columns: int
    rows: int
    caption: Callable[[int], str]  # what happened in a step
    data: Callable[[], dict[str, Any]]  # for `view.js`, as JSON
    draw: Callable[[int, int], "Image"]  # a step's board, with so many pixels a cell
    notes: tuple[str, ...] = ()  # such as how a long run was sampled
    moments: tuple[Moment, ...] = ()
    fault_step: int | None = None  # where a rejected output went wrong, unless that is the last
    # What the program did in a step. Two plays part where these first differ.
    move: Callable[[int], object] = lambda step: None
    step_name: Callable[[int], str] = lambda step: f"step {step:,}"  # such as "turn 7"
    # For a replay that leaves out some parts of a case: the part that holds its fault, and the
    # same replay with given parts in it. Plays side by side then show the same parts.
    faulty_part: int | None = None
    with_parts: Callable[[set[int]], "Replay"] | None = None


@dataclass(frozen=True)
class Picture:
    """One output on one case, as the contest's own tool drew it."""

    media_type: str  # "text/html", "image/svg+xml" or "image/png"
    content: bytes


@dataclass(frozen=True)
class Project:
    """A program that its author's own command builds, such as a Cargo project."""

    run: tuple[str, ...]
    build: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()  # glob patterns of the files to keep with each run
    folder: Path = field(default=Path(), compare=False)  # where both commands run


@dataclass(frozen=True, kw_only=True)
class Problem(Generic[Case]):
    """One contest problem.

    The keyword-only parameters of `generate(seed, *, ...)` and `solve(case, *, ...)`, each
    declared as `Annotated[type, "help"] = default`, become options of the command line.
    """

    name: str
    title: str
    limits: Limits
    most_case_bytes: int
    most_output_bytes: int
    parse_case: Callable[[str], Case]  # raises InputError
    format_case: Callable[[Case], str]  # the clean text, as a contest would give it
    judge: Callable[[Case, str], Result]  # a fault in the output is a verdict, never an error
    generate: Callable[..., Case] | None = None
    # The cases of many seeds, in order, where that is quicker than `generate` for each.
    generate_many: Callable[[Sequence[int]], Iterable[Case]] | None = None
    solve: Callable[..., str] | None = None
    project: Project | None = None  # what runs when no command is given, in place of `solve`
    toolchain: Toolchain = ATCODER  # how the contest builds and runs a source file
    # Changes whenever the same output may get another score, as when a scoring tool is edited.
    version: str = ""
    definition: str = ""  # the text that the problem was made from, which a run keeps
    features: Callable[[Case], Mapping[str, Score]] = lambda case: {}
    interaction: Interaction[Case] | None = None
    tester: Tester | None = None  # in place of `interaction`; its stdout is the case's output
    # Doubts about a case that is valid all the same, for stderr.
    case_warnings: Callable[[Case], list[str]] = lambda case: []
    # Compiles whatever our solver needs for a contest case, so that it happens off the clock.
    prepare: Callable[[], None] = lambda: None
    better: Better = Better.MORE
    scoring: Scoring = Scoring.TOTAL
    # Takes one pass and constant memory, for a run may have any number of cases.
    summarize: Callable[[Iterable[Outcome[Case]]], Summary] = total_score
    # Each group's points, or None if untested, from each case's features and score (None if it
    # failed). Where there are points, they rank runs before anything else.
    points: Callable[[Iterable[tuple[Mapping[str, Score], Score | None]]], Points] | None = None
    # Why an output got the score of its result, whatever the verdict.
    explain: Callable[[Case, str, Result], Summary] | None = None
    submission: Submission | None = None
    # Any output is played as far as it is sound. The result is that output's own.
    replay: Callable[[Case, str, Result], Replay] | None = None
    # In place of a replay. None if a rejected output cannot be drawn.
    picture: Callable[[Case, str], Picture | None] | None = None
    # The contest charges the greater of wall and CPU time, and not CPU time alone.
    charges_wall_time: bool = False
    # The likely cause when a program is stopped or crashes, given its output so far.
    fault_hint: Callable[[Case, Verdict, str], str | None] | None = None
    # What ranks runs with equally many failures. Each criterion breaks the ties of those before it.
    order: tuple[Criterion, ...] = (MEAN_SCORE,)
    stress: Stress[Case] | None = None
    # Each suite by its name.
    suites: Mapping[str, Callable[[], Iterable[tuple[str, Case]]]] = field(
        default_factory=dict, hash=False
    )
    # A seed's case for the demo, if those of `generate` are nothing to look at.
    showcase: Callable[[int], Case] | None = None

    def direction(self, criterion: Criterion) -> Better:
        return {"score": self.better, "relative": Better.MORE}.get(criterion.measure, Better.FEWER)

    def limits_for(self, time_limit: float | None, memory_limit: float | None) -> Limits:
        """The contest's limits, but for those given. Raises InputError."""
        seconds = self.limits.seconds if time_limit is None else time_limit
        memory_mb = self.limits.memory_mb if memory_limit is None else memory_limit
        return Limits(
            checked_limit("`time_limit`", seconds), checked_limit("`memory_limit`", memory_mb)
        )

    def read_case(self, path: FilePath) -> Case:
        """The case in a file, or on stdin for `-`. Raises InputError."""
        return parse_file(path, self.parse_case, self.most_case_bytes)

    def judge_file(self, case: Case, path: FilePath) -> Result:
        """Judge a saved output. Raises InputError only if the file cannot be read."""
        return self.read_and_judge(case, path)[1]

    def read_and_judge(self, case: Case, path: FilePath) -> tuple[str, Result]:
        """As `judge_file`, with the output too, which is empty if it was too large to read."""
        try:
            output = read_text(path, self.most_output_bytes)
        except FileTooLargeError as error:
            return "", Result(Verdict.OLE, 0, str(error))
        return output, self.judge(case, output)
