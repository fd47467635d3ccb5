"""Light Bulbs (EGOI 2024): find the fewest lamps that light a room, in few experiments."""

from gridwright.bulbs.contest import PROBLEM, solve
from gridwright.bulbs.formats import format_room, parse_room
from gridwright.bulbs.generate import Kind, generate
from gridwright.bulbs.judge import RoomInteractor, judge
from gridwright.bulbs.rules import Room

__all__ = [
    "PROBLEM",
    "Kind",
    "Room",
    "RoomInteractor",
    "format_room",
    "generate",
    "judge",
    "parse_room",
    "solve",
]
