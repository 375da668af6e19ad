"""Handing answers in, and the teacher's grid for reading and marking them."""
