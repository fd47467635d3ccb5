"""The solver's tuned numbers, made by the programs in `tools/`."""

from importlib.resources import files


def read_data(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
