"""Decide where a bench's cases run, and how many at once.

crew       what runs an entrant on several cases at once: this machine, or a cluster
width      how many cases a crew should hold at a time: 4 for `local_crew(jobs=4)`
scheduler  Dask's, at tcp://HOST:8786; it hands a case to a worker, and to another if that one dies
worker     a `dask worker`, which judges a case as this machine would and sends back the attempt

`local` and `cluster` each fulfil `protocol`. Each keeps the programs of a machine in `builds`.
`environment` undoes what Dask does to a worker's variables.
"""

from gridwright.arena.crew.cluster import ClusterError, cluster_crew
from gridwright.arena.crew.local import local_crew
from gridwright.arena.crew.protocol import Crew

__all__ = ["ClusterError", "Crew", "cluster_crew", "local_crew"]
