"""The harvest game's odds of winning: simulated, solved exactly, and used to coach."""
