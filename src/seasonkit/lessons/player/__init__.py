"""The step player: a lesson with no code in sight, one step a screen."""
