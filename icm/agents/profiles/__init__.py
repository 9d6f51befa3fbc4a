"""One file for each agent. The file's name is the agent's name in settings and flags."""
