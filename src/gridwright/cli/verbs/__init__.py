"""The commands that every problem has, a module each. `group` lists them.

They are built from a `Problem` and know no particular one. Of `cli`, they import only `shared`.
"""
