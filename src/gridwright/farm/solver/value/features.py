"""The names of the features. To add one, name it here, fill it in `describing`, and refit.

To refit, run `tools/train_farm.py`. Features have no units, for the fit scales them.
"""

from typing import Annotated, Any

import numpy as np

from gridwright.native.records import Array, dtype_of

# Untuned.
DEADLINE_AGES = (99, 97, 94, 90, 83, 74, 64, 52, 38, 22, 1)
DUTIES = (1.0, 0.8, 0.6, 0.4)  # shares of its turns on which a farm might harvest


class Crop:
    """Sums over the soil, in which each cell has a weight."""

    weight: float
    waiting: float  # turns until the crop first arrives
    plants: float
    over_10: float  # plants beyond the first 10 of a cell
    over_30: float
    over_65: float


class OldCrop:
    """Sums of the plants beyond some age, where a cell counts as the oldest one near it."""

    area: float
    turns: float  # weighted by cost, over the labour
    pieces: float  # on top left corners alone, since each piece takes a harvest of its own


class OldCrops:
    over_40: OldCrop
    over_75: OldCrop
    over_92: OldCrop


class Deadlines:
    owed: Annotated[Array, np.float32, len(DEADLINE_AGES)]  # turns of harvest, from each age up
    late: Annotated[Array, np.float32, len(DUTIES)]  # how late the farm would be, at each duty
    owed_norm: float


class Resources:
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
    waiting_by_labour: float


class Patches:
    bare: float
    deep: float  # bare, with no field near
    seams: float  # pairs of neighbours that were harvested at clearly different times
    old_seams: float
    corners: float  # of seams


class Surround:
    """The land within some steps of an obstacle, which a destroy would take with it."""

    area: float
    root_area: float
    turns: float  # to harvest it
    plants: float
    old_turns: float
    pieces: float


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
    walk: float  # steps from the gates, which set the costs once the roads are gone
    walk_turns: float
    walk_old_turns: float
    walk_oldest_turns: float
    promised: float  # the cost of the board once the network is built
    promised_turns: float
    promised_old_turns: float
    gates: float
    gates_left: float
    roads_left: float


class Features:
    crop: Crop
    crop_by_cost_to_6: Crop
    crop_by_cost_to_25: Crop
    crop_by_cost_to_127: Crop
    crop_by_cost_to_508: Crop
    crop_by_turns: Crop
    old_crop: OldCrops
    old_crop_within_1: OldCrops
    old_crop_within_2: OldCrops
    old_crop_within_4: OldCrops
    deadlines: Deadlines
    resources: Resources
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
