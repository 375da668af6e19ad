"""The bases of a match, which is a game in play, and of a series of them. Nothing here draws.

seat       a player's place, from 0; a person's or a computer's
moves      what may be played now; `steps` are what has been
settings   the rules, and who sits where
match      one game in play. It alone changes the game, and gives each seat its view
version    counts a match's changes, so that a move made on an old view is refused
table      one match after another, with their results
"""
