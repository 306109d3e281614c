"""A scene as the rules see it: distances, senses and routes. Pure, and in feet throughout."""

from wildbond.board.board import Board
from wildbond.board.geometry.limits import MAX_SPACES, BoardError
from wildbond.board.routes.movers import Mover, Obstacle, Route, Stop

__all__ = ["MAX_SPACES", "Board", "BoardError", "Mover", "Obstacle", "Route", "Stop"]
