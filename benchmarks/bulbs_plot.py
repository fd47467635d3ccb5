"""Experiments against the size of the room, as an SVG."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

WIDTH, HEIGHT = 640, 340
LEFT, RIGHT, TOP, BOTTOM = 44, 560, 64, 290  # the edges of the plotted area
LARGEST_SIZE, TICK = 100, 10
INK, FAINT, GRID, MEAN, MOST = "#1f2328", "#656d76", "#e6e9ed", "#0b62c4", "#c8570e"

Point = tuple[float, float]


@dataclass(frozen=True)
class Axes:
    ceiling: int  # the experiments at the top edge

    def place(self, size: float, experiments: float) -> Point:
        return (
            LEFT + (RIGHT - LEFT) * size / LARGEST_SIZE,
            BOTTOM - (BOTTOM - TOP) * experiments / self.ceiling,
        )

    def draw(self) -> Iterator[str]:
        for experiments in range(0, self.ceiling + 1, TICK):
            x, y = self.place(0, experiments)
            yield line([(x, y), (RIGHT, y)], GRID if experiments else FAINT, width=1)
            yield text((x - 8, y + 4), str(experiments), anchor="end")
        for size in range(0, LARGEST_SIZE + 1, TICK):
            x, y = self.place(size, 0)
            yield text((x, y + 18), str(size), anchor="middle")
        yield text(((LEFT + RIGHT) / 2, HEIGHT - 12), "Size of the room, N", anchor="middle")


def text(at: Point, words: str, color: str = FAINT, anchor: str = "start", size: int = 12) -> str:
    style = f'fill="{color}" text-anchor="{anchor}" font-size="{size}"'
    return f'<text x="{at[0]:.1f}" y="{at[1]:.1f}" {style}>{words}</text>'


def points(path: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in path)


def line(path: Sequence[Point], color: str, width: float = 2) -> str:
    return (
        f'<polyline points="{points(path)}" fill="none" stroke="{color}" stroke-width="{width}"/>'
    )


def series(path: Sequence[Point], color: str, label: str, label_drop: int) -> Iterator[str]:
    yield line(path, color)
    x, y = path[-1]
    yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{color}"/>'
    yield text((x + 9, y + label_drop), label, color)


def plot(experiments: Mapping[int, Sequence[float]], caption: str) -> str:
    """Draw the mean and the most of the experiments that each size took."""
    sizes = sorted(experiments)
    axes = Axes(ceiling=(int(max(map(max, experiments.values()))) // TICK + 1) * TICK)
    means = [axes.place(size, fmean(experiments[size])) for size in sizes]
    mosts = [axes.place(size, max(experiments[size])) for size in sizes]
    last = experiments[sizes[-1]]
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}"'
        ' font-family="system-ui, sans-serif" stroke-linejoin="round" role="img">',
        "<title>Experiments against the size of the room</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="8" fill="white"/>',
        text((20, 28), "Experiments to light a room", INK, size=16),
        text((20, 46), caption),
        *axes.draw(),
        f'<polygon points="{points(means + mosts[::-1])}" fill="{MOST}" opacity="0.1"/>',
        *series(mosts, MOST, f"most {max(last)}", label_drop=-2),
        *series(means, MEAN, f"mean {fmean(last):.1f}", label_drop=11),
        "</svg>\n",
    ]
    return "\n".join(elements)
