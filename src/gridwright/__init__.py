"""Solvers, judges, benchmarks and replays for three grid contest problems."""

__version__ = "0.1.0"
