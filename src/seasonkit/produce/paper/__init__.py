"""A produce calendar on paper."""
