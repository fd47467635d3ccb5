"""Keep runs in one SQLite file, and decide what is kept of each.

position  a case's place in its run's list, which is fixed at the start: 0, 1, 2
label     what a person calls a case, such as `0007` or `hard/a.in`; it identifies nothing
digest    the SHA-256 of a case's clean text, which does identify it
repeat    a case that a run lists again; it is played once, and both labels lead to it
pending   a case of a run that has no result yet, as after Ctrl-C
trial     a case of a run that has one: `0007`, AC, 2,305,525
format    the version of the tables, in `PRAGMA user_version`: 3

writing   `Store`: every statement that changes a run
reading   those that do not
records   the values that they return
database  the connection: opening, upgrading, transactions and damage
schema    the tables and their columns; a new column belongs here

Nothing else of the arena is imported, so reading a store needs nothing that runs a program.
"""

from gridwright.arena.store.database import StoreError
from gridwright.arena.store.records import ProgramFile, Run, Trial
from gridwright.arena.store.writing import Store

__all__ = ["ProgramFile", "Run", "Store", "StoreError", "Trial"]
