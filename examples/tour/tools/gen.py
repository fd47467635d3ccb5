"""Usage: gen.py SEEDS. For each line of that file, writes a case as in/0000.txt and so on."""

import random
import sys
from pathlib import Path

SIDE = 1000

Path("in").mkdir(exist_ok=True)
for line, seed in enumerate(Path(sys.argv[1]).read_text().split()):
    draw = random.Random(int(seed)).random
    towns = [f"{int(SIDE * draw())} {int(SIDE * draw())}\n" for _ in range(20 + int(81 * draw()))]
    Path(f"in/{line:04}.txt").write_text(f"{len(towns)}\n{''.join(towns)}")
