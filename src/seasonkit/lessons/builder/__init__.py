"""Makes a teacher's notebook into its student copy, its steps and its French."""
