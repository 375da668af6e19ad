"""Drawing on a page, and the harvest game's pieces. The workshop prints with these alone.

printables/ builds the rest of the paper kit on them.
"""
