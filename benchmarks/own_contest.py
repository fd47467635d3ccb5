"""What `bench` adds to a contest's own tools: `python benchmarks/own_contest.py`.

A trivial program plays the contest of `examples/tour`, with a scorer in C++ so that little hides a
runner's own time, and then under a tester in C++. Each runner generates the cases, runs the program
and scores it, one job a core, and all must reach the same total. They take turns, and each figure
is the median of the rounds. Start-up is a bench of one case. psytester is installed into a
temporary environment. Exits with status 1 if `bench` misses its target.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

TOUR = Path(__file__).parents[1] / "examples" / "tour"
JOBS = len(os.sched_getaffinity(0))
TARGET = 1.5  # times the bare loop, plus start-up
PYTHON = shlex.quote(sys.executable)
GEN = f"{PYTHON} tools/gen.py"

PROGRAM = r"""
#include <iostream>
int main() {
    int n;
    std::cin >> n;
    for (int i = 0; i < n; i++) std::cout << i << '\n';
}
"""
VIS = r"""
#include <cmath>
#include <fstream>
#include <iostream>
#include <vector>
int main(int, char **paths) {
    std::ifstream input(paths[1]), output(paths[2]);
    std::ofstream picture("out.svg");
    int n;
    input >> n;
    std::vector<int> x(n), y(n), trip(n);
    for (int i = 0; i < n; i++) input >> x[i] >> y[i], output >> trip[i];
    double length = 0;
    picture << "<svg xmlns='http://www.w3.org/2000/svg'><polygon points='";
    for (int i = 0; i < n; i++) {
        int from = trip[i], to = trip[(i + 1) % n];
        length += std::hypot(x.at(from) - x.at(to), y.at(from) - y.at(to));
        picture << x[from] << ',' << y[from] << ' ';
    }
    picture << "'/></svg>";
    std::cout << "Score = " << std::llround(length) << '\n';
}
"""
# Tells the program only the number of towns, and scores the numbers that it answers.
TESTER = r"""
#include <cstdio>
#include <iostream>
#include <sys/wait.h>
#include <unistd.h>
int main(int, char **command) {
    int n, town, sum = 0, down[2], up[2];
    if (!(std::cin >> n) || pipe(down) || pipe(up)) return 1;
    if (!fork()) dup2(down[0], 0), dup2(up[1], 1), execvp(command[1], command + 1), _exit(1);
    close(up[1]);
    dprintf(down[1], "%d\n", n);
    FILE *answers = fdopen(up[0], "r");
    while (n-- && fscanf(answers, "%d", &town) == 1) std::cout << town << '\n', sum += town;
    wait(nullptr);
    std::cerr << "Score = " << sum << '\n';
}
"""


class Kind(NamedTuple):
    setting: str  # under [tools]
    by_hand: str  # a shell's command for one case


KINDS = {
    "batch": Kind(
        'score = "tools/vis {input} {output}"',
        "./a.out < {case} > {out} && tools/vis {case} {out} > {out}.score",
    ),
    "interactive": Kind(
        'tester = "tools/tester {command}"',
        "tools/tester ./a.out < {case} > {out} 2> {out}.score",
    ),
}


class Cost(NamedTuple):
    seconds: float
    peak_mb: float
    total_score: int


@dataclass
class Contest:
    """Each runner gets a fresh copy of the folder."""

    template: Path
    kind: Kind
    psytester_path: Path

    def bench(self, cases: int) -> Cost:
        folder = self._copy(cases)
        gen = json.dumps(f"{GEN} {{seeds}}")
        definition = f'better = "less"\n[tools]\ngen = {gen}\n{self.kind.setting}\n'
        (folder / "gridwright.toml").write_text(definition)
        options = f"--seeds 0-{cases - 1} --jobs {JOBS}"
        seconds, peak_mb = timed(f"{PYTHON} -m gridwright bench {options} -- ./a.out", folder)
        show = [sys.executable, "-m", "gridwright", "runs", "show", "1", "--json"]
        shown = json.loads(subprocess.check_output(show, cwd=folder))
        return Cost(seconds, peak_mb, sum(case["score"] for case in shown["cases"]))

    def xargs(self, cases: int) -> Cost:
        folder = self._copy(cases)
        case = self.kind.by_hand.format(case="in/@", out="out/@")
        loop = f"ls in | xargs -P {JOBS} -I @ sh -c {shlex.quote(case)}"
        return Cost(*timed(f"{GEN} seeds.txt && {loop}", folder), total_score(folder))

    def psytester(self, cases: int) -> Cost:
        folder = self._copy(cases)
        timed(f"{self.psytester_path} config --load atcoder", folder)
        settings = {
            "cmd_tester": self.kind.by_hand.format(case="in/%SEED04%.txt", out="out/%SEED%"),
            "output_files": "out/%SEED%.score",
        }
        config = (folder / "tester.cfg").read_text()
        for key, value in settings.items():
            config = re.sub(rf"(?m)^{key} = .*", f"{key} = {value}", config)
        (folder / "tester.cfg").write_text(config)
        run = f"{self.psytester_path} run -t 0-{cases - 1} -m {JOBS} trivial"
        return Cost(*timed(f"{GEN} seeds.txt && {run}", folder), total_score(folder))

    def _copy(self, cases: int) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self.template.parent))
        shutil.copytree(self.template, folder, dirs_exist_ok=True)
        (folder / "out").mkdir()
        (folder / "seeds.txt").write_text("".join(f"{seed}\n" for seed in range(cases)))
        return folder


def timed(script: str, folder: Path) -> tuple[float, float]:
    """Its wall time, and the peak memory of its largest process."""
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(["sh", "-c", script], cwd=folder, stdout=log, stderr=log)
        _, process.returncode, used = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if process.returncode:
            log.seek(0)
            sys.exit(f"{script} failed:\n{log.read()}")
    return seconds, used.ru_maxrss / 1024


def total_score(folder: Path) -> int:
    return sum(int(path.read_text().split()[-1]) for path in folder.glob("out/*.score"))


def compare(name: str, contest: Contest, cases: int, rounds: int) -> bool:
    """Print a row, and say whether it meets the target."""
    runners = contest.xargs, contest.psytester, contest.bench
    costs = [[runner(cases) for runner in runners] for _ in range(rounds)]
    if len({cost.total_score for each in costs for cost in each}) != 1:
        sys.exit(f"the total scores differ: {costs}")
    bare, rival, ours = (
        statistics.median(cost.seconds for cost in column) for column in zip(*costs, strict=True)
    )
    start_up = statistics.median(contest.bench(1).seconds for _ in range(rounds))
    ratio: float = (ours - start_up) / bare
    worst = max((bench.seconds - start_up) / loop.seconds for loop, _, bench in costs)
    print(
        f"{name}: xargs {bare:.2f} s, psytester {rival:.2f} s, bench {ours:.2f} s, of which"
        f" start-up {start_up:.2f} s. Ratio {ratio:.2f}, at worst {worst:.2f} (target {TARGET})."
        f" Memory {max(bench.peak_mb for *_, bench in costs):.1f} MB",
        flush=True,
    )
    return ratio <= TARGET


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        template, environment = Path(work, "contest"), Path(work, "environment")
        shutil.copytree(TOUR / "tools", template / "tools")
        for name, source in ("a.out", PROGRAM), ("tools/vis", VIS), ("tools/tester", TESTER):
            compiler = ["g++", "-O2", "-x", "c++", "-", "-o", str(template / name)]
            subprocess.run(compiler, input=source, text=True, check=True)
        venv.create(environment, with_pip=True)
        timed(f"{environment}/bin/pip install psytester==0.5.2", template)
        psytester = environment / "bin" / "psytester"
        contests = {name: Contest(template, kind, psytester) for name, kind in KINDS.items()}
        print(f"{options.cases:,} cases, {JOBS} jobs")
        met = [
            compare(name, each, options.cases, options.rounds) for name, each in contests.items()
        ]
        more = 10 * options.cases
        print(f"Memory of a batch of {more:,}: {contests['batch'].bench(more).peak_mb:.1f} MB")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
