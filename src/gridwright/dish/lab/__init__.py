"""The laboratory: any dish under one DNA program, or one dish under many.

notation   DNA, sizes and days as people type them
starts     the first day's dish, from a seed or a file
saving     a dish or its daily counts to a file
macrocell, rle, png   each reads and writes one format; `golly` is what they share
programs   the space of DNA programs, and sampling it
survey     what each of many programs does: its `findings`, with their `measures`
table      a survey as a table; `sheet` draws it
presets    the experiments that the playground offers
"""
