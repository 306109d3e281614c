"""Where things are: grids, walls and regions, and what a straight line can tell. It knows no routes."""
