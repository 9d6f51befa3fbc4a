"""What is particular to issues."""
