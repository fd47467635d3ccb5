"""The names of the features. To add one, name it here, fill it in `describing`, and refit.

To refit, remove `data/value.json` and run `tools/train_farm.py`.
"""

from typing import Annotated, Any

import numpy as np

from gridwright.native.records import Array, dtype_of

DEADLINE_AGES = (99, 97, 94, 90, 83, 70, 45, 1)


class Moments:
    """Sums of powers of the soil's ripeness."""

    total: float
    first: float
    second: float
    fifth: float


class Crop:
    """Each cell counts for cost / (cost + reach), at a reach of 0, 10, 40 and 160."""

    reach_0: Moments
    reach_10: Moments
    reach_40: Moments
    reach_160: Moments
    reach_160_per_labour: Moments


class OldCrop:
    """The land and the turns of labour that crop spans, by its ripeness to the 2nd, 8th or 32nd."""

    area_2: float
    area_8: float
    area_32: float
    turns_2: float
    turns_8: float
    turns_32: float


class Deadlines:
    owed: Annotated[Array, np.float32, len(DEADLINE_AGES)]  # turns of harvest, from each age up
    # How late the farm would be if it harvested on all of its turns, on most, or on many.
    late_always: float
    late_mostly: float
    late_often: float
    owed_norm: float


class Means:
    log_labour: float
    log_labour_squared: float
    inverse_labour: float
    money: float
    growup: float  # the most that can be paid for
    log_money: float
    growup_share: float  # of the labour
    next_growup_share: float  # after a harvest's income
    money_to_gate: float
    money_to_gate_and_road: float


class Patches:
    waiting: float  # cell-turns until the crop first arrives
    bare: float
    deep: float  # bare, with no field near
    seams: float  # pairs of neighbours that were harvested at clearly different times
    old_seams: float
    corners: float  # of seams
    waiting_by_labour: float


class Surround:
    """The land within some steps of an obstacle, which a destroy would take with it."""

    area: float
    root_area: float
    turns: float  # to harvest it
    plants: float
    old_turns: float


class Obstacles:
    rocks: float
    roads: float
    rock_price: float
    road_price: float
    cover: float  # the age of the crop beside them
    old_roads: float
    open_now: float  # with only the youngest crop beside them
    nearly_open: float
    open_and_affordable: float
    nearly_open_and_affordable: float
    root_count: float
    root_open: float
    within_1: Surround
    within_2: Surround
    within_4: Surround


class Access:
    walk: float  # steps from the gates, once the roads are gone
    walk_turns: float
    promised: float  # the cost of the board once the network is built
    promised_turns: float
    promised_old_turns: float
    gates: float
    gates_left: float
    roads_left: float


class Features:
    crop: Crop
    old_crop: OldCrop
    old_crop_within_1: OldCrop
    old_crop_within_2: OldCrop
    old_crop_within_4: OldCrop
    deadlines: Deadlines
    means: Means
    patches: Patches
    obstacles: Obstacles
    access: Access


def names_in(dtype: np.dtype[Any], prefix: str = "") -> list[str]:
    """Such as `obstacles.within_2.area` or `deadlines.owed.3`, in the order of memory."""
    if dtype.names:
        return [each for name in dtype.names for each in names_in(dtype[name], f"{prefix}{name}.")]
    return [f"{prefix}{index}" for index in range(*dtype.shape)] if dtype.shape else [prefix[:-1]]


FEATURES_DTYPE = dtype_of(Features)
FEATURE_NAMES = names_in(FEATURES_DTYPE)
FEATURES = len(FEATURE_NAMES)


def as_matrix(features: Array) -> Array:
    """An array of Features, seen as `[farm, feature]`."""
    return features.view(np.float32).reshape(-1, FEATURES)
