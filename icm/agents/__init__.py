"""What each coding agent reads, and how. A new agent is one file in `profiles/`."""
