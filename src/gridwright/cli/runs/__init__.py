"""The commands of `gridwright runs`, a module each. `group` lists them.

They open a store without creating it. Of `cli`, they import only `shared`.
"""
