"""The incidents behind rules: where a rule came from, and how to cite and show it."""
