"""Fast steppers for the dish. They trust their arguments.

cycles        drives any stepper, and skips the laps of a dish that repeats
recurrence    finds just when such a cycle begins, and its period
budget        stops a run that would take too long
big_integer   the stepper that needs only the standard library
bands         the vector stepper, a band of rows a thread; it is built on
  layout      where each cell lies in memory
  kernel      the compiled loops
  vectors     the processor's vector instructions, for Numba
batch         one small dish under many DNA programs, on the same instructions
"""
