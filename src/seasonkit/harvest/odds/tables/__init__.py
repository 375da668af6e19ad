"""On a small game, a strategy is just its table of choices. That is data, and can be handed in.

small_game.py  Every choice that the game can ask for, and the exact chance of any table.
table.py       The order of a table's choices, and its text in a file.
asking.py      A student's function, asked for each of its choices.
handed_in.py   A table in a handed-in answer, and the checks on it.
"""
