"""Solvers, judges, benchmarks and replays for three grid contest problems."""

from typing import TYPE_CHECKING

__all__ = ["__version__", "bench"]

__version__ = "0.3.0"

if TYPE_CHECKING:
    from gridwright.workflows.benching import bench
else:

    def __getattr__(name: str) -> object:
        """Every command and solver imports this module, so `bench` is loaded only to be used."""
        if name != "bench":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from gridwright.workflows.benching import bench

        return bench

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
