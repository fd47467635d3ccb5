"""The commands that every problem has, a module each. They know no particular problem."""
