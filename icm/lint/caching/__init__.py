"""Reusing the findings of earlier runs."""
