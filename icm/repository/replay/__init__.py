"""Cached answers, each valid while the questions recorded for it get the same replies."""
