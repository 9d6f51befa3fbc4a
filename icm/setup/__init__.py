"""What `icm init` installs: hooks, workflows and skills."""
