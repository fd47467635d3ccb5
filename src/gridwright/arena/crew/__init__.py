"""Where a bench's cases run, several at once: on this machine, or on a Dask cluster."""

from gridwright.arena.crew.cluster import ClusterError, cluster_crew
from gridwright.arena.crew.local import Crew, local_crew

__all__ = ["ClusterError", "Crew", "cluster_crew", "local_crew"]
