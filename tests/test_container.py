"""Against made-up control groups of both versions, with the limits on a group above ours."""

from pathlib import Path

import pytest

from gridwright import container, dish
from gridwright.arena.crew import local_crew
from gridwright.arena.entrant import Entrant
from gridwright.dish.arguments import check_fits
from gridwright.errors import InputError
from gridwright.files import MIB

VERSIONS = {
    "0::/pod/app\n": {
        "pod/app/cpu.max": "max 100000",
        "pod/app/memory.max": "max",
        "pod/cpu.max": "350000 100000",
        "pod/memory.max": 1000 * MIB,
        "pod/memory.current": 700 * MIB,
        "pod/memory.stat": f"anon 5\ninactive_file {300 * MIB}",
    },
    "2:cpu,cpuacct:/docker/1\n1:memory:/docker/1\n": {
        "cpu/cpu.cfs_quota_us": 350000,
        "cpu/cpu.cfs_period_us": 100000,
        "memory/memory.limit_in_bytes": 1000 * MIB,
        "memory/memory.usage_in_bytes": 700 * MIB,
        "memory/memory.stat": f"total_inactive_file {300 * MIB}",
    },
}


@pytest.fixture(params=VERSIONS, ids=["v2", "v1"], autouse=True)
def _contained(request, tmp_path, monkeypatch):
    for name, content in {"cgroup": request.param, **VERSIONS[request.param]}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(str(content))
    monkeypatch.setattr(container, "_MEMBERSHIPS", tmp_path / "cgroup")
    monkeypatch.setattr(container, "_MOUNTS", tmp_path)
    monkeypatch.setattr("psutil.cpu_count", lambda logical: 64)
    monkeypatch.setattr("psutil.Process.cpu_affinity", lambda _: range(64), raising=False)


@pytest.mark.parametrize(
    ("jobs", "memory_mb", "width"), [(None, 100, 3), (None, 256, 2), (None, 999, 1), (5, 256, 5)]
)
def test_the_default_jobs_fit_the_quota_and_the_cap(jobs, memory_mb, width):
    limits = dish.PROBLEM.limits_for(None, memory_mb)
    with local_crew(jobs) as crew:
        crew.prepare(Entrant(dish.PROBLEM, ("true",), Path.cwd(), limits))
        assert crew.width() == width


def test_a_dish_must_fit_under_the_cap():
    with pytest.raises(InputError, match="600 are free"):
        check_fits(20_000, 20_000)
