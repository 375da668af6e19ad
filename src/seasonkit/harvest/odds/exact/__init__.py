"""Odds with no dice rolled: every way that a game can go, weighed by its chance.

board   What is left in all the gardens. Only a pick changes it, so no board comes back.
spot    Whose turn it is, and how many Winter pieces are on. A position is a board and a spot.
layer   All the boards with the same number of vegetables left.
column  One crop's counts, garden by garden. A board is a column for each crop.
plan    Which gardens a crop may be picked from next.
share   Which pick a face of the die leads a strategy to.
rest    What is left of a roll after a pick: on an invented face, more picks or Winter pieces.

idle_turns.py sums up the turns between two picks. flow.py carries chances forward, a layer at a
time, for any strategy; plans.py works backward from the last pick, to find the best. lengths.py
goes a turn at a time. Those three take any die and any rows (`rules.has_standard_turns`).
positions.py takes whatever else the engine can play, such as a house rule under which a board can
come back, and hands its sums to chain.py. Start at chances.py.
"""
