from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from gridwright.arena.running.stderr import LONGEST_LINE, MOST_NAMES, Stderr


def heard(*chunks):
    lines = Stderr()
    for chunk in chunks:
        lines.feed(chunk)
    lines.end()
    return lines.data, bool(lines.warnings)


STDERR = (
    b"[DATA] n = 1\n[DATA] heat=0.5\r\nnot [DATA] x = 1\n[DATA] no value\n[DATA] = 3\n"
    b"[DATA] long = " + b"9" * LONGEST_LINE + b"\n[DATA] n = 2\n[DATA] way = \xff a=b"
)


@given(st.lists(st.integers(0, len(STDERR))))
def test_it_does_not_matter_where_the_pipe_cuts(cuts):
    ends = [0, *sorted(cuts), len(STDERR)]
    chunks = [STDERR[start:end] for start, end in pairwise(ends)]
    assert heard(*chunks) == ({"n": 2, "heat": 0.5, "way": "\ufffd a=b"}, True)


def test_names_past_the_limit_are_dropped_with_a_warning():
    lines = [b"[DATA] n%d = 1\n" % number for number in range(MOST_NAMES + 1)]
    assert heard(*lines[:-1], b"[DATA] n0 = 2")[1] is False
    data, has_warned = heard(*lines)
    assert (len(data), has_warned) == (MOST_NAMES, True)
