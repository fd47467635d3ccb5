"""A dish in tiles, of which only those near a change are grown.

If a tile and its margin are as they were a pass ago, the next pass would repeat the last, and leave
the tile as it is. So it can be skipped, exactly, whether it is empty, frozen or blinking.

awake  said of a tile that the next pass must grow
used   said of a tile that may hold something; the memory of any other is never touched
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.engine import kernel, layout
from gridwright.dish.engine.layout import Bytes
from gridwright.dish.engine.tile_kernel import Geometry, Numbers, advance_tiles, count_tiles
from gridwright.dish.engine.tiling import Flags, Run, Tiling, runs_of, with_neighbours
from gridwright.dish.engine.vectors import LANES, VECTOR_BYTES
from gridwright.dish.rules import Dna

_LEAST_THREAD_WORK = 1 << 23  # cell updates in a pass
_PASS_COST = 1 << 22  # of returning to Python, in cell updates


class TiledDish:
    def __init__(self, tiling: Tiling, dna: Dna, threads: int, pool: Executor) -> None:
        self.tiling, self.days_per_pass, self._pool = tiling, tiling.days, pool
        self._tables, self._is_fertile = kernel.rule_tables(dna), dna[0] > 0
        self._geometry = Geometry(
            tiling.row_cuts, tiling.windows, tiling.window_widths, *tiling.lane_masks()
        )
        shape = tiling.height, tiling.span, int(tiling.byte_cuts[-1])
        self.plane, self._other, self.marked = (layout.aligned_zeros(shape) for _ in range(3))
        rows = min(tiling.height, int(np.diff(tiling.row_cuts).max()) + 2 * tiling.days)
        self._tile_work = rows * LANES * tiling.span
        self._threads, self._scratch_shape = threads, (rows, LANES * tiling.span)
        self._scratches: list[Bytes] = []
        self.awake, self._used, self._unmarked, self._uncounted = np.zeros((4, *tiling.shape), bool)
        self._living = np.zeros((*tiling.shape, 3), np.int64)
        self._last_days = 0  # of the pass by which `awake` was found

    @property
    def daily_work(self) -> int:
        return int(self.awake.sum()) * self._tile_work + _PASS_COST // self.days_per_pass

    def load(self, cells: NDArray[Any]) -> None:
        def pack(run: Run) -> None:
            layout.pack(cells[self.tiling.in_cells(run)], self.plane[self.tiling.in_plane(run)])

        self._clear_for(self.tiling.occupied(cells))
        self._for_runs(self._used, pack)

    def advance(self, days: int) -> int:
        days = min(days, self.days_per_pass)
        if days != self._last_days:  # land that looks still over 24 days may move in 5
            self._wake_all()
        tiles = np.argwhere(self.awake).copy()
        changes = np.empty((len(tiles), 3, VECTOR_BYTES), np.uint8)

        def grow(scratch: Bytes, share: slice) -> None:
            planes = self.plane, self._other, scratch
            advance_tiles(*planes, tiles[share], days, self._tables, self._geometry, changes[share])

        shares = self._shares(tiles, days)
        while len(self._scratches) < len(shares):
            self._scratches.append(layout.empty_planes(*self._scratch_shape))
        self._together([partial(grow, *each) for each in zip(self._scratches, shares)])
        self.plane, self._other, self._last_days = self._other, self.plane, days
        self._wake_near(tiles, changes)
        return days

    def mark(self) -> None:
        def copy(run: Run) -> None:
            place = self.tiling.in_plane(run)
            self.marked[place] = self.plane[place]

        self._for_runs(self._unmarked, copy)
        self._unmarked[...] = False

    def is_at_mark(self) -> bool:
        """The likeliest to differ come first: tiles that are awake, and of those one row."""
        return all(
            np.array_equal(self.plane[place][:rows], self.marked[place][:rows])
            for tiles in (self._unmarked & self.awake, self._unmarked & ~self.awake)
            for place in self._places(tiles)
            for rows in (1, None)
        )

    def save(self) -> tuple[Flags, list[Bytes]]:
        return self._used.copy(), [self.plane[place].copy() for place in self._places(self._used)]

    def restore(self, saved: tuple[Flags, list[Bytes]]) -> None:
        used, runs = saved
        self._clear_for(used)
        for place, rows in zip(self._places(used), runs):
            self.plane[place] = rows

    def count_living(self) -> tuple[int, ...]:
        row = np.empty(self.tiling.span * VECTOR_BYTES // 8, np.uint64)
        count_tiles(
            self.plane, np.argwhere(self._uncounted).copy(), self._geometry, row, self._living
        )
        self._uncounted[...] = False
        return tuple(self._living.sum(axis=(0, 1)).tolist())

    def cells(self) -> Bytes:
        self._scratches.clear()  # to make room
        cells = np.zeros((self.tiling.height, self.tiling.width), np.uint8)

        def unpack(run: Run) -> None:
            layout.unpack(self.plane[self.tiling.in_plane(run)], cells[self.tiling.in_cells(run)])

        self._for_runs(self._used, unpack)
        return cells

    def _clear_for(self, used: Flags) -> None:
        """Empty the dish, for the caller to fill these tiles."""
        for place in self._places(self._used):
            self.plane[place] = self._other[place] = 0
        self._note_changed(self._used | used)
        self._used[...] = used
        self._wake_all()

    def _wake_all(self) -> None:
        self.awake, self._last_days = with_neighbours(self._used) | self._is_fertile, 0

    def _wake_near(self, tiles: Numbers, changes: Bytes) -> None:
        """Wake each tile that has changed, and any neighbour whose margin that reaches."""
        edge = 2 * self.tiling.margin_bytes
        sides = changes[..., :edge], changes, changes[..., -edge:]
        number, down, right = np.stack([side.any(axis=2) for side in sides], axis=2).nonzero()
        woken = np.zeros(np.add(self.tiling.shape, 2), bool)
        woken[tiles[number, 0] + down, tiles[number, 1] + right] = True
        self.awake = woken[1:-1, 1:-1]
        changed = tuple(tiles[changes[:, 1].any(axis=1)].T)
        self._used[changed] = True
        self._note_changed(changed)

    def _note_changed(self, tiles: Any) -> None:
        self._unmarked[tiles] = self._uncounted[tiles] = True

    def _shares(self, tiles: Numbers, days: int) -> list[slice]:
        """About as many tiles for each thread, cut between rows of tiles."""
        count = min(self._threads, len(tiles) * self._tile_work * days // _LEAST_THREAD_WORK)
        rows = tiles[:, 0]
        cuts = [int(rows.searchsorted(rows[len(rows) * each // count])) for each in range(1, count)]
        return list(map(slice, [0, *cuts], [*cuts, len(rows)]))

    def _places(self, tiles: Flags) -> Iterator[tuple[slice, slice, slice]]:
        return map(self.tiling.in_plane, runs_of(tiles))

    def _for_runs(self, tiles: Flags, work: Callable[[Run], None]) -> None:
        def do_share(thread: int) -> None:
            for run in runs[thread :: self._threads]:
                work(run)

        runs = runs_of(tiles)
        self._together([partial(do_share, thread) for thread in range(self._threads)])

    def _together(self, jobs: list[Callable[[], None]]) -> None:
        own, *others = jobs
        futures = [self._pool.submit(job) for job in others]
        own()
        for future in futures:
            future.result()
