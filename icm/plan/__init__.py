"""Plans on issues: checking and posting one, and comparing it with a change."""
