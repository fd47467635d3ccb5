"""The laboratory: any dish under one DNA program, or one dish under many.

notation   DNA, sizes and days as people type them
starts     the first day's dish, from a file or a seed
saving     a dish or its daily counts to a file; `golly` writes Golly's forms
programs   the space of DNA programs, and sampling it
survey     what each of many programs does; `register` tabulates that and `sheet` draws it
"""
