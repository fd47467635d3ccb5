"""How densities look. Each is lighter than the last, so that no hue needs telling from another."""

DENSITY_COLOURS = ("#151a30", "#35619b", "#4fbfa5", "#fbe98a")
