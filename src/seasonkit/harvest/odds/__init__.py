"""How often does a table win? Simulated, solved exactly, and used to coach."""
