"""The teacher’s own page in a class. Only this and her exports show real names."""
