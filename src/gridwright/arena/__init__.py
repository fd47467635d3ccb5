"""Run programs under limits, race them over many cases, and keep and compare the runs."""
