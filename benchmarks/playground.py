"""The playground's frames on a chaotic dish, in Chromium: `python benchmarks/playground.py`."""

import shutil
import statistics
import tempfile
from pathlib import Path

from dish_rivals import CHAOTIC_DNA
from playwright.sync_api import sync_playwright

from gridwright.dish import new_dish
from gridwright.workflows.playground import write_playground

SIDES, SPEEDS, FRAMES = (256, 1024), (60, 600), 240

TIME_FRAMES = """async (frames) => {
  const day = () => Number(document.getElementById("day").textContent.replace(/\\D/g, ""));
  const times = [await new Promise(requestAnimationFrame)], firstDay = day();
  while (times.length <= frames) times.push(await new Promise(requestAnimationFrame));
  return [times.slice(1).map((time, frame) => time - times[frame]), day() - firstDay];
}"""


def main() -> None:
    print("Side  Days a second: asked, got   Frame, ms: median, worst")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        path = Path(folder, "play.html")
        for side in SIDES:
            write_playground(path, new_dish(side, side), CHAOTIC_DNA)
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            page.goto(path.as_uri())
            for speed in SPEEDS:
                page.select_option("#speed", str(speed))
                page.wait_for_timeout(500)
                frames, days = page.evaluate(TIME_FRAMES, FRAMES)
                rate, median = 1000 * days / sum(frames), statistics.median(frames)
                print(f"{side:4}{speed:22}{rate:5.0f}{median:20.1f}{max(frames):7.1f}")
            page.close()


if __name__ == "__main__":
    main()
