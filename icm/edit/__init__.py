"""The one file editor, and the commands that write context."""
