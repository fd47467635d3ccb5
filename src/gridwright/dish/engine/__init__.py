"""Fast steppers for the dish. They trust their arguments.

cycles        drives any stepper, and skips the laps of a dish that repeats
recurrence    finds just when such a cycle begins, and its period
budget        stops a run that would take too long
big_integer   the stepper that needs only the standard library
stepper       the vector stepper, which holds the dish in one of two forms
  whole       in place, while it is busy
  tiles       cut by a `tiling`, so that quiet land is skipped, and threads share the rest
  tile_kernel the compiled loops over tiles
  layout      where each cell lies in memory
  kernel      the compiled loops
  vectors     the processor's vector instructions, for Numba
batch         one small dish under many DNA programs, on the same instructions
"""
