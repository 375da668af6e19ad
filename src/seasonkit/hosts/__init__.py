"""The hosts: each shows a screen to a person, brings her taps back, and keeps her work."""
