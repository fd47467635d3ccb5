"""The dish's own commands, `run`, `play` and `survey`, over `gridwright.dish.lab`.

Of `cli`, they import only `shared`.
"""
