"""Advice on a pick, and a look back at a game.

outlook  The chance to win from a position, and the play that it assumes from there on.
option   The position that one pick would lead to. The advice is the best option's pick.
order    Which garden to finish first, which second, and so on. A plan allows a few orders.
luck     What a roll did to the chance.
choice   What a pick gave up.

Start at advice.py. lookahead.py solves as much as it has time for, sampling.py stands in where
nothing can be solved, and hindsight.py goes through a game turn by turn.
"""
