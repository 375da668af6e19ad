"""The month picker, and loading a calendar."""
