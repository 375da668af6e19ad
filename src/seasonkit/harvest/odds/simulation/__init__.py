"""Odds by playing many games, and counting the wins.

strategy  A way to choose a pick: a name, or a student's function.
race      One planting or one harvest, played until the gardens are done or the last piece is on.
stream    The dice of one race. A seed fixes them all, whatever the strategy (see ../dice.py).
table     One of thousands of races that are played side by side.
playout   A race that starts from the middle of a game.
league    Strategies ranked on the same dice.

Start at simulate.py. Four modules play the very same games. batch.py is the fastest, for the
simple strategies; function_race.py is for functions; ruled_race.py is for `after_turn`; and
one_by_one.py hands whatever rules those do not take to the readable engine.
"""
