"""The size of farm pages, the time to write them, and seeks: `python benchmarks/replays.py`.

Writing is the whole `farm view` command. A seek is timed in Chromium, from the slider's event until
the page is laid out and every board's pixels are ready, with and without the distance overlay.
"""

import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

DATA = Path(__file__).parents[1] / "tests" / "farm" / "data"
MOST_MB, MOST_SECONDS, MOST_SEEK_MS = 2, 3, 50
SEEKS = 60

TIME_SEEKS = """async (steps) => {
  const slider = document.getElementById("slider"), times = [];
  for (const step of steps) {
    await new Promise(requestAnimationFrame);
    const started = performance.now();
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
    for (const board of document.querySelectorAll("canvas")) {
      board.getContext("2d").getImageData(0, 0, 1, 1);
    }
    times.push(performance.now() - started);
  }
  return times;
}"""


def restless_plan(seed: int) -> str:
    """A hard plan to pack: once it is rich, it changes distances on almost every turn."""
    chance = random.Random(seed)
    lines = (DATA / "strong.plan").read_text().splitlines()[:320]
    while len(lines) < 1000:
        x, y, row = chance.randint(1, 30), chance.randint(1, 30), chance.randint(1, 46)
        roads = [f"{x} {y} {x + 20} {y}", f"{x} {y} {x} {y + 20}"]
        lines += [f"road {road}" for road in roads]
        lines += [f"harvest 1 {row} 50 {row + 4}", f"destroy {chance.choice(roads)}"]
    return "\n".join(lines)


def seconds_to_write(page: Path, files: list[Path]) -> float:
    command = [
        sys.executable,
        "-m",
        "gridwright",
        "farm",
        "view",
        *map(str, files),
        f"--out={page}",
    ]
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def seek_times(browser: Browser, path: Path) -> list[float]:
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(path.as_uri())
    page.wait_for_function("() => document.getElementById('position').value")
    steps = [1000, 0, *random.Random(0).sample(range(1000), SEEKS - 2)]
    times: list[float] = page.evaluate(TIME_SEEKS, steps)
    page.keyboard.press("d")
    times += page.evaluate(TIME_SEEKS, steps)
    page.close()
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        restless = [Path(folder, f"restless-{seed}.plan") for seed in range(2)]
        for seed, path in enumerate(restless):
            path.write_text(restless_plan(seed))
        games = {
            "strong": [DATA / "strong.in", DATA / "strong.plan"],
            "mostly rock": [DATA / "corner.in", DATA / "corner.plan"],
            "restless": [DATA / "strong.in", restless[0]],
            "two restless": [DATA / "strong.in", *restless],
        }
        print(f"{'Plan':<14}{'MB':>6}{'Write, s':>10}{'Median seek, ms':>17}{'Worst, ms':>11}")
        for name, files in games.items():
            page = Path(folder, f"{name}.html")
            seconds = seconds_to_write(page, files)
            seeks = seek_times(browser, page)
            print(
                f"{name:<14}{page.stat().st_size / 1e6:>6.2f}{seconds:>10.2f}"
                f"{statistics.median(seeks):>17.1f}{max(seeks):>11.1f}"
            )
        print(f"{'Target':<14}{MOST_MB:>6}{MOST_SECONDS:>10}{MOST_SEEK_MS:>28}")


if __name__ == "__main__":
    main()
