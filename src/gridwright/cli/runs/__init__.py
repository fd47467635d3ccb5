"""The commands of `gridwright runs`. `group` lists them.

They open a store without creating it. Of `cli`, they import only `shared`.
"""
