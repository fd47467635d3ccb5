"""The farm solver. `search` tells the whole story; every other module holds one idea."""
