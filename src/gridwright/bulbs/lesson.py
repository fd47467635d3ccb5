"""The thoughts that our solver reported as it played, put into words for a student.

step  what the page says and marks for the start, for one experiment, or for the answer
"""

# ruff: noqa: RUF001 (the page has true signs for times and minus)

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import log2

from gridwright.bulbs.rules import Cell
from gridwright.bulbs.solver.grid import Lamp, Line, Side
from gridwright.bulbs.solver.opening import BandTest, Group, Purpose
from gridwright.bulbs.solver.play import Proven, Round, Thought
from gridwright.bulbs.solver.tally import TALLY_BASE

# Each is shown under the first paragraph that uses it.
TERMS = {
    "proven": "True in every room that would have given the same replies.",
    "solved": "Said of a row with a proven H lamp, or a column with a proven V lamp.",
    "under test": "Said of the few lamps whose kinds the solver is trying to learn just now.",
    "mask": "Lamps switched on only because they are sure to light a certain row or column.",
    "band": "Some columns, or some rows, picked at random. They need not be neighbours.",
    "lines": "Rows and columns.",
    "hypotheses": "The ways to label the lamps under test H or V that fit every reply so far.",
    "bits": "Halvings of the hypotheses. One bit is worth the kind of one lamp.",
}
LINE = {Side.ROWS: "row", Side.COLUMNS: "column"}
KIND = {Side.ROWS: "H", Side.COLUMNS: "V"}
MOST_NAMED = 4  # lamps, in a sentence


@dataclass
class Step:
    paragraphs: dict[str, str]  # by heading
    under_test: list[Cell] = field(default_factory=list)
    masked: tuple[list[int], list[int]] = ([], [])  # rows and columns
    proven: list[Cell] = field(default_factory=list)  # by this step
    terms: dict[str, list[str]] = field(default_factory=dict)  # new in each paragraph


def lesson(
    size: int, thoughts: Sequence[Thought], replies: Iterable[tuple[int, int]]
) -> list[Step]:
    """Every step. `replies` has the lamps on and the cells left dark in each experiment."""
    teacher, replies = _Teacher(size), iter(replies)
    steps = [Step(_plan(size, has_bands=isinstance(thoughts[0], BandTest)))]
    for thought in thoughts:
        match thought:
            case BandTest():
                steps.append(teacher.band_test(thought, *next(replies)))
            case Group():
                steps.append(teacher.sweep(thought, *next(replies)))
            case Round():
                steps.append(teacher.round(thought, *next(replies)))
            case Proven(lamps) if lamps:
                steps[-1].proven = _cells(lamps)
                steps[-1].paragraphs["What is proven"] = teacher.proven(lamps)
    steps.append(teacher.answer())
    unexplained = list(TERMS)
    for step in steps:
        for heading, text in step.paragraphs.items():
            step.terms[heading] = [term for term in unexplained if term in text]
            unexplained = [term for term in unexplained if term not in step.terms[heading]]
    return steps


def _plan(size: int, has_bands: bool) -> dict[str, str]:
    cost = (
        "One proven V lamp masks its column, but at first none is proven. Any 15 lamps of a column"
        " almost surely hold a V, and the first experiments make sure of it, so all 15 together"
        " serve. That is why an experiment switches on hundreds of lamps to test a few dozen."
        " Lamps cost nothing, and only experiments count."
        if has_bands
        else "One proven V lamp masks its column, so masks appear as lamps are proven."
    )
    return {
        "The plan": "Take a lamp whose row and column are both unsolved. Once its kind is"
        f" proven, one of the two is solved. So about {2 * size} lamps, at most, will finish the"
        " rows or the columns. The art is to learn several lamps from each reply.",
        "A reply holds two counts": "A cell is dark only if its row and its column both are, so"
        " dark cells = dark rows × dark columns. Factor the reply, and it gives both numbers, or a"
        " few pairs to choose from.",
        "Masks make both counts useful": "Switch on 10 scattered lamps under test. If 6 light rows,"
        " the other 4 must light columns, so the second count says nothing new. But light a lamp's"
        " column beforehand with a mask, and the lamp adds a row if it is H, and nothing if it is"
        " V. Mask the columns of some lamps and the rows of others, and one reply counts the H"
        " lamps in the first group and the V lamps in the second: two answers for one experiment.",
        "A mask can take many lamps": cost,
    }


