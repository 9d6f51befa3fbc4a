"""The commands that write context: init, rules, citations, memory and plans."""
