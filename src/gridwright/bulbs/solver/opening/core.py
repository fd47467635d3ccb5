"""Proving that a core can mask nearly every line.

Switch on the lamps where all rows but one cross the band of columns. If just one row stays dark,
the band masks every other row. A second experiment does the same for the columns. If a proof fails,
`stubborn` finds a line to blame, and what it clears on the way keeps its masks.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gridwright.bulbs.solver.effort import Effort
from gridwright.bulbs.solver.grid import Ask, Line, LineOrder, Purpose, Side, block
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.opening.riders import Riders, choose_riders, most_failures
from gridwright.bulbs.solver.opening.stubborn import Segment, find_stubborn_line, sift, sweep

WIDTH = 15  # fails in one random room of 160, and each further line slows every experiment
SECOND_WIDTH = 18  # mostly mends one line's bad luck; wider bands cost more than a search
LEAST_SIZE_FOR_CORE = 2 * WIDTH + 1  # so that two dark lines hold more cells than one can
LEAST_CLEARED = 0.15  # of a side: fewer masks are not worth a core


class Opening(NamedTuple):
    masks: Masks
    riders: list[Riders]
    swept: list[Segment]  # of a stubborn line, if a proof failed


class Proof(NamedTuple):
    lines: list[Line]
    band: list[Line]
    most_failures: int
    riders: Riders  # their count holds only if both proofs do


def prove_masks(order: LineOrder, ask: Ask, effort: Effort) -> Opening:
    size = len(order[Side.ROWS])
    if size < LEAST_SIZE_FOR_CORE:
        return Opening(Masks(), [], [])
    proofs: list[Proof] = []
    for side in Side:
        proof = try_proof(order, side, WIDTH, effort.riders, ask)
        if proof.most_failures == 1 and size > 2 * SECOND_WIDTH:
            proof = try_proof(order, side, SECOND_WIDTH, effort.riders, ask)
        if proof.most_failures > 1 and (sifted := sift(proof.lines, order[side.other], ask)):
            return Opening(Masks(), [], sweep(*sifted, size, effort.longest_list, ask))
        if proof.most_failures:
            return salvage(proofs, proof, size, effort.longest_list, ask)
        proofs.append(proof)
    return Opening(masks_from(proofs), [proof.riders for proof in proofs], [])


def try_proof(order: LineOrder, side: Side, width: int, most_riders: int, ask: Ask) -> Proof:
    """The last line is left off: with no dark cell, a reply would not say which side is lit."""
    size, lines, band = len(order[side]), order[side][:-1], order[side.other][:width]
    riders = choose_riders(order, side, min(most_riders, (size - 2 * width - 1) // 2))
    dark = ask([*block(lines, band), *riders], Purpose.PROOF)
    failures = most_failures(dark, size, width, len(riders))
    return Proof(lines, band, failures, Riders(side, riders, across=size - width - dark))


def salvage(earlier: list[Proof], failed: Proof, size: int, longest_list: int, ask: Ask) -> Opening:
    """Keep the good part of a failed proof. Its band is hidden by the stubborn line's own lamps."""
    helped = {lamp[failed.riders.side] for lamp in failed.riders.lamps}
    line, cleared = find_stubborn_line(
        failed.lines, failed.band, failed.most_failures, helped, size, ask
    )
    # An earlier proof holds if its band can be hidden.
    proofs = [proof for proof in earlier if set(proof.band) <= set(cleared)]
    if proofs or len(cleared) >= LEAST_CLEARED * size:
        proofs.append(failed._replace(lines=cleared))
    return Opening(masks_from(proofs), [], sweep(line, failed.band, size, longest_list, ask))


def masks_from(proofs: Sequence[Proof]) -> Masks:
    masks = Masks(line for proof in proofs for line in proof.band)
    for proof in proofs:
        helpers = {lamp[proof.riders.side]: lamp for lamp in proof.riders.lamps}
        for line in proof.lines:
            masks.add_by_core(line, helped_by=helpers.get(line))
    return masks