def _finding(test: BandTest) -> str:
    side, width = test.lines[0].side, len(test.band)
    line, other, across = LINE[side], LINE[side.other], KIND[side.other]
    tried = _count(len(test.lines), line)
    if not test.failures:
        text = {
            Purpose.PROOF: f"All {tried} were lit, so the {width} lamps of each are a mask for it,"
            " though nobody knows which of them does the work."
            + f" A {line} with a lamp under test may owe its light to that lamp, so its mask waits."
            * bool(test.riders),
            Purpose.SIFT: f"No {line} fails so wide a band.",
            Purpose.SEARCH: f"The band does not fail in the {tried} tried: cleared.",
        }[test.purpose]
    else:
        is_exact = test.purpose is Purpose.SEARCH or test.counted
        text = (
            f"The band fails in {'' if is_exact else 'up to '}{test.failures} of the {tried} tried."
        )
        if test.purpose is Purpose.PROOF:
            text += " The reply does not say where, so it proves no mask."
    if test.counted:
        is_sure = test.failures or test.purpose is Purpose.SEARCH
        text += (
            f" Of the {width + test.counted.across} lit {other}s, {width} are the band's own, so"
            f" the number of {across} lamps under test is {test.counted.across}."
        )
        if not is_sure:
            text += " That the band lights its own is confirmed by a second band, which crosses it."
    return text


