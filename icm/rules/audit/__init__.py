"""Trying rules on today's code and on past commits, as one would run a test."""
