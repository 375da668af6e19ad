"""The workshop: build a die, predict, find out if the game is fair, play it and print it."""
