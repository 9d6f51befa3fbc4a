"""One file for each agent: `read` turns its payload into an event, and `reply` answers it."""