class _Teacher:
    """Follows the thoughts in order, and remembers what they have established."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.solved: set[Line] = set()
        self.under_test: set[Lamp] = set()
        self.hypotheses = 1

    def band_test(self, test: BandTest, on: int, dark: int) -> Step:
        side, width = test.lines[0].side, len(test.band)
        line, other, across = LINE[side], LINE[side.other], KIND[side.other]
        lines_on = len(test.lines) + len(test.masked)
        suspects = _count(len(test.lines), f"suspect {line}")
        asks = {
            Purpose.PROOF: f"Can a band of {width} {other}s supply a mask for every {line}? One"
            f" {line} is left off, since a fully lit room would tell nothing.",
            Purpose.SIFT: f"Is some {line} nearly all {across}? It would solve most {other}s, and"
            f" it would stay dark even with a band of {width}.",
            Purpose.SEARCH: f"Where does the band fail? There it holds {width} {across} lamps,"
            f" which solve {width} {other}s. This tries {suspects}"
            + f", along with {len(test.masked)} that are cleared" * bool(test.masked)
            + ".",
        }[test.purpose]
        why = (
            f"The band is on in {_count(lines_on, line)}: {lines_on} × {width} ="
            f" {on - len(test.riders):,} lamps. It fails in a {line}, which then stays dark, only"
            f" if all {width} are {across}."
        )
        if test.riders:
            why += f" The rest are {_count(len(test.riders), 'lamp')} under test, to be counted."
        dark_lines = self.size - lines_on + test.failures
        reply = self._dark(dark)
        if dark % dark_lines == 0:
            reply += (
                f" That fits {_count(dark_lines, f'dark {line}')} × {dark // dark_lines} dark"
                f" {other}s. The band was off in {_count(self.size - lines_on, line)}."
            )
        paragraphs = {
            "What it asks": asks,
            f"Why {on:,} lamps are on": why,
            "The reply": reply,
            "What that shows": _finding(test),
        }
        return Step(paragraphs, _cells(test.riders))

    def sweep(self, group: Group, on: int, dark: int) -> Step:
        side, lamps, across = group
        line, other, kind = LINE[side], LINE[side.other], KIND[side.other]
        paragraphs = {
            "What it asks": f"The band failed in {line} {lamps[0][side].number + 1}, so that may be"
            f" mostly {kind}, and each {kind} solves a {other}. How many of these {on} lamps of it"
            f" are {kind}? No others are on.",
            "The reply": f"{self._dark(dark)} That is {self.size - (across < on)} dark {line}s ×"
            f" {self.size - across} dark {other}s, so {across} of the {on} are {kind}.",
        }
        return Step(paragraphs, _cells(lamps))

    def round(self, round_: Round, on: int, dark: int) -> Step:
        under_test, experiment, _, before, after = round_
        rows, columns = experiment.unhidden(self.size)
        readings = [
            f"({rows} − {h}) × ({columns} − {v}): they lit {_count(h, 'more row')} and"
            f" {_count(v, 'more column')}"
            for tally in experiment.tallies_leaving(dark, self.size)
            for h, v in [divmod(tally, TALLY_BASE)]
        ]
        doubt = " Either reading is allowed for." * (len(readings) > 1)
        paragraphs = {
            "What it asks": self._asks(round_),
            f"Why {on:,} lamps are on": self._masks(round_, on),
            "The reply": f"{self._dark(dark)} Without the lamps under test, {rows} rows and"
            f" {columns} columns would be dark. {dark:,} = {'. Or it is '.join(readings)}.{doubt}",
            "What that shows": f"{self._newcomers(round_)} Of those, {after:,} would give this"
            f" reply, and the rest are struck out: a gain of {log2(before / after):.1f} bits.",
            "What is proven": "No new lamp yet: for each one under test, some hypotheses still say"
            " H and some V. The counts add up over several replies.",
        }
        self.under_test, self.hypotheses = set(under_test), after
        masked_rows, masked_columns = (
            sorted(line.number for line in experiment.hidden if line.side is side) for side in Side
        )
        said = {heading: text for heading, text in paragraphs.items() if text}
        return Step(said, _cells(under_test), (masked_rows, masked_columns))

    def proven(self, lamps: dict[Lamp, Side]) -> str:
        reason = "All the hypotheses left agree on" if self.under_test else "The replies settle"
        self.under_test -= lamps.keys()
        lines = {lamp[side] for lamp, side in lamps.items()}
        needless = len(lamps) - len(lines - self.solved)
        self.solved |= lines
        named = [
            f"{KIND[side]} at row {row.number + 1}, column {column.number + 1}"
            for (row, column), side in lamps.items()
        ]
        more = f"; and {len(named) - MOST_NAMED} more" * (len(named) > MOST_NAMED)
        solved = Counter(line.side for line in self.solved)
        listed = "; ".join(named[:MOST_NAMED]) + more
        return (
            f"{reason} {_count(len(lamps), 'lamp')}, in green: {listed}."
            f" That makes {solved[Side.ROWS]} of {self.size} rows solved, and"
            f" {solved[Side.COLUMNS]} of {self.size} columns."
        ) + f" {needless} of them solved a line for a second time." * bool(needless)

    def answer(self) -> Step:
        [(side, _)] = Counter(line.side for line in self.solved).most_common(1)
        text = (
            f"Every {LINE[side]} has a proven {KIND[side]} lamp, so those {self.size} lamps light"
            " the room. Nothing was guessed, and no other lamp needs to be known."
        )
        return Step({"The answer": text})

    def _dark(self, dark: int) -> str:
        return f"{self.size**2 - dark:,} cells are lit, so {dark:,} are dark."

    def _asks(self, round_: Round) -> str:
        on, hidden = round_.experiment
        groups = Counter((row in hidden, column in hidden) for row, column in on)
        roles = {
            (False, True): "the column masked, adding a row if H and nothing if V",
            (True, False): "the row masked, adding a column if V and nothing if H",
            (False, False): "no mask, adding a row if H and a column if V",
        }
        told = "; ".join(f"{groups[key]} with {role}" for key, role in roles.items() if groups[key])
        return (
            f"How many rows and how many columns do the pink lamps add? Of {len(round_.under_test)}"
            f" under test, it switches on {len(on)}: {told}. The choice makes the reply hard to"
            " foresee, so that it rules out a lot."
        )

    def _masks(self, round_: Round, lamps: int) -> str:
        on, hidden = round_.experiment
        if not hidden:
            return ""
        single, rows = len(hidden & self.solved), sum(line.side is Side.ROWS for line in hidden)
        spare = len(hidden - round_.core - {line for lamp in on for line in lamp})
        text = (
            f"Besides those {len(on)}, all {lamps - len(on):,} are masks. They are sure to light"
            f" exactly {_count(rows, 'row')} and {_count(len(hidden) - rows, 'column')}."
        )
        if single:
            text += f" For {single} of these lines, one proven lamp is enough."
        if single < len(hidden):
            text += (
                f" {len(hidden) - single} of these lines have no proven lamp yet. Where one"
                " crosses a band, all its lamps are on, as one of them is sure to light it. Some of"
                " those shine the wrong way, and light lines of the band. Nobody knows which, so"
                f" all the {len(round_.core)} lines of the bands are masked too: lit already, they"
                " cannot disturb the counts."
            )
        width = sum(line.side is Side.ROWS for line in round_.core)
        if not single and len(round_.core) == 2 * width:
            outside = len(hidden) - 2 * width
            text += (
                f" So {width} × {width} lamps where the bands cross, {outside} × {width} for the"
                f" other masked lines, and {len(on)} under test make {lamps:,}."
            )
        if spare:
            text += (
                f" The masks of {_count(spare, 'line')} are there only to make the dark rows and"
                " columns differ in number. If both were 20, one more row and one more column"
                " would give the same reply: 19 × 20 or 20 × 19."
            )
        return text

    def _newcomers(self, round_: Round) -> str:
        joined = len(set(round_.under_test) - self.under_test)
        dropped = len(self.under_test - set(round_.under_test))
        labellings = 2 ** len(round_.under_test)
        if not self.under_test and round_.before < labellings:
            return (
                f"{len(round_.under_test)} lamps can be labelled in 2^{len(round_.under_test)}"
                f" ways, and the earlier counts left {round_.before:,} hypotheses."
            )
        if not self.under_test or not (joined or dropped):
            return f"There were {round_.before:,} hypotheses."
        text = f"The last reply left {self.hypotheses:,} hypotheses."
        if dropped:
            text += (
                f" The solver gave up {_count(dropped, 'lamp')} that could solve only lines which"
                " it no longer needs, and merged the hypotheses that differed only in those."
            )
        if joined:
            text += f" The solver put {joined} more under test. Each uncounted one doubles them."
        return f"{text} That made {round_.before:,}."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _cells(lamps: Iterable[Lamp]) -> list[Cell]:
    return [(row.number, column.number) for row, column in lamps]
