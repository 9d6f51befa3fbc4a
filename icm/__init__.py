"""Lint, map and bundle the context that coding agents read."""

__version__ = "0.3.0"
