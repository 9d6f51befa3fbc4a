"""What a repository could add to its context or move out of it, for a person to accept."""
