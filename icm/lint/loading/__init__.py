"""Which files the agents in use fail to load, and why."""
