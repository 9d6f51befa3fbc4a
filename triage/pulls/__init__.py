"""What is particular to pull requests."""
