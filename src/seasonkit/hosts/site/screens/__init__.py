"""The static site: its screens, and the plain pages around them, which are drawn as it is built."""
