"""Couplings that a repository's history shows, for a person to accept."""
