"""A class's harvest results, and their file."""
