"""The teacher's side of a shared device: its door, her marking, and all that is stored."""
