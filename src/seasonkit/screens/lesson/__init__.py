"""Questions, and a lesson made of them, one step a screen."""
