"""The dish's own commands, `run`, `play` and `survey`, over `gridwright.dish.lab`.

No other part of `cli` imports a particular problem. Of `cli`, these import only `shared`.
"""
