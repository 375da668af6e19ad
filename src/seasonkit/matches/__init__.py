"""What is going on in each game, and who may change it. Nothing here draws."""
