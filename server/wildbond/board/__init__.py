"""A scene as the rules see it: distances, senses and routes. Pure, and in feet throughout."""

from wildbond.board.board import Board
from wildbond.board.limits import BoardError
from wildbond.board.movers import Mover, Obstacle, Route, Stop

__all__ = ["Board", "BoardError", "Mover", "Obstacle", "Route", "Stop"]
