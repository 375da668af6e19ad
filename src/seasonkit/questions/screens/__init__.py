"""A question on a screen, in a notebook's cell or in a lesson's step."""
