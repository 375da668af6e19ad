"""What students see in a class, and what the projector shows."""
