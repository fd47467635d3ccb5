"""What is decided for the whole board ahead of play.

planting   a `plant` move, such as (12, 30) on turn 4
sowing     the handful of plantings from which all the crop spreads
arrival    the turn on which the crop reaches a cell: 7 for a cell three steps from that planting
breach     the rocks to destroy first when the gate is walled in: two, for a wall two thick
nearness   of soil to a gate: 0.37 at a distance of 60
barren     said of soil that no crop will reach, as inside a wall
network    the dozen gates, with their roads, that will serve the whole board
blueprint  all of these, as one record that the policy and the value can read
"""
