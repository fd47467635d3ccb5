"""The figures of `dish.py` that need a process of their own: memory, the survey and start-up."""

import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
from dish_rivals import CHAOTIC_DNA

GRIDWRIGHT = [sys.executable, "-m", "gridwright"]
SAMPLE = Path(__file__).parents[1] / "tests" / "dish" / "sample.in"

_TIMING = """
import time, timeit
from gridwright.dish import new_dish, simulate
cells = new_dish({side}, {side})
grow = lambda: simulate(cells, {dna}, {days}, threads={threads})
print(min(timeit.repeat(grow, timer=time.{clock}, number=1, repeat=1 + {repeats})[1:]))
"""
_GROWING = """
import sys
from gridwright.dish import new_dish, simulate
cells = new_dish({side}, {side})
simulate(cells if sys.argv[1] == "all" else cells[:9, :9], {dna}, 200)
"""


def environment_of(release: Path | None) -> dict[str, str]:
    """In which Python imports another checkout."""
    return os.environ | ({"PYTHONPATH": str(release.resolve() / "src")} if release else {})


def release_rate(release: Path, side: int, days: int, threads: int, repeats: int) -> float:
    """As `dish.timed` measures ours."""
    clock = "process_time" if threads == 1 else "perf_counter"
    script = _TIMING.format(
        side=side, dna=CHAOTIC_DNA, days=days, threads=threads, clock=clock, repeats=repeats
    )
    seconds = subprocess.check_output([sys.executable, "-c", script], env=environment_of(release))
    return side**2 * days / float(seconds)


def cpu_seconds_and_peak(command: list[str]) -> tuple[float, int]:
    """The peak is Linux's own record: that of `getrusage` would count this process too."""
    before, peak = psutil.Process().cpu_times(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        while child.poll() is None:
            status = Path(f"/proc/{child.pid}/status").read_text().split()
            if "VmHWM:" in status:
                peak = 1024 * int(status[status.index("VmHWM:") + 1])
            time.sleep(0.005)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    after = psutil.Process().cpu_times()
    spent = [each.children_user + each.children_system for each in (before, after)]
    return spent[1] - spent[0], peak


def bytes_a_cell(side: int) -> float:
    script = _GROWING.format(side=side, dna=CHAOTIC_DNA)
    idle, busy = (
        cpu_seconds_and_peak([sys.executable, "-c", script, part])[1] for part in ("corner", "all")
    )
    return (busy - idle) / side**2


def survey_rate_and_peak(programs: int) -> tuple[float, int]:
    """20 x 20 for 1,000 days on all cores, with start-up, classification and the CSV."""
    command = [*GRIDWRIGHT, "dish", "survey", "--count", str(programs)]
    cpu_seconds_and_peak([*command[:-1], "1"])  # compiles, the first time
    seconds, peak = cpu_seconds_and_peak(command)
    return programs / seconds, peak


def start_up_ratio(rounds: int = 25) -> float:
    def seconds(*arguments: str) -> float:
        start = time.perf_counter()
        subprocess.run([*GRIDWRIGHT, *arguments], check=True, capture_output=True)
        return time.perf_counter() - start

    pairs = [(seconds("dish", "solve", str(SAMPLE)), seconds("--version")) for _ in range(rounds)]
    solving, idling = map(min, zip(*pairs))
    return float(solving / idling)
