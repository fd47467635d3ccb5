"""The rules, fast. Tests hold them equal to `gridwright.farm.rules`.

cell         an index into a flat map: `cell_at(2, 1)` is the third cell of the second row
toll         what a cell costs to enter, which also tells what it is: 1 is road, 50 is rock
soil         a cell that is bare or a field; its toll is 10
age          the plants on a cell: 0 if it is bare, and 99 on its last turn as a field
distance     the tolls of the cheapest way from a gate: 30 for the third cell over soil
cost         the labour to harvest a cell, which is its distance less 10
stage        the turn on which a usual farm is as far on: 0 after 40 idle turns, and then 1, 2, ...
box          a rectangle with its corners, counted from 0: `Box(0, 0, 49, 1)` is the top two rows
move         a verb with its box, or a growup with its amount
playthrough  a farm with the moves that led to it
"""
