"""How a creature gets from one place to another. `planner.py` is the way in."""
