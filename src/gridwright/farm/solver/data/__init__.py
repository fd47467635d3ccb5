"""The solver's tuned numbers, which `tools/train_farm.py` sets."""

from importlib.resources import files


def read_data(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
