"""The laboratory: any dish under one DNA program, or one dish under many.

notation   DNA, sizes and days as people type them
starts     the first day's dish, from a seed or a file; `rle` and `png` read those two kinds
saving     a dish or its daily counts to a file; `golly` writes Golly's forms
programs   the space of DNA programs, and sampling it
survey     what each of many programs does: its `findings`, with their `measures`
table      a survey as a table; `sheet` draws it
presets    the experiments that the playground offers
"""
