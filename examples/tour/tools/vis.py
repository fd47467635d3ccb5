"""Usage: vis.py INPUT OUTPUT. Prints the length of a round trip, and draws it in out.svg.

The input is N, and then the x and y of N towns. The output is their numbers, from 0, in the order
of the trip. A wrong output scores 0.
"""

import math
import sys
from pathlib import Path

count, *numbers = map(int, Path(sys.argv[1]).read_text().split())
towns = {str(town): (numbers[2 * town], numbers[2 * town + 1]) for town in range(count)}
order = Path(sys.argv[2]).read_text().split()
trip = [towns[town] for town in order if town in towns]

if sorted(order) == sorted(towns):
    print(f"Score = {round(sum(map(math.dist, trip, trip[1:] + trip[:1])))}")
else:
    print(f"expected each town from 0 to {count - 1} once")
    print("Score = 0")

points = " ".join(f"{x},{y}" for x, y in trip)
dots = "".join(f'<circle cx="{x}" cy="{y}" r="7"/>' for x, y in towns.values())
Path("out.svg").write_text(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -10 1020 1020">'
    f'<polygon points="{points}" fill="none" stroke="teal" stroke-width="3"/>{dots}</svg>'
)
