"""Fast steppers for the dish. They trust their arguments.

cycles        drives any stepper, and skips the laps of a dish that repeats
budget        stops a run that would take too long
big_integer   the stepper that needs only the standard library
stepper       the compiled stepper, which holds a dish as an array or as a tree
  hashlife    grows a tree
  sparse      a tree outside its forest: the dish that is read, drawn and saved
  forest      where trees share their nodes
  kernel      grows an array
  vectors     the processor's vector instructions
batch         one small dish under many DNA programs, on the same instructions
"""
