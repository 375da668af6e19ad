"""The public widgets: each checks its arguments, and puts one screen in a notebook."""
